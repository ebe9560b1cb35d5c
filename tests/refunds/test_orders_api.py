"""What a shop posts about an order, and what the gate makes of it."""

import pytest

from refunds.models import Order, Refund
from tests.approvals.test_gate import ask  # noqa: F401
from tests.conftest import PRIYA_ASKS
from tests.helpers import change_policy
from tests.nimbus.console.pages import read
from tests.nimbus.privacy.conftest import owner  # noqa: F401
from tests.people import expect, order_body
from tests.refunds.gateways.support import act, page


def post(shop, **more):
    return shop.http.post_json("/api/v1/orders", order_body("A", 99_00, **more))


def payments(*rupees, **more):
    return [{"id": f"pay_{n}", "amount_paise": amount * 100, **more} for n, amount in enumerate(rupees)]


def test_only_rupees_are_taken(shop):
    for foreign in ({"currency": "USD"}, {"currency": "usd"}, {"payments": payments(99, currency="Usd")}):
        assert "Only INR" in expect(post(shop, **foreign), 400)["error"]["message"]
    assert not Order.objects.filter(number="A").exists()

    assert expect(post(shop, currency="inr", payments=payments(99, currency=None)), 201)["warnings"] == []


def test_unknown_fields_are_accepted_and_named(shop):
    customer = {"email": "meera@example.com", "phone": "1"}
    reply = expect(post(shop, refunded=5, customer=customer, payments=payments(99, refund_paise=5)), 201)

    assert sorted(warning.split()[0] for warning in reply["warnings"]) == [
        "customer.phone",
        "payments[0].refund_paise",
        "refunded",
    ]


@pytest.mark.parametrize(
    "status",
    [
        "refunded",
        "Cancelled",
        "canceled",
        "wc-refunded",
        "partially_refunded",
        "cancelled by partner",
        "cancelled/unfulfilled",
        "refunded (not delivered)",
    ],
)
def test_a_status_that_speaks_of_money_gone_back_brings_a_reviewer(shop, ask, status):  # noqa: F811
    expect(post(shop, status=status), 201)

    assert (ask("A", 99_00), shop.paid()) == (["order_status"], [])


@pytest.mark.parametrize("status", ["not_refunded", "uncancelled", "delivered by partner"])
def test_a_status_that_only_resembles_one_does_not(shop, ask, status):  # noqa: F811
    expect(post(shop, status=status), 201)

    assert (ask("A", 99_00), shop.paid()) == ([], [99_00])


def test_a_status_that_comes_after_the_release_leaves_the_refund_to_finance(shop, priya, lead, broker, clock):
    priya.say(PRIYA_ASKS)
    broker.deliveries = 0
    priya.tap()
    shop.post_order("448100", 6_400_00, email="priya@example.com", status="refunded")
    broker.deliveries = 1
    clock.wait(minutes=2)

    refund = Refund.objects.get()
    assert shop.paid() == []
    assert "now calls this order refunded" in page(lead, "exception", refund.pk)
    assert (act(lead, refund, "send_again"), shop.paid()) == (None, [6_400_00])


def test_a_reviewer_is_warned_of_a_status_that_came_during_the_review(shop, waiting_suresh, lead):
    assert "now calls this order" not in read(lead, "approvals:packet", lead.pending()["id"])
    shop.post_order("882741", 4_27_000_00, email="suresh@example.com", status="cancelled")

    assert "now calls this order refunded or cancelled" in read(lead, "approvals:packet", lead.pending()["id"])


def test_a_partial_refund_with_its_amount_leaves_the_rest_automatic(shop, ask):  # noqa: F811
    expect(post(shop, status="partially_refunded", payments=payments(99, refunded_paise=9_00)), 201)

    assert ask("A", 90_00) == []


def test_one_payment_above_the_total_is_no_double_charge(shop, ask):  # noqa: F811
    expect(post(shop, total_paise=10_000_00, payments=payments(10_236)), 201)

    assert ask("A", 236_00, "duplicate") == ["no_evidence"]


def test_a_duplicate_above_its_evidence_is_reviewed_and_an_edit_is_that_review(shop, ask, lead):  # noqa: F811
    expect(post(shop, total_paise=1_000_00, payments=payments(1_000, 1_000)), 201)

    assert (ask("A", 2_000_00, "duplicate"), shop.paid()) == (["above_evidence"], [])
    lead.edit(1_500_00, note="The parcel was late too.")
    assert sum(shop.paid()) == 1_500_00


@pytest.mark.parametrize(("reason", "trigger"), [("delay", "customer_total"), ("courtesy", "courtesy_total")])
def test_an_erased_customer_who_returns_carries_their_totals_over(shop, ask, owner, clock, reason, trigger):  # noqa: F811
    change_policy(review_above_paise=500_00 if reason == "delay" else None)
    shop.post_order("A", 400_00)
    assert ask("A", 400_00, reason) == []
    assert owner.erase("meera@example.com").status_code == 302

    clock.skip(days=2)
    shop.post_order("B", 400_00, days_ago=1)
    shop.post_order("C", 400_00, days_ago=1, email="dev@example.com")
    assert (ask("B", 400_00, reason), ask("C", 400_00, reason)) == ([trigger], [])
