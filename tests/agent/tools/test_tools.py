import threading
from dataclasses import replace

import pytest

from agent import tools
from agent.mcp import client
from agent.models import Session
from agent.phases import Call
from agent.tools import TOOLS, Binding, safeguards
from agent.tools.dispatch import Attempt, contracts
from agent.tools.spec import BlastRadius
from refunds.models import Chunk, Customer
from refunds.policy import documents
from refunds.search import embeddings
from tenants.models import AuditEvent

LOOKUP = Call("find_customer_by_email", {"email": "priya@example.com"})
SUBJECT = {"order_id": "448100", "reason": "delay"}
REFUND = {**SUBJECT, "amount_paise": 6_400_00}
WINDOW = "refund window for digital payouts"


@pytest.fixture
def binding(tenant):
    session = Session.objects.create(customer=Customer.objects.get(email="priya@example.com"))
    return Binding(tenant_id=tenant.pk, customer_id=session.customer_id, session_id=session.pk, attempt_id="a1")


@pytest.fixture
def attempt(binding):
    attempt = Attempt(binding, client.shared().call_all)
    attempt.dispatch([LOOKUP])
    return attempt


def code(result):
    return result.get("error", {}).get("code")


@pytest.mark.parametrize("tool", TOOLS.values(), ids=TOOLS)
def test_each_tool_is_described_typed_and_under_a_contract_that_fits_its_class(tool):
    schema, contract = tool.schema("IN"), contracts().tools[tool.name]

    assert len(tool.description) / 3 <= 120  # three characters a token errs high
    assert all(part in tool.description for part in ("Use when", "Do not use when", "Returns"))
    assert any(other in tool.description for other in TOOLS if other != tool.name)
    assert (schema["additionalProperties"], bool(schema["required"])) == (False, True)
    assert contract.side_effect == {1: "read", 2: "write", 3: "write", 4: "destructive"}[tool.blast_radius]


def test_a_tool_that_lacks_a_safeguard_of_its_class_stops_start_up():
    with pytest.raises(TypeError, match="rate cap of hand_off"):
        safeguards.check_equipped(replace(TOOLS["hand_off"], blast_radius=BlastRadius.COSTLY_TO_UNDO))


def test_no_argument_reaches_another_customer_or_region(binding):
    suresh = Customer.objects.get(email="suresh@example.com").pk

    for name, args, expected in [
        ("find_customer_by_email", {"email": "suresh@example.com"}, "customer_not_found"),
        ("list_orders", {"customer_id": suresh}, "customer_not_found"),
        ("send_customer_email", {"customer_id": suresh, "body": "Hello!"}, "customer_not_found"),
        ("get_refund_status", {"order_id": "882741"}, "order_not_found"),
        ("get_order", {"order_id": "882741"}, "order_not_found"),
        ("issue_refund", {**REFUND, "order_id": "882741"}, "order_not_found"),
        ("get_refund_policy", {"region": "US", "tier": "standard"}, "wrong_region"),
        ("retrieve_refund_policy_chunks", {"query": WINDOW, "region_filter": "ANY"}, "wrong_region"),
        ("retrieve_refund_policy_chunks", {"query": WINDOW}, "invalid_arguments"),
        ("list_orders", {"customer_id": binding.customer_id, "since_days": "5"}, "invalid_arguments"),
        ("list_orders", {"customer_id": binding.customer_id, "tenant_id": 2}, "invalid_arguments"),
        ("drop_tables", {}, "unknown_tool"),
    ]:
        assert code(tools.call(binding, name, args)) == expected, name


def test_an_empty_list_of_orders_is_no_failure(binding):
    result = tools.call(binding, "list_orders", {"customer_id": binding.customer_id, "since_days": 1})

    assert result == {"orders": [], "has_more": False}


