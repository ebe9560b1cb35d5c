"""What comes to light between a claim's release and its payment."""

import pytest

from refunds.models import Refund
from tests.fakes.vendor import Fault
from tests.people import error_code, expect
from tests.refunds.claims.support import TOTAL_PAISE, change_rule, delivered, shipment
from tests.refunds.gateways.support import act, page


def ours():
    return Refund.objects.get(order__number="L-1")


def test_a_dashboard_refund_that_is_found_at_the_last_moment_stops_a_refund_of_items(desk, razorpay, lead):
    razorpay.capture("pay_L-1", TOTAL_PAISE)
    desk.order(delivered(2))
    razorpay.refund("pay_L-1", 599_00)

    desk.refund("wrong_item", vests=3)

    assert razorpay.paid("pay_L-1") == [599_00]
    assert "₹599 has since been refunded elsewhere" in page(lead, "exception", ours().pk)
    assert act(lead, ours(), "check") == "in_doubt"


def test_a_refund_elsewhere_during_the_review_calls_for_a_note(desk, lead):
    change_rule("damaged", route="review")
    desk.order(delivered(2))
    desk.refund("damaged", vests=3)
    desk.order(delivered(2), payments=[{"id": "pay_L-1", "amount_paise": TOTAL_PAISE, "refunded_paise": 599_00}])

    assert error_code(lead.approve(note=""), 400) == "note_needed"
    expect(lead.approve(note="That one was for the kurta."), 200)

    assert desk.paid == [599_00]


def test_finance_sends_again_only_past_the_doubts_that_its_page_showed(desk, razorpay, lead):
    change_rule("late", pays="fixed", amount_inr=100)
    razorpay.capture("pay_L-1", TOTAL_PAISE)
    desk.order(delivered(2))
    razorpay.will(Fault(400))
    desk.refund("late")
    razorpay.refund("pay_L-1", 100_00)

    assert act(lead, ours(), "send_again") == "in_doubt"
    assert razorpay.paid("pay_L-1") == [100_00]

    assert act(lead, ours(), "send_again") is None
    assert razorpay.paid("pay_L-1") == [100_00, 100_00]


def test_finance_is_told_of_a_claim_that_would_no_longer_pass_and_may_still_pay_it(desk, razorpay, lead):
    razorpay.capture("pay_L-1", TOTAL_PAISE)
    desk.order(delivered(2))
    razorpay.will(Fault(400))
    desk.refund("late")
    desk.order(delivered(2), shipment("in_transit", id="exchange"))

    assert "The claim would no longer pass. It is too early" in page(lead, "exception", ours().pk)
    assert act(lead, ours(), "send_again") is None

    assert razorpay.paid("pay_L-1") == [79_00]


def test_a_parcel_that_turns_up_after_finance_has_sent_again_stops_it_too(desk, razorpay, lead, broker, clock):
    razorpay.capture("pay_L-1", TOTAL_PAISE)
    desk.order(shipment("lost"))
    razorpay.will(Fault(400))
    desk.refund("not_received")
    broker.deliveries = 0
    act(lead, ours(), "send_again")
    desk.order(delivered(0))
    broker.deliveries = 1

    clock.wait(minutes=1)

    assert razorpay.paid("pay_L-1") == []
    assert "no longer bear the claim out" in page(lead, "exception", ours().pk)


def two_parcels(kurta, vests):
    return shipment(kurta, item_ids=["kurta"]), shipment(vests, id="s2", item_ids=["vests"])


@pytest.fixture
def before_it_is_sent(broker, clock):
    """Holds back the worker, and lets it go once the shop has posted its news."""
    broker.deliveries = 0

    def then_send(_news):
        broker.deliveries = 1
        clock.wait(minutes=1)

    return then_send


def test_better_evidence_for_one_parcel_does_not_undo_an_approval(desk, lead, before_it_is_sent):
    desk.order(*two_parcels("in_transit", "in_transit"))
    desk.refund("not_received")
    desk.order(*two_parcels("lost", "in_transit"))
    expect(lead.approve(note=""), 200)

    before_it_is_sent(desk.order(*two_parcels("in_transit", "lost")))

    assert desk.paid == [TOTAL_PAISE]


def test_one_of_two_lost_parcels_that_turns_up_leaves_the_refund_to_finance(desk, lead, before_it_is_sent):
    desk.order(*two_parcels("lost", "lost"))
    desk.refund("not_received")

    before_it_is_sent(desk.order(*two_parcels("lost", "delivered")))

    assert (desk.paid, ours().status) == ([], "queued")
    assert "no longer bear the claim out" in page(lead, "exception", ours().pk)


def test_an_order_that_the_shop_restores_is_not_refunded_as_cancelled(desk, lead, before_it_is_sent):
    desk.order(status="cancelled")
    desk.refund("cancel")

    before_it_is_sent(desk.order(status="processing"))

    assert desk.paid == []
    assert "no longer calls this order cancelled" in page(lead, "exception", ours().pk)


def test_lost_units_that_turn_out_to_be_in_another_parcel_too_are_not_sent(desk, before_it_is_sent):
    lost = shipment("lost", id="s2", item_ids=["vests"])
    desk.order(delivered(2, item_ids=["kurta"]), lost)
    assert desk.refund("not_received", vests=3)["status"] == "queued"

    before_it_is_sent(desk.order(delivered(2, item_ids=["kurta", "vests"]), lost))

    assert desk.paid == []
