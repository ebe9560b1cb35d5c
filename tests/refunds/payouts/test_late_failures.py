"""What follows a bounce, a transfer or a change of gateway: the books stay right, and the customer hears the truth."""

import threading
import time

import pytest
from django.utils import timezone

from refunds import orders
from refunds.ledger import locks, transitions
from refunds.models import Customer
from refunds.orders.recording import record_many
from tenants import audit, cases
from tenants.models import WorkItem
from tests.agent.chat.support import talk
from tests.conftest import PRIYA_ASKS
from tests.helpers import open_cases
from tests.races import at_once
from tests.refunds.gateways.support import act, balance, emails, reconcile, refund, set_gateway


@pytest.fixture
def closed_unpaid(razorpay, lead, director):
    """Accepted, bounced, and closed by finance as no longer owed."""
    made = refund("1001", 2_000_00)
    razorpay.bounce = razorpay.turn("failed")
    razorpay.deliver(razorpay.bounce)
    assert act(lead, made, "cancel", note="Given as a voucher.") is None
    assert act(director, made, "approve") is None
    assert made.status == "withdrawn"
    return made


def test_a_refund_closed_unpaid_stays_closed_and_holds_nothing_up(closed_unpaid, razorpay, clock):
    assert "closed the refund of ₹2,000" in emails()[-1]

    razorpay.deliver(razorpay.bounce)
    clock.skip(minutes=1)
    reconcile()

    assert (refund("1001", 1_000_00).status, razorpay.paid()) == ("processed", [1_000_00])


def cod(shop, **more):
    shop.post_order("2001", 0, payments=[{"id": "cod_1", "amount_paise": 6_400_00, "method": "cod", **more}])


@pytest.mark.parametrize("paise", [6_400_00, 2_000_00])
def test_a_transfer_that_the_shop_reports_before_its_approval_counts_once(shop, lead, director, paise):
    cod(shop)
    made = refund("2001", paise)
    assert act(lead, made, "transfer", bank_reference="UTR123456") is None
    cod(shop, refunded_paise=paise)
    assert (act(director, made, "approve"), balance("2001")) == (None, 6_400_00 - paise)


def test_a_second_bounce_gets_a_correction(razorpay, lead, director):
    razorpay.sell("3001", 3_000_00, 2_000_00)
    made = refund("3001")
    first, second = razorpay.refunds
    first.status = "failed"
    razorpay.announce(first)
    assert act(lead, made, "transfer", bank_reference="UTR123456") is None
    assert act(director, made, "approve") is None
    before = len(emails("3001"))
    second.status = "failed"
    razorpay.announce(second)
    made.refresh_from_db()
    assert made.status == "failed"
    assert len(emails("3001")) == before + 1


@pytest.mark.parametrize("is_pending", [True, False])
def test_the_status_of_a_mixed_refund_gives_each_part(razorpay, shop, lead, director, is_pending):
    razorpay.capture("pay_m", 1_000_00)
    payments = [{"id": "pay_m", "amount_paise": 1_000_00}, {"id": "c", "amount_paise": 5_000_00, "method": "cod"}]
    shop.post_order("4001", 0, payments=payments)
    if is_pending:
        razorpay.accept_as_pending()
    made = refund("4001")
    act(lead, made, "transfer", bank_reference="UTR123456")
    act(director, made, "approve")
    said = shop.chat().say("Where is my refund for order 4001?")
    assert "₹1,000 for order 4001 to your original" in said
    assert "₹5,000 for order 4001 by bank transfer" in said


def test_a_part_paid_refund_is_not_said_to_be_unsent(razorpay, shop):
    razorpay.capture("pay_m", 1_000_00)
    payments = [{"id": "pay_m", "amount_paise": 1_000_00}, {"id": "c", "amount_paise": 5_000_00, "method": "cod"}]
    shop.post_order("4001", 0, payments=payments)
    refund("4001")
    assert razorpay.paid() == [1_000_00]
    said = shop.chat().say("Where is my refund for order 4001?")
    assert "We have refunded ₹1,000" in said
    assert "₹5,000 of your refund on order 4001 can't go back automatically" in said


def test_no_leg_is_below_a_rupee(razorpay):
    razorpay.sell("5001", 999_50, 500_00)
    made = refund("5001", 1_000_00)
    assert (made.status, min(leg.amount_paise for leg in made.live_legs()) >= 100) == ("processed", True)


def test_a_customer_with_only_a_rehearsal_can_accept_the_offer_of_a_refund(vendors, shop, priya):
    priya.refund(PRIYA_ASKS)
    set_gateway("razorpay", vendors["razorpay"].keys)
    chat = shop.chat("priya@example.com")

    assert "What went wrong" in talk(chat, "Where is my refund for order 448100?", "yes"), chat.replies
    chat.say("it was late")

    assert "awaiting_customer" in shop.statuses("448100"), chat.replies


def test_a_rehearsal_is_not_announced_as_paid(vendors, waiting_suresh, lead):

    set_gateway("razorpay", vendors["razorpay"].keys)
    lead.approve()
    assert "no real money was sent" in waiting_suresh.last_reply
    assert not [body for body in emails("882741") if "We have refunded" in body]


@pytest.mark.postgres_only
def test_closing_a_case_while_reconciliation_adds_to_it_does_not_deadlock(razorpay, monkeypatch, clock):

    made = refund("1001")
    transitions.open_case(WorkItem.Kind.REFUND_MISMATCH, made, "may have been paid twice.")
    [case] = open_cases("refund_mismatch")
    razorpay.refunds[-1].amount -= 100
    has_head, has_case, record = threading.Event(), threading.Event(), audit.record

    def staged(action, **data):
        if action == "case.closed":
            has_case.set()
        event = record(action, **data)
        if action == "reconciliation.finished":
            has_head.set()
            has_case.wait(1)
        return event

    monkeypatch.setattr(audit, "record", staged)
    at_once(reconcile, lambda: (has_head.wait(10), cases.close_case(case, actor="lead")))

    assert WorkItem.objects.get(pk=case.pk).closed_by == "lead"


@pytest.mark.postgres_only
def test_setting_a_gateway_during_an_import_does_not_deadlock(vendors, shop, monkeypatch):

    for n, email in enumerate(["a@example.com", "b@example.com"]):
        Customer.objects.create(pk=f"cus_{9 - n}", email=email)
        shop.post_order(f"600{n}", 1_000_00, email=email)
        refund(f"600{n}")
    batch = [
        orders.OrderDetails(
            f"N{e}",
            timezone.now(),
            "paid",
            orders.CustomerDetails(f"{e}@example.com"),
            [orders.PaymentDetails(f"p{e}", 500_00)],
        )
        for e in "ab"
    ]
    has_first, lock = threading.Event(), locks.refund

    def slowly(pk):
        locked = lock(pk)
        if not has_first.is_set():
            has_first.set()
            time.sleep(0.7)
        return locked

    monkeypatch.setattr(locks, "refund", slowly)
    at_once(lambda: set_gateway("razorpay", vendors["razorpay"].keys), lambda: (has_first.wait(10), record_many(batch)))

    assert (balance("Na"), balance("6000")) == (500_00, 1_000_00)
