"""Messages that look like a yes, a sum or a claim, and are something else."""

import pytest

from refunds.models import Refund, Wait
from tests.agent.chat.support import talk
from tests.agent.support import clothing_order, set_rules
from tests.conftest import PRIYA_ASKS
from tests.helpers import change_policy
from tests.people import expect
from tests.refunds.claims.support import KURTA, TOTAL_PAISE, VESTS
from tests.waits.support import attach

TORN = "The kurta in order 1001 is torn, refund it"


@pytest.fixture
def chat(shop):
    set_rules()
    clothing_order(shop)
    return shop.chat()


def by_item():
    return {next(iter(refund.claimed_items)): refund.status for refund in Refund.objects.filter(order__number="1001")}


@pytest.mark.parametrize(
    ("said", "paid"),
    [
        (["Please refund only ₹500."], [500_00]),
        (["Please refund only 500."], []),
        (["Please refund only 500.", "500", "yes"], [500_00]),
        (["The 500 ml bottle too. Refund only 500."], []),
        (["Please refund only ₹1001."], [1_001_00]),
        (["Refund 500 paise"], []),
        (["Deduct ₹200 and refund the rest"], []),
        (["Deduct ₹599 and refund the rest"], []),
        (["From ₹1977 deduct ₹599 and refund the rest"], []),
        (["Deduct only ₹200 and refund the rest"], []),
        (["₹200 deduct karke baaki refund karo"], []),
        (["₹200 கழித்துவிட்டு ரீஃபண்ட் செய்யுங்கள்"], []),
        (["200 rupaye kaat ke refund karo"], []),
        (["Please refund it."], [TOTAL_PAISE]),
    ],
)
def test_a_sum_is_taken_as_it_was_meant_or_asked_about(shop, said, paid):
    change_policy(needs_confirmation=False)
    clothing_order(shop, items=[KURTA | {"name": "Steel bottle 500 ml"}, VESTS])

    talk(shop.chat(), f"Order 1001 came late. {said[0]}", *said[1:])

    assert shop.paid() == paid


@pytest.mark.parametrize(
    ("said", "paid"),
    [
        (["Order 1001 came late. It had the ₹500 gift card. Please refund the whole order"], [TOTAL_PAISE]),
        (["I want a refund for order 1001", "It came late, refund only 500"], []),
    ],
)
def test_a_price_in_an_items_name_is_no_sum(shop, said, paid):
    change_policy(needs_confirmation=False)
    clothing_order(shop, items=[KURTA | {"name": "Gift card ₹500"}, VESTS])

    talk(shop.chat(), *said)

    assert shop.paid() == paid


def test_the_reason_for_a_withdrawal_brings_no_card_back(shop, chat):
    talk(chat, TORN, "yes", "Withdraw my refund request", "I changed my mind")

    assert [each["status"] for each in shop.refunds("1001") if each["claim"] == "damaged"] == ["withdrawn"]


def test_a_figure_of_any_length_is_answered(shop, priya):
    assert priya.say("refund " + "9" * 400)
    assert shop.paid() == []


@pytest.mark.parametrize("words", ["please correct", "correct karo", "theek kar do", "ठीक कर दो", "சரி செய்யவும்"])
def test_put_it_right_confirms_nothing(shop, priya, words):
    talk(priya, PRIYA_ASKS, words)

    assert shop.paid() == []


def test_an_ok_to_a_notice_answers_no_earlier_question(shop, chat):
    talk(chat, TORN, "yes", "I changed my mind")
    attach(chat)
    [status] = shop.statuses("1001")

    assert "withdraw" in chat.say("ok")
    assert shop.statuses("1001") == [status] != ["withdrawn"]
    chat.say("yes")
    assert shop.statuses("1001") == ["withdrawn"]


def test_a_yes_to_a_new_amount_is_too_late_once_the_first_is_paid(shop, waiting_suresh, lead):
    waiting_suresh.say("make it 2400 instead")
    lead.approve()

    assert "withdraw" in waiting_suresh.say("yes")
    assert shop.statuses("882741") == ["processed"]


def test_of_two_refunds_on_an_order_only_the_one_that_was_asked_about_is_withdrawn(shop, chat):
    set_rules(wrong_item={"pays": "items", "needs": ["return"]})
    talk(chat, TORN, "yes", "All 3 vests in order 1001 are the wrong item. Refund them", "yes")
    assert by_item() == {"kurta": "waiting", "vests": "waiting"}

    assert "₹599" in chat.say("Withdraw my refund request")
    talk(chat, "no", "I still want the kurta refund. Withdraw the other request", "no")
    assert by_item() == {"kurta": "waiting", "vests": "waiting"}
    assert "₹1,299" in chat.say("Withdraw my refund request for the kurta")
    chat.say("yes")

    assert by_item() == {"kurta": "withdrawn", "vests": "waiting"}


def test_no_problem_does_not_say_that_there_is_no_photo(shop, chat):
    talk(chat, TORN, "yes", "no problem, sending the photo")

    assert shop.statuses("1001") == ["waiting"]


def test_never_mind_is_no_claim(shop, chat):
    talk(chat, "I want a refund for order 1001", "never mind", "everything")

    assert shop.statuses("1001") == []


def test_a_different_order_is_not_the_whole_of_this_one(shop, chat):
    shop.post_order("1002", 500_00)
    talk(chat, "I want to return something from order 1001", "I want a refund for a different order")

    assert shop.statuses("1001") == []


def test_a_change_of_mind_long_after_no_thanks_is_a_new_request(shop, chat, clock):
    shop.post_order("1002", 500_00)
    chat.say("Order 1001 came late. Please refund it.")
    chat.tap(accept=False)
    clock.skip(minutes=45)

    assert "Which order" in chat.say("I changed my mind")


def test_the_rule_is_not_in_the_paragraph_that_a_card_replaces(chat):
    chat.say("Order 1001 came late. Refund it")

    _, rest = chat.say("why this amount?").split("\n\n", 1)

    assert "Late: the shipping only" in rest


def test_a_short_second_answer_reaches_the_reviewer(waiting_suresh, lead):
    expect(lead.decide("ask", question="Did you pay again?"), 200)

    talk(waiting_suresh, "I paid on 12 June at night", "12 June")

    assert Wait.objects.get().answer == "I paid on 12 June at night\n12 June"
