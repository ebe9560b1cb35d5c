"""A message that arrives before a turn ends is folded into its reply."""

import pytest

from agent.models import Message, Turn
from agent.tools.dispatch import Attempt
from refunds.models import Wait
from tests.agent.planners.support import during_call, reading
from tests.agent.support import set_rules
from tests.conftest import PRIYA_ASKS
from tests.fakes.messages_api import call, error
from tests.fakes.stand_in import block
from tests.helpers import change_policy
from tests.people import expect


@pytest.fixture
def during_the_call(monkeypatch):
    """The customer writes again just before the model's answer is back."""
    return lambda chat, text, nth=1: during_call(monkeypatch, lambda: expect(chat.send(text), 202), nth)


def test_a_message_that_arrives_during_the_model_call_is_folded_into_one_reply(priya, claude, during_the_call):
    claude.script(reading("late", "448100"), reading("late", "448100", amount_paise=500_00))
    during_the_call(priya, "only ₹500 of it")

    priya.send(PRIYA_ASKS)

    folded, answered = Turn.objects.all()
    assert (len(priya.replies), priya.proposal["amount_paise"], priya.read()["busy"]) == (1, 500_00, False)
    assert block(claude.requests[1], "customer_message") == f"{PRIYA_ASKS}\nonly ₹500 of it"
    assert (folded.outcome, folded.cost_micros > 0, answered.outcome) == ("folded", True, "refund")


@pytest.mark.parametrize(
    "overtaken",
    [
        reading("late", "448100"),
        call("issue_refund", order_id="448100", claim="late", amount_paise=6_400_00),
        error(400),
    ],
)
def test_with_confirmation_off_a_request_that_is_taken_back_meanwhile_is_not_paid(
    shop, priya, claude, during_the_call, overtaken
):
    change_policy(needs_confirmation=False)
    claude.script(overtaken, reading(remark="object"))
    during_the_call(priya, "no wait, don't refund it")

    priya.send(PRIYA_ASKS)

    assert (shop.refunds(), len(priya.replies)) == ([], 1)


def test_an_ok_that_arrives_during_the_model_call_confirms_nothing(shop, priya, claude, during_the_call):
    claude.script(*[reading("late", "448100")] * 2)
    during_the_call(priya, "ok")

    priya.send(PRIYA_ASKS)

    assert (shop.statuses("448100"), len(priya.replies)) == (["awaiting_customer"], 1)


def test_nor_is_one_that_is_taken_back_while_a_later_call_fails(shop, priya, claude, during_the_call):
    change_policy(needs_confirmation=False)
    claude.script(call("get_order", order_id="448100"), error(400), reading(remark="object"))
    during_the_call(priya, "no wait, don't refund it", nth=2)
    priya.send(PRIYA_ASKS)

    assert shop.paid() == []


def test_nor_one_that_is_taken_back_during_the_check_with_no_model(shop, priya, monkeypatch):
    change_policy(needs_confirmation=False)
    dispatch = Attempt.dispatch

    def overtaken(attempt, calls, **options):
        if calls[0].tool == "check_eligibility":
            monkeypatch.setattr(Attempt, "dispatch", dispatch)
            expect(priya.send("no wait, don't refund it"), 202)
        return dispatch(attempt, calls, **options)

    monkeypatch.setattr(Attempt, "dispatch", overtaken)
    priya.send(PRIYA_ASKS)

    assert (Turn.objects.first().outcome, shop.paid()) == ("folded", [])


def test_with_confirmation_off_a_take_back_that_is_too_long_to_fold_still_stops_the_payment(
    shop, priya, claude, during_the_call
):
    change_policy(needs_confirmation=False)
    claude.script(reading("late", "448100"), reading(remark="object"))
    during_the_call(priya, "no wait, don't refund it, I am happy to keep things as they are")

    priya.send(PRIYA_ASKS + " It was meant for a birthday." * ((Message.LONGEST_TEXT - len(PRIYA_ASKS)) // 29))

    assert ("folded" in Turn.objects.values_list("outcome", flat=True), shop.paid()) == (False, [])


def test_with_confirmation_off_a_take_back_in_the_last_moment_still_stops_the_payment(shop, priya, claude, monkeypatch):
    change_policy(needs_confirmation=False)
    claude.script(reading("late", "448100"), reading(remark="object"))
    dispatch = Attempt.dispatch

    def after_a_take_back(attempt, calls, **options):
        if calls[0].tool == "issue_refund":
            expect(priya.send("no wait, don't refund it"), 202)
        return dispatch(attempt, calls, **options)

    monkeypatch.setattr(Attempt, "dispatch", after_a_take_back)
    priya.send(PRIYA_ASKS)

    assert (Turn.objects.count(), shop.paid(), shop.statuses("448100")) == (2, [], ["withdrawn"])


def test_a_cancellation_that_is_taken_back_while_the_model_fails_is_not_asked_for(shop, claude, during_the_call):
    set_rules()
    shop.post_order("7001", 0, status="pending", days_ago=0, payments=[], total_paise=700_00, shipments=[])
    chat = shop.chat()
    claude.script(*[error(400)] * 3)
    assert "cancel it?" in chat.say("Please cancel order 7001")
    during_the_call(chat, "no wait, don't cancel it")

    chat.send("cancel it")

    assert (Turn.objects.all()[1].outcome, Wait.objects.exists()) == ("folded", False)
