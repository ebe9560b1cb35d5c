"""Proposals, keys and balances, through the chat."""

import pytest
from django.db import IntegrityError, transaction
from django.db.models import F

from refunds.models import Payment, Refund
from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS
from tests.helpers import change_policy, to_customers
from tests.people import error_code, expect

TWICE = [
    {"id": "first", "amount_paise": 2_400_00, "captured_at": "2026-05-01T10:00:00Z"},
    {"id": "second", "amount_paise": 2_400_00, "captured_at": "2026-05-01T10:01:00Z"},
]


def report_refunded(shop, refunded_paise):
    payments = [{"id": "pay_448100", "amount_paise": 6_400_00, "refunded_paise": refunded_paise}]
    return shop.post_order("448100", 0, email="priya@example.com", days_ago=14, payments=payments)["balance_paise"]


def test_a_second_tap_is_the_same_refund(shop, priya, mailoutbox):
    first = priya.refund(PRIYA_ASKS)

    assert expect(priya.tap(), 200)["id"] == first["id"]
    priya.say("yes")
    assert "We have refunded ₹6,400" in priya.say(PRIYA_ASKS)
    assert (shop.statuses("448100"), shop.paid(), len(mailoutbox)) == (["processed"], [6_400_00], 1)


def test_a_newer_proposal_replaces_the_older_which_can_no_longer_be_confirmed(shop, priya):
    priya.say(PRIYA_ASKS)
    older = priya.proposal
    priya.say("Actually, make it ₹2,000")

    assert error_code(priya.tap(proposal=older), 409) == "proposal_closed"
    priya.tap()
    assert (shop.statuses("448100"), shop.paid()) == (["withdrawn", "processed"], [2_000_00])


def test_no_turns_a_proposal_down_but_not_a_refund_confirmed_since(shop, priya, broker):
    priya.say(PRIYA_ASKS)
    assert expect(priya.tap(accept=False), 200)["status"] == "withdrawn"

    priya.say(PRIYA_ASKS)
    broker.deliveries = 0
    priya.tap()
    assert error_code(priya.tap(accept=False), 409) == "already_confirmed"
    assert shop.statuses("448100") == ["withdrawn", "queued"]


def test_a_yes_typed_before_the_proposal_appeared_confirms_nothing(shop, priya, broker, clock):
    broker.deliveries = 0
    priya.send(PRIYA_ASKS)
    priya.send("yes")
    broker.deliveries = 1
    clock.wait(seconds=5)

    assert not priya.read()["busy"]
    assert (shop.statuses("448100"), shop.paid()) == (["awaiting_customer"], [])
    priya.say("yes")
    assert shop.paid() == [6_400_00]


@pytest.mark.parametrize("swept", [True, False])
def test_after_a_proposal_lapses_a_new_one_is_paid_and_emailed(shop, priya, clock, mailoutbox, swept):
    priya.say(PRIYA_ASKS)
    (clock.wait if swept else clock.skip)(days=1, seconds=1)
    assert error_code(priya.tap(), 409) == "proposal_closed"

    assert priya.refund(PRIYA_ASKS)["idempotency_key"] == "refund_448100_delay"
    assert (shop.statuses("448100"), shop.paid(), len(mailoutbox)) == (["withdrawn", "processed"], [6_400_00], 1)


def test_after_a_denial_a_valid_request_is_paid_and_emailed(shop, karthik, mailoutbox):
    karthik.say(KARTHIK_ASKS)
    change_policy(window_days=30)

    assert karthik.refund(KARTHIK_ASKS)["idempotency_key"] == "refund_339182_delay"
    assert (shop.statuses("339182"), len(mailoutbox)) == (["denied", "processed"], 1)


def test_each_refund_of_an_order_has_its_own_key_and_its_own_email(shop, priya, mailoutbox):
    keys = [priya.refund("Refund ₹1,000 of order 448100, it was late")["idempotency_key"] for _ in range(2)]

    assert keys == ["refund_448100_delay", "refund_448100_delay_2"]
    assert len({payout["key"] for payout in shop.payouts()}) == len(to_customers(mailoutbox)) == 2


def test_one_duplicate_claimed_again_and_again_past_the_window_is_paid_once(shop):
    shop.post_order("771200", 0, days_ago=40, payments=TWICE, total_paise=2_400_00)
    chat = shop.chat()

    chat.say("I was charged twice for order 771200, refund ₹4,800")
    assert "The most that can be refunded on order 771200 is ₹2,400" in chat.last_reply
    chat.tap()
    for _ in range(2):
        assert "can't refund" in chat.say("I was charged twice for order 771200")

    assert [(payout["payment_id"], payout["amount_paise"]) for payout in shop.payouts()] == [("second", 2_400_00)]


def test_a_duplicate_that_the_shop_refunded_itself_is_used_up(shop):
    payments = [TWICE[0], TWICE[1] | {"refunded_paise": 2_400_00}]
    shop.post_order("771200", 0, days_ago=40, payments=payments, total_paise=2_400_00)

    shop.chat().say("I was charged twice for order 771200")

    assert shop.statuses("771200") == ["denied"]


def test_a_refund_that_spans_payments_takes_no_more_from_each_than_it_captured(shop):
    shop.post_order("771200", 0, payments=TWICE)

    shop.chat().refund("Refund ₹3,000 of order 771200, it was late")

    assert {p["payment_id"]: p["amount_paise"] for p in shop.payouts()} == {"first": 2_400_00, "second": 600_00}


def test_the_shops_total_includes_our_refunds_and_never_goes_down(shop, priya):
    assert report_refunded(shop, 1_000_00) == 5_400_00
    priya.refund("Refund ₹2,000 of order 448100, it was late")

    assert report_refunded(shop, 1_000_00) == 3_400_00  # the shop has not heard of ours yet
    assert report_refunded(shop, 3_000_00) == 3_400_00  # now it has
    assert report_refunded(shop, 0) == 3_400_00
    assert report_refunded(shop, 3_500_00) == 2_900_00


def test_the_balance_is_checked_again_at_confirmation(shop, priya):
    priya.say(PRIYA_ASKS)
    report_refunded(shop, 1_00)

    assert error_code(priya.tap(), 409) == "proposal_closed"
    assert "only ₹6,399 of it can still be refunded" in priya.last_reply
    assert shop.paid() == []


def test_a_lost_chargeback_is_money_already_returned(shop):
    lost = {"kind": "chargeback", "status": "lost", "amount_paise": 400_00}

    assert shop.post_order("771200", 1_000_00, disputes=[lost])["balance_paise"] == 600_00


def test_an_order_has_one_open_refund_whatever_the_chat_or_the_reason(shop, waiting_suresh):
    reply = shop.chat("suresh@example.com").say("Refund ₹100 of order 882741, it was late")

    assert "still under review" in reply
    assert shop.statuses("882741") == ["awaiting_approval"]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Payment.objects.update(held_paise=F("captured_paise") + 1),
        lambda: Refund.objects.update(status="queued"),
        lambda: Refund.objects.update(idempotency_key=""),
        lambda: Refund.objects.update(amount_paise=99),
    ],
)
def test_the_database_repeats_the_ledgers_promises(waiting_suresh, mistake):
    with pytest.raises(IntegrityError), transaction.atomic():
        mistake()
