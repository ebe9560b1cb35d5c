"""The benchmarks and the chaos run rest on the stand-in model, so it must get on with the real prompt."""

import pytest

from agent.models import Turn
from tests.conftest import PRIYA_ASKS, SURESH_ASKS
from tests.fakes import stand_in

pytestmark = pytest.mark.sqlite_only


@pytest.fixture(autouse=True)
def standing_in(claude):
    claude.respond_with(stand_in.reply)


def planners():
    return set(Turn.objects.values_list("planner", flat=True))


def test_it_refunds_in_two_calls_and_sends_a_large_refund_to_review(shop, priya, suresh, claude):
    priya.refund(PRIYA_ASKS)
    suresh.refund(SURESH_ASKS)

    assert (shop.paid(), shop.statuses("882741")) == ([6_400_00], ["awaiting_approval"])
    assert (len(claude.requests), planners()) == (4, {"claude"})


def test_it_asks_for_what_is_missing_and_remembers_the_answers(shop):
    shop.post_order("A-17", 900_00)
    shop.post_order("A-18", 1_250_50)
    meera = shop.chat()

    assert meera.say("Hello") == "Hello! How can I help you today?"
    assert meera.say("I want a refund") == "Which order do you mean?"
    assert "what went wrong" in meera.say("A-18, but only ₹1,000.50 of it")
    meera.refund("It came late")

    assert shop.paid("A-18") == [1_000_50]
    assert planners() == {"claude", "built-in"}  # which asks the one question that has buttons


@pytest.mark.parametrize(
    ("question", "clause"),
    [("What is the refund window?", "4.1"), ("Do you allow partial refunds?", "4.5")],
)
def test_its_answer_about_policy_passes_the_output_check(priya, claude, question, clause):
    assert priya.say(question).startswith(f"Clause {clause}: ")
    assert (len(claude.requests), planners()) == (1, {"claude"})
