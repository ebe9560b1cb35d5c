"""Finance settles what a gateway did not pay."""

import pytest
from django.core import mail
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from refunds.models import Payment, Settlement
from tenants.jobs import switches
from tenants.models import Email, Switch, WorkItem
from tests.fakes.vendor import Fault
from tests.refunds.gateways.support import act, balance, emails, open_cases, page, refund

UTR = "HDFCN52026061012"


@pytest.fixture
def failed(razorpay):
    razorpay.will(Fault(400))
    return refund()


def cash_order(shop, order_id, *more_payments):
    payments = [{"id": f"cash_{order_id}", "amount_paise": 900_00, "method": "cod"}, *more_payments]
    shop.post_order(order_id, 0, payments=payments)


def test_a_transfer_takes_two_people_and_is_counted_once(failed, razorpay, shop, lead, director):
    assert "6 months old" in page(lead, "exceptions")
    assert act(lead, failed, "transfer", bank_reference="=1+1") == "reference_unreadable"
    assert act(lead, failed, "transfer", bank_reference=f" {UTR.lower()} ") is None
    assert act(lead, failed, "approve") == "own_settlement"
    for action in ("transfer", "send_again"):
        assert act(director, failed, action, bank_reference="UTR654321") == "settlement_waiting"
    assert (failed.status, len(emails())) == ("failed", 1)

    assert act(director, failed, "approve") is None
    assert act(shop.staff("finance_oncall"), failed, "approve") == "already_decided"

    razorpay.shop_reports(6_400_00)
    assert (failed.status, open_cases(), razorpay.paid()) == ("processed", [], [])
    assert Payment.objects.get(reference="pay_1001").refunded_elsewhere_paise == 0
    assert [UTR in body for body in emails()] == [False, True]
    assert "bank transfer" in shop.chat().say("Where is my refund for order 1001?")
    [event] = shop.audit("1001", "settlement.approved")
    assert (event["data"]["recorded_by"], event["actor"]) == (lead.email, director.email)
    assert "No refund needs a person" in page(lead, "exceptions")
    with pytest.raises(IntegrityError):
        Settlement.objects.update(decided_by=lead.email)


def test_a_discarded_transfer_cannot_be_approved_and_a_reference_is_used_once(failed, shop, lead, director):
    cash_order(shop, "1002")
    cash = refund("1002")
    act(lead, failed, "transfer", bank_reference=UTR)
    assert act(lead, cash, "transfer", bank_reference=UTR) == "reference_used"

    assert act(lead, failed, "discard") is None

    assert act(director, failed, "approve") == "already_decided"
    assert act(director, failed, "approve", settlement="set_unknown") == "invalid"
    assert act(lead, cash, "transfer", bank_reference=UTR) is None


def test_a_repeated_failure_does_not_reopen_a_refund_paid_by_transfer(real, lead, director):
    bounced = refund()
    failure = real.turn("failed")
    real.deliver(failure)
    act(lead, bounced, "transfer", bank_reference=UTR)
    act(director, bounced, "approve")

    real.deliver(failure)

    assert (act(lead, bounced, "send_again"), bounced.status, balance()) == ("nothing_to_settle", "processed", 0)


def test_a_bounced_refund_is_sent_again_under_a_new_key_and_the_customer_is_told(real, lead):
    bounced = refund("1001", 1_000_00)
    failure = real.turn("failed")
    real.deliver(failure)

    assert [act(lead, bounced, "send_again") for _ in range(2)] == [None, "nothing_to_settle"]
    real.deliver(failure)

    assert (real.paid(), balance(), open_cases()) == ([1_000_00], 5_400_00, [])
    assert bounced.gateway_refund_id == real.refunds[1].id
    assert ["A correction" in body for body in emails()] == [False, True, False]


