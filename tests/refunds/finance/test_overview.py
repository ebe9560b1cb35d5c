"""The overview keeps the counts of days that are over. Whatever a gateway does to one later must still show."""

from refunds.models import Refund
from tests.conftest import PRIYA_ASKS
from tests.nimbus.console.pages import download, read
from tests.refunds.gateways.support import act, refund, set_gateway


def test_rehearsals_leave_the_figures_and_stay_in_the_list(vendors, priya, waiting_suresh, lead, clock):
    priya.refund(PRIYA_ASKS)
    lead.approve()
    clock.skip(days=2)
    assert "Paid ₹4,33,400 2 refunds" in read(lead, "console:overview")

    set_gateway("razorpay", vendors["razorpay"].keys)

    page = read(lead, "console:overview")
    for expected in ["Paid ₹0 0 refunds", "0 decided", "leave out 2 rehearsals", "Requests by reason None"]:
        assert expected in page
    assert read(lead, "console:refunds").count("Paid Rehearsal") == 2
    assert download(lead, "console:export_refunds").count(b",yes,") == 2


def test_a_refund_that_bounces_days_later_is_no_longer_counted_as_paid(razorpay, lead, clock):
    refund("1001", 1_000_00)
    clock.skip(days=3)
    assert "Paid ₹1,000 1 refund" in read(lead, "console:overview")

    razorpay.deliver(razorpay.turn("failed"))

    page = read(lead, "console:overview")
    assert "Paid ₹0 0 refunds" in page
    assert "Failed 1 ₹1,000" in page


def test_one_that_is_then_sent_again_is_counted_once(razorpay, lead, clock):
    bounced = refund("1001", 1_000_00)
    Refund.objects.update(created_at=bounced.created_at.replace(day=8))  # asked for two days before it was sent
    clock.skip(days=3)
    assert "Paid ₹1,000 1 refund" in read(lead, "console:overview")

    razorpay.deliver(razorpay.turn("failed"))
    assert act(lead, bounced, "send_again") is None

    assert "Paid ₹1,000 1 refund" in read(lead, "console:overview")
