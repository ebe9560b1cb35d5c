import ast
from pathlib import Path

import pytest

from approvals import gate
from refunds.models import Consent, Order
from tenants.jobs import switches
from tenants.models import Switch
from tests.helpers import change_policy
from tests.installs import ROOT


@pytest.fixture
def ask(shop):
    """Confirm a refund, and return the triggers that it fired."""

    def ask(order_id, amount_paise, reason="delay", consent=Consent.CUSTOMER):
        order = Order.objects.get(number=order_id)
        refund = gate.request(order, reason=reason, amount_paise=amount_paise, actor="agent", consent=consent)
        refund = gate.confirm(refund.pk, actor=order.customer_id)
        assert refund.confirmed_at, refund.status
        gated = [e["data"] for e in shop.audit(order_id, "refund.gated") if e["data"]["refund_id"] == refund.pk]
        return gated[0]["triggers"] if gated else []

    return ask


def test_exactly_the_threshold_is_automatic_and_a_paisa_more_is_not(shop, ask):
    shop.post_order("A", 90_000_00)
    shop.post_order("B", 90_000_00, email="other@example.com")

    assert ask("A", 50_000_00) == []
    assert ask("B", 50_000_01) == ["order_total", "customer_total"]
    assert shop.paid() == [50_000_00]


def test_thirty_thousand_twice_on_one_order_is_reviewed_the_second_time(shop):
    shop.post_order("771200", 1_00_000_00)
    chat = shop.chat()

    chat.refund("Refund ₹30,000 of order 771200, it was late")
    second = chat.refund("Refund another ₹30,000 of order 771200 for the delay")

    assert (second["status"], second["idempotency_key"]) == ("awaiting_approval", "refund_771200_delay_2")
    assert shop.paid() == [30_000_00]


def test_a_customers_total_counts_open_refunds_on_other_orders_for_30_days(shop, ask, broker, clock):
    broker.deliveries = 0
    for order_id in "AB":
        shop.post_order(order_id, 30_000_00)
    assert ask("A", 30_000_00) == []
    assert ask("B", 30_000_00) == ["customer_total"]

    clock.skip(days=30, minutes=1)
    shop.post_order("C", 30_000_00)
    assert ask("C", 30_000_00) == []


def test_courtesy_is_automatic_up_to_500_rupees_in_90_days(shop, ask):
    for order_id in "AB":
        shop.post_order(order_id, 1_000_00)

    assert ask("A", 500_00, "courtesy") == []
    assert ask("B", 1_00, "courtesy") == ["courtesy_total"]


def test_two_part_payments_are_no_evidence_of_a_duplicate(shop, ask):
    halves = [{"id": "p1", "amount_paise": 500_00}, {"id": "p2", "amount_paise": 500_00}]
    shop.post_order("A", 0, payments=halves, total_paise=1_000_00)

    assert ask("A", 500_00, "duplicate") == ["no_evidence"]


@pytest.mark.parametrize("decision", ["reject", "cut"])
def test_after_a_rejection_or_a_cut_the_order_is_always_reviewed(shop, waiting_suresh, lead, decision):
    lead.reject() if decision == "reject" else lead.edit(1_000_00)
    already_paid = shop.paid()

    refund = waiting_suresh.refund(f"Then refund ₹{'50,000' if decision == 'reject' else '900'} of 882741, it was late")

    assert refund["status"] == "awaiting_approval"
    assert shop.audit("882741", "refund.gated")[-1]["data"]["triggers"] == ["earlier_rejection", "changed_claim"]
    assert shop.paid() == already_paid


def test_the_days_automatic_payouts_are_capped_until_the_tenants_midnight(shop, ask, clock):
    change_policy(daily_automatic_cap_paise=1_000_00)
    for order_id in "ABC":
        shop.post_order(order_id, 1_000_00, email=f"{order_id}@example.com")

    assert ask("A", 1_000_00) == []
    assert ask("B", 1_00) == ["daily_total"]
    clock.skip(hours=13)
    assert ask("C", 1_000_00) == []


def test_a_marked_customer_is_reviewed_unless_that_trigger_is_off(shop, ask):
    for order_id in "AB":
        shop.post_order(order_id, 100_00, customer={"email": "meera@example.com", "always_review": True})

    assert ask("A", 100_00) == ["marked_customer"]
    change_policy(review_marked_customers=False)
    assert ask("B", 100_00) == []


def test_with_confirmation_off_the_first_refund_is_paid_and_the_second_reviewed(shop):
    change_policy(needs_confirmation=False)
    shop.post_order("771200", 5_000_00)
    chat = shop.chat()

    chat.say("Refund ₹1,000 of order 771200, it was late")
    chat.say("Refund ₹1,000 of order 771200, it was late")

    assert (shop.statuses("771200"), shop.paid()) == (["processed", "awaiting_approval"], [1_000_00])


def test_the_switch_sends_every_refund_to_review(shop, tenant, ask):
    switches.set_switch(Switch.Kind.AUTOMATIC_REFUNDS, tenant=tenant, actor="system")

    assert ask("448100", 100_00) == ["automatic_refunds_off"]


def test_an_exception_passes_the_window_and_is_always_reviewed(shop, ask):
    assert ask("339182", 100_00, consent=Consent.EXCEPTION) == ["exception"]
    assert shop.paid() == []


def test_nothing_but_the_gate_and_its_reviewers_releases_money():
    def releases(path):
        names = (
            getattr(node, "attr", None) or getattr(node, "name", None) for node in ast.walk(ast.parse(path.read_text()))
        )
        return "release" in names

    sources = [
        path
        for package in ("nimbus", "integrations", "agent", "approvals", "refunds")
        for path in (ROOT / package).rglob("*.py")
    ]

    assert {path.relative_to(ROOT) for path in sources if releases(path)} == {
        Path("refunds/ledger/transitions.py"),
        Path("approvals/gate.py"),
        Path("approvals/decisions.py"),
    }