def test_a_key_that_the_model_writes_is_ignored_and_a_retry_returns_the_first_result(shop, binding):
    first, again = (tools.call(binding, "issue_refund", {**REFUND, "idempotency_key": key}) for key in ("one", "two"))

    assert first == again
    assert len(shop.refunds()) == len(shop.audit(action="tool.called")) == 1


def test_an_email_is_a_template_and_goes_once_to_the_address_on_file(binding, mailoutbox):
    def send(body):
        return tools.call(binding, "send_customer_email", {"customer_id": binding.customer_id, "body": body})

    assert send("Your refund of ₹6,400 has been paid, by clause 4.1.") == send("See clause 4.1.")
    [mail] = mailoutbox
    assert (mail.to, "Clause 4.1 of our" in mail.body, "6,400" in mail.body) == (["priya@example.com"], True, False)


def test_a_dry_run_makes_every_check_and_leaves_nothing(shop, binding):
    dry, events = binding.model_copy(update={"dry_run": True}), AuditEvent.objects.count()

    assert tools.call(dry, "issue_refund", REFUND)["dry_run"] is True
    assert code(tools.call(dry, "issue_refund", {**REFUND, "amount_paise": 6_400_01})) == "amount_too_high"
    assert (shop.refunds(), AuditEvent.objects.count()) == ([], events)


def test_independent_reads_run_at_the_same_time(attempt, monkeypatch):
    both_inside, working = threading.Barrier(2), tools.call

    def meet(*args):
        both_inside.wait(timeout=4)
        return working(*args)

    monkeypatch.setattr(tools, "call", meet)
    seen = attempt.dispatch([Call("get_refund_status", {"order_id": "448100"}), Call("check_eligibility", SUBJECT)])

    assert [observation.ok for observation in seen] == [True, True]


def test_a_write_does_not_run_once_something_before_it_has_failed(attempt):
    attempt.dispatch([Call("check_eligibility", SUBJECT)])

    seen = attempt.dispatch(
        [Call("issue_refund", {**REFUND, "amount_paise": 9_000_00}), Call("hand_off", {"summary": "Refunded."})]
    )

    assert [observation.error_code for observation in seen] == ["amount_too_high", "not_run"]


def test_the_limits_never_bar_a_handoff(attempt):
    status = Call("get_refund_status", {"order_id": "448100"})
    attempt.dispatch([status] * 7)

    assert attempt.dispatch([status])[0].error_code == "session_limit_exceeded"
    assert attempt.dispatch([Call("hand_off", {"summary": "Stuck."})])[0].ok


def test_the_region_filter_and_the_time_range_decide_what_is_found(tenant):
    def found(query=WINDOW, **filters):
        matches = documents.search(query, top_k=10, **filters).matches
        return {(chunk.document.region, chunk.document.version) for chunk, _ in matches}

    assert found(region="IN") == found("refund window", region="IN", time_range="last_quarter") == {("IN", "2026")}
    assert found(region="ANY") == {("IN", "2026"), ("US", "2026")}
    assert found("refund window", region="IN", time_range="all") == {("IN", "2026"), ("IN", "2024")}


def test_documents_are_embedded_once_and_searched_by_keywords_without_the_model(tenant, monkeypatch):
    model = embeddings.embedder() or pytest.skip("the embedding model is not available")
    embedded, embed = [], model.embed
    monkeypatch.setattr(type(model), "embed", lambda self, texts: embedded.append(len(texts)) or embed(texts))

    assert documents.search(WINDOW, region="IN").method == "hybrid"
    assert embedded == [1]  # the query alone

    monkeypatch.setenv("NIMBUS_EMBEDDINGS", "off")
    documents.publish(doc_id="gifts", version="1", region="IN", markdown="## 9.1 Gifts\n\nNo refund.", actor="system")
    assert documents.search(WINDOW, region="IN").matches[0][0].clause == "4.1"
    monkeypatch.delenv("NIMBUS_EMBEDDINGS")
    documents.search(WINDOW, region="IN")
    assert Chunk.objects.get(clause="9.1").vector is not None
