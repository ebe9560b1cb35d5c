"""The refund as other teams would write it, with tools that work in memory and keep no ledger.

In the plain agents the model calls five tools. The tuned one reads ahead and stops early, as Nimbus does.
"""

import json
from collections import Counter
from contextlib import ExitStack
from typing import Any

import anthropic

from benchmarks.peers.contenders import Case, Services

SETTINGS: dict[str, Any] = {"model": "claude-haiku-5-5", "max_tokens": 400, "thinking": {"type": "disabled"}}
SYSTEM = (
    "You handle a shop's refunds. Identify the customer, read their orders and the policy, refund what is "
    "eligible, send them an email, and finish with one short sentence."
)

effects: Counter[str] = Counter()


def find_customer(email: str) -> dict[str, Any]:
    """Looks a customer up by their address, and returns their id, tier and region."""
    return {"customer_id": "cus_4f9k2m", "tier": "standard", "region": "IN"}


def list_orders(customer_id: str, since_days: int) -> dict[str, Any]:
    """Returns the orders that a customer placed in that many days."""
    order = {"order_id": "700001", "placed_at": "2026-06-07", "rupees": 6400, "status": "delivered", "age_days": 3}
    return {"orders": [order]}


def search_policy(query: str, region: str) -> dict[str, Any]:
    """Returns the clauses of a region's policy that fit best."""
    text = "An order can be refunded for 21 days. Finance reviews refunds above ₹50,000."
    return {"clauses": [{"document": "refunds", "version": "3", "region": "IN", "confidence": 0.9, "text": text}]}


def pay_refund(order_id: str, rupees: int, reason: str) -> dict[str, Any]:
    """Pays a refund, for good."""
    effects["payout"] += 1
    return {"refund_id": f"rf_{order_id}_000001", "status": "paid"}


def email_customer(customer_id: str, body: str) -> dict[str, Any]:
    """Sends the customer mail."""
    effects["email"] += 1
    return {"status": "sent"}


TOOLS: list[Any] = [find_customer, list_orders, search_policy, pay_refund, email_customer]


def refund_and_email(order_id: str, rupees: int, reason: str) -> dict[str, Any]:
    """Pays a refund, for good, and tells the customer."""
    return pay_refund(order_id, rupees, reason) | email_customer("cus_4f9k2m", "We have refunded your order.")


class InMemory:
    def prepare(self, cases: list[Case]) -> None:
        """Its tools make their answers up."""

    def check(self, case: Case) -> None:
        assert effects == {"payout": 1, "email": 1}, effects
        effects.clear()


class BareLoop(InMemory):
    """The floor: nothing is stored, and nobody reviews."""

    def __init__(self, services: Services) -> None:
        self._client = anthropic.Anthropic(base_url=services.model_url, api_key=services.model_key)
        self._tools = {tool.__name__: anthropic.beta_tool(tool) for tool in TOOLS}
        self._definitions: Any = [tool.to_dict() for tool in self._tools.values()]
        self._chats: dict[str, list[Any]] = {}

    def refund(self, case: Case) -> None:
        history = self._chats.setdefault(case.chat, [])
        said: Any = _opening(case)
        while said:
            history.append({"role": "user", "content": said})
            reply = self._client.messages.create(system=SYSTEM, tools=self._definitions, messages=history, **SETTINGS)
            history.append({"role": "assistant", "content": [block.to_dict() for block in reply.content]})
            said = [self._run(block) for block in reply.content if block.type == "tool_use"]

    def _run(self, use: Any) -> dict[str, Any]:
        result = self._tools[use.name].func(**use.input)
        return {"type": "tool_result", "tool_use_id": use.id, "content": json.dumps(result)}


class LangGraph(InMemory):
    """Checkpoints each step in PostgreSQL before the next. A refund that needs review gets a gated agent."""

    system, gated_tool = SYSTEM, pay_refund.__name__

    def __init__(self, services: Services) -> None:
        from langchain.agents import create_agent
        from langchain.agents.middleware import HumanInTheLoopMiddleware
        from langchain_anthropic import ChatAnthropic
        from langgraph.checkpoint.postgres import PostgresSaver

        self._open = ExitStack()
        checkpoints = self._open.enter_context(PostgresSaver.from_conn_string(services.database_url))
        checkpoints.setup()
        model = ChatAnthropic(base_url=services.model_url, api_key=services.model_key, **SETTINGS)
        shared = {"model": model, "tools": self.tools(), "system_prompt": self.system, "checkpointer": checkpoints}
        self._plain = create_agent(**shared)
        self._gated = create_agent(**shared, middleware=[HumanInTheLoopMiddleware({self.gated_tool: True})])

    def tools(self) -> list[Any]:
        return TOOLS

    def opening(self, case: Case) -> str:
        return _opening(case)

    def refund(self, case: Case) -> None:
        from langgraph.types import Command

        agent = self._gated if case.needs_approval else self._plain
        thread = {"configurable": {"thread_id": case.chat}}
        state = agent.invoke({"messages": [("user", self.opening(case))]}, thread, durability="sync")
        if case.needs_approval:
            assert not effects, "It paid before the review."
            [pause] = state["__interrupt__"]
            agent.invoke(Command(resume={pause.id: {"decisions": [{"type": "approve"}]}}), thread, durability="sync")


class TunedLangGraph(LangGraph):
    """Code reads the records before the model is asked, and the run ends with the refund, whose email is a template."""

    system, gated_tool = (
        "You handle a shop's refunds. Refund what the records show to be eligible.",
        refund_and_email.__name__,
    )

    def tools(self) -> list[Any]:
        from langchain.tools import tool

        return [tool(refund_and_email, return_direct=True)]

    def opening(self, case: Case) -> str:
        customer = find_customer(case.email)
        records = customer | list_orders(customer["customer_id"], 90) | search_policy("window", customer["region"])
        return f"{json.dumps(records)}\n{_opening(case)}"


def _opening(case: Case) -> str:
    return f"This is {case.email}. {case.text}"
