"""What comes to light between a claim's release and its payment."""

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
