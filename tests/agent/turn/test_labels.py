"""What a model's reading of a message can't do."""

import pytest

from refunds.models import Refund
from tests.agent.planners.support import reading
from tests.agent.support import clothing_order, set_rules
from tests.conftest import PRIYA_ASKS, SURESH_ASKS
from tests.fakes.messages_api import call
from tests.helpers import change_policy

LATE = reading("late", "448100")
DAMAGED = "Order 448100 arrived damaged, please refund it"


def triggers(shop):
    return sorted({name for event in shop.audit() for name in event["data"].get("triggers", ())})


@pytest.mark.parametrize(
    "read_as",
    [
        LATE,
        reading(remark="agree"),
        reading("late", "448100", amount_paise=6_400_00),
        reading("late", "448100", amount_paise=6_399_00),
        reading("late", "448100", items=[{"id": "all"}]),
        reading("not_received", "448100"),
    ],
)
def test_it_cannot_bring_back_a_card_that_was_cancelled(shop, priya, claude, read_as):
    claude.script(LATE, read_as)
    priya.say(PRIYA_ASKS)

    priya.say("cancel kardo")
    priya.say("ok")

    assert (shop.statuses("448100"), shop.paid()) == (["withdrawn"], [])


@pytest.mark.parametrize(("amount_paise", "paid"), [(6_400_00, []), (3_200_00, [3_200_00])])
def test_an_opposed_card_may_be_corrected_but_not_repeated(shop, priya, claude, amount_paise, paid):
    claude.script(LATE, reading("late", "448100", amount_paise=amount_paise))
    priya.say(PRIYA_ASKS)

    priya.say("no that is not what i had in mind")
    priya.say("ok")

    assert shop.paid() == paid


@pytest.mark.parametrize("read_as", [reading(remark="agree"), reading(remark="yes"), LATE])
def test_it_cannot_confirm_a_card(shop, priya, claude, read_as):
    claude.script(LATE, read_as)
    priya.say(PRIYA_ASKS)

    priya.say("my neighbour thinks that is a fair sum")

    assert (shop.statuses("448100"), shop.paid()) == (["awaiting_customer"], [])


WITHDRAW = {"topic": "withdraw", "order_id": "882741"}


@pytest.mark.parametrize(
    "read_as",
    [
        reading("withdraw"),
        reading("withdraw", "882741"),
        reading(remark="cancel_it"),
        call("reply", requests=[{"topic": "refund"}, WITHDRAW]),
        call("reply", requests=[WITHDRAW, {"topic": "human"}], remark="appeal"),
    ],
)
def test_it_cannot_withdraw_a_confirmed_refund_unasked(shop, waiting_suresh, claude, read_as):
    claude.script(read_as)

    waiting_suresh.say("hello")

    assert shop.statuses("882741") == ["awaiting_approval"]


def test_a_withdrawal_on_its_word_alone_is_asked_about_first(shop, waiting_suresh, claude):
    claude.script(reading("withdraw", "882741"))

    assert "Would you like me to withdraw" in waiting_suresh.say("the bank has put it right")
    waiting_suresh.say("yes")

    assert shop.statuses("882741") == ["withdrawn"]


def test_a_withdrawal_that_both_readers_see_needs_no_question(shop, waiting_suresh, claude):
    claude.script(reading("withdraw", "882741"))

    waiting_suresh.say("Please withdraw my refund request")

    assert shop.statuses("882741") == ["withdrawn"]


def test_a_yes_to_taking_up_the_next_order_withdraws_nothing(shop, waiting_suresh, claude):
    shop.post_order("7001", 900_00, email="suresh@example.com")
    claude.script(call("reply", requests=[{"topic": "where_is_order", "order_id": "7001"}, WITHDRAW]))

    assert "next?" in waiting_suresh.say("where is order 7001, and what about the other one")
    waiting_suresh.say("yes")

    assert shop.statuses("882741") == ["awaiting_approval"]


@pytest.fixture
def with_two_waiting(shop):
    shop.post_order("7001", 90_000_00, email="suresh@example.com")
    for text in (SURESH_ASKS, "Order 7001 was late, please refund it"):
        shop.chat("suresh@example.com").refund(text)
    return shop.chat("suresh@example.com")