@pytest.mark.parametrize(
    ("reported_before", "reported_after", "refusal"),
    [(0, 6_400_00, "no_longer_owed"), (6_400_00, 6_400_00, None), (0, 0, None)],
    ids=["the shop paid it by UPI", "the shop had counted ours", "the shop did nothing"],
)
def test_a_bounced_refund_is_sent_again_unless_the_shops_total_rose_since(
    razorpay, shop, lead, reported_before, reported_after, refusal
):
    def report(paise):
        payment = {"id": "pay_1001", "amount_paise": 6_400_00, "refunded_paise": paise}
        shop.post_order("1001", 6_400_00, payments=[payment])

    bounced = refund()
    report(reported_before)
    razorpay.deliver(razorpay.turn("failed"))
    report(reported_after)

    assert act(lead, bounced, "send_again") == refusal
    assert razorpay.paid() == ([] if refusal else [6_400_00])


def test_one_paid_from_the_dashboard_cannot_be_paid_again_only_closed(failed, razorpay, lead, director):
    act(lead, failed, "transfer", bank_reference=UTR)
    razorpay.refund("pay_1001", 6_400_00)

    assert act(director, failed, "approve") == "no_longer_owed"
    act(director, failed, "discard")
    assert act(lead, failed, "send_again") == "no_longer_owed"
    assert "refunded outside Nimbus" in page(lead, "exception", failed.pk)

    assert act(lead, failed, "cancel", note=" ") == "note_needed"
    act(lead, failed, "cancel", note="Paid from the <b>dashboard</b>.")
    assert "&lt;b&gt;dashboard" in page(director, "exception", failed.pk)
    assert act(director, failed, "approve") is None
    assert (failed.status, balance(), open_cases()) == ("withdrawn", 0, [])


def test_late_news_of_a_refund_that_was_closed_unpaid_changes_nothing(razorpay, shop, lead, director):
    bounced = refund()
    failure = razorpay.turn("failed")
    razorpay.deliver(failure)
    act(lead, bounced, "cancel", note="The customer took a replacement.")
    act(director, bounced, "approve")

    razorpay.deliver(failure)

    assert (shop.statuses("1001"), balance(), open_cases()) == (["withdrawn"], 6_400_00, [])


def test_closing_the_failed_part_leaves_the_part_that_was_paid(razorpay, lead, director):
    razorpay.sell("1002", 1_000_00, 500_00)
    razorpay.will(Fault(400))
    partly = refund("1002")

    act(lead, partly, "cancel", note="Settled with a replacement.")
    act(director, partly, "approve")

    assert (partly.status, partly.amount_paise, balance("1002")) == ("processed", 500_00, 1_000_00)
    assert "₹500" in emails("1002")[-1]


def test_a_chargeback_lost_on_the_part_that_was_paid_counts_against_the_part_that_failed(razorpay, lead):
    razorpay.sell("1002", 1_000_00, 500_00)
    razorpay.will(Fault(400))
    partly = refund("1002")
    razorpay.charge_back("pay_1002_b", 500_00, "lost")  # so the customer has had ₹1,000 of their ₹1,500

    for action in ("check", "transfer", "send_again"):
        assert act(lead, partly, action, bank_reference=UTR) == "no_longer_owed"


def test_nothing_is_settled_under_an_open_chargeback(failed, razorpay, lead):
    assert act(lead, failed, "check") is None
    razorpay.charge_back("pay_1001", 6_400_00)

    for action in ("check", "transfer", "send_again"):
        assert act(lead, failed, action, bank_reference=UTR) == "open_chargeback"
    razorpay.fake.is_down = True
    assert act(lead, failed, "check") == "gateway_unanswered"


def test_a_refund_given_up_for_lost_is_not_paid_again_if_it_turns_up(real, lead, director, clock):
    real.will(Fault(pays=True))
    doubtful = refund("1001", 1_000_00)
    real.hide_the_book()
    clock.wait(hours=25)
    real.fake.is_down = True
    assert act(lead, doubtful, "give_up") == "gateway_unanswered"
    real.fake.is_down = False
    act(lead, doubtful, "give_up")
    act(lead, doubtful, "transfer", bank_reference=UTR)

    real.fake.is_down = True
    assert act(director, doubtful, "approve") == "gateway_unanswered"
    real.fake.is_down = False
    real.show_the_book()
    assert act(director, doubtful, "approve") == "paid_at_gateway"

    assert (doubtful.status, balance(), open_cases()) == ("processed", 5_400_00, ["refund_mismatch"])


