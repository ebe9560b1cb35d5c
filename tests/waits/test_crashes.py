"""Kills the process at each boundary of each way in which a wait begins or ends."""

from functools import partial

import pytest

from refunds.models import Batch, PayoutDetails, Photo, Settlement, Wait
from tests.refunds.claims.support import TOTAL_PAISE, delivered
from tests.stories.test_crashes import crashes, emailed, events  # noqa: F401
from tests.waits.support import CASH, attach, cash_refund, claim_in_chat, end_wait, give, receive, state

# ruff: noqa: F811
pytestmark = [pytest.mark.slow, pytest.mark.sqlite_only]


def test_a_confirmation_that_begins_a_wait(crashes, emailed, desk, shop):
    desk.order(delivered(2))
    chat = shop.chat()
    for text in ("I want a refund for order L-1", "I want to return it", "Kurta (M)"):
        chat.say(text)

    for _ in crashes(partial(chat.tap, proposal=chat.proposal), at_least=1):
        assert (Wait.objects.count(), emailed("once we have the goods back"), desk.paid) == (1, 1, [])


def test_a_photo(crashes, desk, shop):
    desk.order(delivered(2))
    claim_in_chat(chat := shop.chat(), "It arrived damaged", "Vest", "1")

    for _ in crashes(partial(attach, chat), at_least=2):
        assert (desk.paid, Photo.objects.count()) == ([199_66], 1)


def test_a_question_and_its_answer(crashes, emailed, desk, shop, lead):
    desk.order(delivered(2))
    refund = claim_in_chat(chat := shop.chat(), "I got the wrong item", "Kurta (M)")
    packet = lead.pending()

    def ask_and_answer():
        if not Wait.objects.exists():
            lead.decide("ask", packet, question="Which size?")
        chat.send("It is an XL", client_id="once")

    for _ in crashes(ask_and_answer, at_least=5):
        assert (state(refund), Wait.objects.get().answer) == (("awaiting_approval", ""), "It is an XL")
        assert (emailed("Which size?"), sum("passed that" in reply for reply in chat.replies)) == (1, 1)


def test_a_receipt(crashes, emailed, desk, shop):
    desk.order(delivered(2))
    refund = desk.refund("unwanted", kurta=1)

    for _ in crashes(partial(receive, shop, refund, kurta=1), at_least=1):
        assert (desk.paid, emailed("We have received your return")) == ([1_249_00], 1)


@pytest.mark.parametrize("by", ["the shop", "staff"])
def test_a_cancellation(crashes, desk, support, by):
    desk.order()
    desk.refund("cancel")
    stop = partial(desk.order, status="cancelled") if by == "the shop" else partial(end_wait, support, "stopped")

    for _ in crashes(stop, at_least=1):
        assert (desk.paid, events("wait.ended")) == ([TOTAL_PAISE], 1)


def test_the_cancellation_of_an_unpaid_order(crashes, desk, shop):
    desk.order(payments=[], total_paise=TOTAL_PAISE)
    (chat := shop.chat()).say("Please cancel my order L-1")

    for _ in crashes(partial(chat.send, "Yes", client_id="once"), at_least=3):
        assert (Wait.objects.count(), events("order.cancellation_requested")) == (1, 1)


@pytest.mark.parametrize(("days", "event"), [(8, "wait.reminded"), (15, "wait.ended")])
def test_a_reminder_and_a_deadline(crashes, desk, clock, days, event):
    desk.order(delivered(2))
    desk.refund("unwanted", kurta=1)
    clock.skip(days=days)

    for _ in crashes(partial(clock.wait, seconds=0), at_least=1):
        assert (desk.paid, events(event)) == ([], 1)


def test_payout_details(crashes, desk, shop, finance):
    desk.order(delivered(2), payments=CASH)
    refund, chat = desk.refund("late"), shop.chat()

    for _ in crashes(partial(give, chat, refund), at_least=2):
        assert (PayoutDetails.objects.count(), len(finance.offered())) == (1, 1)


def test_a_batch_from_its_making_to_its_approval(crashes, emailed, desk, shop, finance):
    refund = cash_refund(desk, shop.chat())
    shown = finance.offered()

    def pay():
        finance.make(shown)
        finance.act(batch := Batch.objects.get(), "download")
        finance.record(batch)
        finance.approve(batch)

    for _ in crashes(pay, at_least=4):
        assert (state(refund), Settlement.objects.count(), emailed("by bank transfer")) == (("processed", ""), 1, 1)