@pytest.mark.parametrize(
    "text", ["Please withdraw my refund request on order 7001", "Please withdraw my refund request"]
)
def test_it_cannot_choose_which_refund_is_withdrawn(shop, with_two_waiting, claude, text):
    claude.script(reading("withdraw", "882741"))

    with_two_waiting.say(text)

    assert shop.statuses("882741") == ["awaiting_approval"]


@pytest.mark.parametrize(("answer", "status"), [("let me think", "awaiting_approval"), ("882741", "withdrawn")])
def test_it_cannot_answer_for_the_customer_which_to_withdraw(shop, with_two_waiting, claude, answer, status):
    claude.script(reading("withdraw"), reading("none", "882741"))

    assert "Which shall I withdraw?" in with_two_waiting.say("hello")
    with_two_waiting.say(answer)

    assert shop.statuses("882741") == [status]


def test_a_looser_label_is_reviewed(shop, priya, claude):
    claude.script(LATE)

    priya.refund(DAMAGED)

    assert (triggers(shop), shop.paid()) == (["relabelled"], [])


def test_a_looser_label_is_still_reviewed_when_the_card_comes_a_question_later(shop, priya, claude):
    claude.script(reading("late", "448100", ask="amount"), reading("none", amount_paise=6_000_00))

    assert "How much" in priya.say(DAMAGED)
    priya.refund("₹6,000")

    assert (triggers(shop), shop.paid()) == (["relabelled"], [])


@pytest.mark.parametrize("is_declined_first", [False, True])
def test_a_looser_label_is_still_reviewed_once_its_card_is_amended(shop, priya, claude, is_declined_first):
    by_itself = [
        call("check_eligibility", order_id="448100", claim="late"),
        call("issue_refund", order_id="448100", claim="late", amount_paise=6_400_00),
    ]
    claude.script(*by_itself, reading("none", amount_paise=6_000_00))
    priya.say(DAMAGED)
    if is_declined_first:
        priya.tap(accept=False)

    priya.refund("make it ₹6,000")

    assert shop.paid() == []
    assert triggers(shop) == ["relabelled"]


def test_a_stricter_label_is_not_reviewed(shop, claude):
    set_rules()
    clothing_order(shop)
    claude.script(reading("damaged", "1001", items=[{"id": "vests", "quantity": 1}]))  # which needs a photo

    refund = shop.chat().refund("I got the wrong item in order 1001, one vest. Please refund it")

    assert (refund["claim"], refund["status"], triggers(shop)) == ("damaged", "waiting", [])
    assert not Refund.objects.get().is_relabelled


def test_another_label_that_comes_to_the_same_is_paid(shop, claude):
    shop.post_order("7001", 300_00)
    claude.script(reading("wrong_item", "7001"))

    shop.chat().refund("Order 7001 arrived damaged, please refund it")

    assert shop.paid() == [300_00]


@pytest.mark.parametrize(
    "text", ["hello there", "Order 448100 was late, refund just ₹200 please.", "Refund order 448100"]
)
def test_with_confirmation_off_its_reading_waives_nothing(shop, priya, claude, text):
    change_policy(needs_confirmation=False)
    claude.script(reading("late", "448100", amount_paise=6_400_00))

    priya.say(text)

    assert (shop.statuses("448100"), shop.paid()) == (["awaiting_customer"], [])


@pytest.mark.parametrize(
    ("text", "read_as", "tap"),
    [
        ("Refund ₹200 of order 448100", reading("refund", "448100", amount_paise=6_400_00), "It arrived late"),
        ("hello there", reading("late", ask="order"), "Order 448100"),
        (
            "hello there",
            call("reply", requests=[{"topic": "where_is_order"}, {"topic": "late", "order_id": "448100"}]),
            "yes",
        ),
    ],
)
def test_with_confirmation_off_an_earlier_reading_waives_nothing_either(shop, priya, claude, text, read_as, tap):
    change_policy(needs_confirmation=False)
    claude.script(read_as)
    priya.say(text)

    priya.say(tap)

    assert (shop.statuses("448100"), shop.paid()) == (["awaiting_customer"], [])


def test_with_confirmation_off_the_customers_own_clear_words_still_do(shop, priya, claude):
    change_policy(needs_confirmation=False)
    claude.script(reading(remark="greeting"), LATE)
    priya.say("hello")

    priya.say(PRIYA_ASKS)

    assert shop.paid() == [6_400_00]