def test_cash_on_delivery_waits_for_a_transfer_while_the_rest_goes_by_the_gateway(
    razorpay, shop, lead, director, clock
):
    razorpay.capture("pay_1002", 100_00)
    cash_order(shop, "1002", {"id": "pay_1002", "amount_paise": 100_00})
    razorpay.will(Fault(pays=True))
    mixed = refund("1002")
    clock.wait(minutes=1)

    assert (
        shop.statuses("1002"),
        open_cases(),
    ) == (["queued"], ["refund_stuck"])
    assert not any("We have refunded" in text for text in emails("1002"))
    assert not any("cash" in request.path for request in razorpay.requests)
    assert "Cash on delivery" in page(lead, "exceptions")
    assert act(lead, mixed, "send_again") == "no_gateway"

    act(lead, mixed, "transfer", bank_reference=UTR)
    act(director, mixed, "approve")

    assert (mixed.status, razorpay.paid(), open_cases()) == ("processed", [100_00], [])
    by_card, by_transfer = (text for text in emails("1002") if "We have refunded" in text)
    assert "₹100 for order 1002 to your original" in by_card
    assert "₹900 for order 1002 by bank transfer" in by_transfer


def test_a_payment_with_no_gateway_id_waits_until_it_has_one(razorpay, lead, clock):
    payments = Payment.objects.filter(order__number="1001")
    payments.update(reference="made-up", reference_is_ours=True)
    waiting = refund()
    assert "with its payment id" in page(lead, "exceptions")
    assert act(lead, waiting, "send_again") == "no_gateway"

    payments.update(reference="pay_1001", reference_is_ours=False)
    clock.wait(hours=30)
    assert razorpay.creations == []  # finance may have paid it by hand meanwhile
    assert "is now known" in page(lead, "exceptions")

    assert act(lead, waiting, "send_again") is None
    assert (razorpay.paid(), waiting.status, open_cases()) == ([6_400_00], "processed", [])


def test_stuck_refunds_show_with_their_cause(razorpay, tenant, lead, clock):
    razorpay.sell("1002")
    razorpay.accept_as_pending()
    refund("1002")
    switches.set_switch(Switch.Kind.PAYOUTS, tenant=tenant, actor=lead.email)
    held = refund()
    assert "No refund needs a person" in page(lead, "exceptions")

    clock.wait(days=11)
    listing = page(lead, "exceptions")
    assert "Clear the switch" in listing
    assert f"Ask Razorpay about {razorpay.refunds[0].id}" in listing

    switches.clear_switch(Switch.Kind.PAYOUTS, tenant=tenant, actor=lead.email)
    assert (act(lead, held, "look"), held.status) == (None, "pending")


def test_undelivered_email_is_sent_again_once(shop, clock, monkeypatch):
    def refuse(message):
        raise ConnectionRefusedError

    with monkeypatch.context() as outage:
        outage.setattr(mail.EmailMessage, "send", refuse)
        refund("448100")
        for _ in range(9):
            clock.wait(hours=1)
    support = shop.staff("support")
    assert "did not take" in page(support, "exceptions")

    url = reverse("refunds:handle_case", args=["nimbuspay", WorkItem.objects.get().pk])
    assert [support.http.post(url, {"action": "send_again"}).status_code for _ in range(2)] == [302, 409]

    assert (len(mail.outbox), Email.objects.get().status, open_cases()) == (1, "sent", [])


def test_the_list_makes_no_more_queries_for_more_rows(shop, lead):
    def queries_after_adding(numbers):
        for number in numbers:
            cash_order(shop, f"c{number}")
            refund(f"c{number}")
        with CaptureQueriesContext(connection) as queries:
            assert page(lead, "exceptions").count("row-link") == numbers.stop
        return len(queries)

    assert queries_after_adding(range(1)) == queries_after_adding(range(1, 5))
