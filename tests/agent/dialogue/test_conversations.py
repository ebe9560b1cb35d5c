"""Conversations that go on. The customer never repeats themselves, never loops, and can always reach a person."""

import pytest

from tests.agent.chat.support import buttons, case_of, payouts, talk
from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS
from tests.people import expect

A, B, C = ("A-17", 1_200_00), ("B-22", 900_00), ("C-31", 300_00)


@pytest.mark.parametrize(
    ("said", "paid"),
    [
        ("refund A-17, it was late | yes | and B-22 too | yes", [A, B]),
        ("refund A-17 and B-22, both came late | yes | yes | yes", [A, B]),
        ("refund A-17 and B-22 | late | yes | no | yes", [A]),
        ("refund 500 on A-17 and 300 on B-22, both late | yes | yes | yes", [("A-17", 500_00), ("B-22", 300_00)]),
        ("refund all my orders they were late | no | yes | yes | yes | yes", [B, C]),
        ("I want a refund | the second one | it was late | sorry I meant A-17 | yes | yes", [A]),
        ("refund A-17 late | don't refund A-17, refund B-22 instead | yes", [B]),
        ("it came late | B-22 | only 200 | actually make it 300 | yes", [("B-22", 300_00)]),
        ("B-22 came late | half | 450 | yes | refund the rest | yes", [("B-22", 450_00), ("B-22", 450_00)]),
        ("B-22 came late | no | actually yes please refund it | yes", [B]),
        ("B-22 came late | I changed my mind | yes | yes", []),
        ("B-22 came late | I changed my mind | ok", []),
        ("B-22 came late | how long will it take to get the money? | ok go ahead", [B]),
        ("B-22 came late | yes | I want another refund | A-17 | same | yes", [B, A]),
        ("it came late | the ₹900 one | yes", [B]),
        ("it came late | the one from 2nd June | yes", [C]),
        ("C-31 | yes | it was late | yes", [C]),
        ("where is my refund? | yes | my last order | delayed | yes", [A]),
        ("where is my refund? | no | yes", []),
    ],
)
def test_the_ledger_ends_as_the_customer_meant(shop, meera, said, paid):
    talk(meera, *said.split(" | "))

    assert payouts(shop) == paid, meera.replies
    assert "awaiting_customer" not in shop.statuses(None), meera.replies
    assert not any("didn't follow" in reply or "case number" in reply for reply in meera.replies), meera.replies


def test_a_refund_can_be_had_by_taps_alone(shop, meera):
    meera.say("hi")
    meera.say(buttons(meera)[0]["text"])
    orders = buttons(meera)
    assert orders[1]["label"] == "Order B-22, ₹900, placed on 5 June 2026"
    assert f"2. {orders[1]['label']}" in meera.last_reply
    meera.say(orders[1]["text"])
    meera.say(buttons(meera)[0]["text"])
    meera.tap()

    assert payouts(shop) == [B]


def test_the_next_order_is_offered_once_after_a_tap(shop, meera):
    meera.say("A-17 and B-22 both came late, please refund")
    meera.tap()
    meera.tap()

    assert sum("You also mentioned order B-22" in reply for reply in meera.replies) == 1
    meera.refund("yes")
    assert payouts(shop) == [A, B]


def test_thanks_is_no_yes_but_nobody_leaves_thinking_it_was(shop, priya):
    assert "waiting for you to confirm" in talk(priya, PRIYA_ASKS, "ok thanks")
    assert shop.paid() == []

    assert "You're welcome" in talk(priya, "yes", "ok thanks")
    assert "too late to withdraw" in priya.say("cancel it")
    assert shop.paid() == [6_400_00]


def test_a_refund_under_review_can_be_asked_after_and_cancelled(shop, waiting_suresh, lead):
    assert "still under review" in waiting_suresh.say("how long will this take?")
    assert "still under review" in shop.chat("suresh@example.com").say("I want a refund")
    waiting_suresh.say("no")
    assert shop.statuses("882741") == ["awaiting_approval"]

    assert "withdrawn" in waiting_suresh.say("cancel it")
    assert (shop.statuses("882741"), lead.approvals()) == (["withdrawn"], [])


def test_a_new_amount_replaces_the_one_under_review_only_on_a_yes(shop, waiting_suresh):
    assert "start a new request for ₹2,400" in waiting_suresh.say("make it 2400 instead")
    assert shop.statuses("882741") == ["awaiting_approval"]

    talk(waiting_suresh, "yes", "yes")
    assert (shop.statuses("882741"), shop.paid()) == (["withdrawn", "processed"], [2_400_00])


def test_with_two_in_progress_the_customer_picks_which_to_withdraw(shop, meera):
    talk(meera, "refund A-17, I was charged twice", "yes", "refund B-22, I was charged twice", "yes")
    assert "more than one" in meera.say("cancel my refund request")

    meera.say(buttons(meera)[0]["text"])
    assert shop.statuses(None) == ["withdrawn", "awaiting_approval"]


def test_a_card_shows_what_a_reviewer_made_of_the_amount(waiting_suresh, lead):
    expect(lead.edit(49_999_00), 200)

    card = waiting_suresh.proposal
    assert (card["amount_paise"], card["current_amount_paise"], card["status"]) == (4_27_000_00, 49_999_00, "processed")


def test_arguing_with_a_refusal_leads_to_a_person(shop, karthik):
    refusal = karthik.say(KARTHIK_ASKS)
    assert karthik.say("why?").endswith(refusal)
    assert "Would you like a person" in karthik.say("but it came late, please refund it")
    karthik.say("yes")

    case = case_of(karthik)
    assert "appeals a decision (order 339182)" in case.summary
    assert shop.statuses("339182") == ["denied"]
    assert f"I have added that to case {case.pk}" in karthik.say("any update on my case?")


def test_an_appeal_in_a_later_conversation_names_the_order(shop, karthik):
    karthik.say(KARTHIK_ASKS)
    later = shop.chat("karthik@example.com")
    later.say(buttons(karthik)[0]["text"])

    assert case_of(later).order_number == "339182"
    assert "appeals a decision (order 339182)" in case_of(later).summary


@pytest.mark.parametrize(
    "said",
    [
        "blah | asdf qwer | what's the weather",
        "I want a refund | 999999 | none of these | no",
        "refund B-22 | yes | hmm | not sure",
        "are you a bot? | yes",
    ],
)
def test_a_conversation_that_gets_nowhere_goes_to_a_person(shop, meera, said):
    reply = talk(meera, *said.split(" | "))

    assert case_of(meera).pk in reply
    assert shop.refunds() == []


def test_a_question_about_delivery_is_answered_from_the_records(priya):
    assert "order 448100 as “delivered”" in priya.say("where is my order?")


def test_money_that_has_not_arrived_leads_to_a_person(priya):
    priya.refund(PRIYA_ASKS)
    assert "Would you like a person" in talk(priya, "I haven't received the money", "still not received")

    priya.say("yes")
    assert case_of(priya).order_number == "448100"


def test_the_policy_as_a_whole_gets_its_main_rule(priya):
    for question in ["what is the policy?", "What's your refund policy", "aapki refund policy kya hai?"]:
        assert " 21 d" in priya.say(question)
    assert "Clause 4.2.1" in priya.say("What is your policy on double charges?")
