"""The official MCP client against `nimbus mcp`, over stdio."""

import asyncio

import pytest
from mcp import Client, MCPError, StdioServerParameters

from agent.tools import TOOLS
from tests.conftest import PRIYA_ASKS

pytestmark = pytest.mark.slow

SUBJECT = {"order_id": "448100", "reason": "delay"}
REFUND = {**SUBJECT, "amount_paise": 1_000_00, "idempotency_key": "mine", "rationale": "It was late."}


def test_an_outside_client_is_held_to_the_contracts_and_the_gate(install):
    async def drive(client):
        async def call(name, arguments, **options):
            answer = await client.call_tool(name, arguments, **options)
            assert answer.is_error == ("error" in answer.structured_content)
            return answer.structured_content.get("error", {}).get("code") or answer.structured_content

        async def begin():
            customer = await call("find_customer_by_email", {"email": "priya@example.com"})
            assert (await call("check_eligibility", SUBJECT))["eligible"]
            return {"customer_id": customer["customer_id"], "body": "We have sent you ₹9,00,000."}

        assert client.server_info.name == "nimbuspay-refund-tools"
        assert [tool.name for tool in (await client.list_tools()).tools] == list(TOOLS)
        assert await call("issue_refund", REFUND) == "wrong_phase"

        email = await begin()
        assert (await call("issue_refund", REFUND, meta={"nimbus/dry_run": True}))["dry_run"]
        first = await call("issue_refund", REFUND, meta={"nimbus/binding": {"tenant_id": 2}})
        assert first["idempotency_key"] == "refund_448100_delay"
        assert await call("issue_refund", REFUND) == "forbidden_in_state"
        assert (await call("send_customer_email", email))["idempotency_key"] == "notify_refund_448100"

        email = await begin()
        assert (await call("issue_refund", REFUND))["status"] == "awaiting_approval"
        assert await call("send_customer_email", email) == "wrong_phase"
        status = await call("get_refund_status", {"order_id": "448100"})
        assert [refund["status"] for refund in status["refunds"]] == ["awaiting_approval", "processed"]

        [resource] = (await client.list_resources()).resources
        assert resource.uri == "policy://nimbuspay/refund-standard-IN"
        assert "21 calendar days" in (await client.read_resource(resource.uri)).contents[0].text
        with pytest.raises(MCPError):
            await client.read_resource("policy://acme/refund-standard-IN")
        arguments = {"refund_id": first["refund_id"], "amount_inr": "9999", "reason": "delay"}
        prompt = await client.get_prompt("compose_customer_reply", arguments)
        assert "The ledger says: We have refunded ₹1,000" in prompt.messages[0].content.text

    async def connect():
        command, *args = [*install.command, "mcp", "--tenant", "nimbuspay", "--customer", "priya@example.com"]
        async with Client(StdioServerParameters(command=command, args=args, env=install.env)) as client:
            await drive(client)

    asyncio.run(connect())


def test_the_agent_can_be_set_to_use_stdio(install):
    chat = ["chat", "--tenant", "nimbuspay", "--customer", "priya@example.com", "--yes", PRIYA_ASKS]

    outcome = install.json(*chat, NIMBUS_MCP_TRANSPORT="stdio")

    assert [(r["status"], r["idempotency_key"]) for r in outcome["refunds"]] == [("processed", "refund_448100_delay")]
    assert "We have refunded ₹6,400" in outcome["replies"][-1]
    assert all({"think", "act", "observe", "check", "phase"} <= set(step) for step in outcome["trace"])
