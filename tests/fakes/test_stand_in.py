"""The benchmarks and the chaos run rest on the stand-in model, so it must get on with the real prompt."""

import pytest

from agent.models import Turn
from tests.conftest import PRIYA_ASKS, SURESH_ASKS
from tests.fakes import stand_in
from tests.fakes.messages_api import call

pytestmark = pytest.mark.sqlite_only


@pytest.fixture(autouse=True)
def standing_in(claude):
    claude.respond_with(stand_in.reply)


def planners():
    return set(Turn.objects.values_list("planner", flat=True))


def test_it_refunds_in_one_call_and_sends_a_large_refund_to_review(shop, priya, suresh, claude):
    priya.refund(PRIYA_ASKS)
    suresh.refund(SURESH_ASKS)

    assert (shop.paid(), shop.statuses("882741")) == ([6_400_00], ["awaiting_approval"])
    assert (len(claude.requests), planners()) == (2, {"claude"})


def test_it_asks_for_what_is_missing_and_remembers_the_answers(shop):
    shop.post_order("A-17", 900_00)
    shop.post_order("A-18", 1_250_50)
    meera = shop.chat()

    assert meera.say("Hello").startswith("Hello")
    assert "Which order" in meera.say("I need my money back")
    assert "What went wrong" in meera.say("A-18, but only ₹1,000.50 of it")
    meera.refund("It was very late")

    assert shop.paid("A-18") == [1_000_50]
    assert planners() == {"claude"}


@pytest.mark.parametrize(
    ("question", "clause"),
    [("What is the refund window?", "4.1"), ("Do you allow partial refunds?", "4.5")],
)
def test_it_cites_the_clause_that_answers_a_question(priya, claude, question, clause):
    assert f"clause {clause}" in priya.say(question).lower()
    assert (len(claude.requests), planners()) == (1, {"claude"})


@pytest.mark.parametrize(("words", "is_shown"), [("That sounds really frustrating.", True), ("We shall see.", False)])
def test_it_answers_the_second_check(priya, claude, words, is_shown):
    claude.script(call("reply", requests=[], remark="help", words=words))

    assert (words in priya.say("I have a problem")) == is_shown
    assert len(claude.requests) == 2
