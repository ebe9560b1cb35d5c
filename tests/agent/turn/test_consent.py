"""Money moves, or stops, on the customer's own word: not a model's, and not a guess."""

import pytest

from agent.models import Turn
from agent.turn import turns
from tenants.jobs import leases
from tests.conftest import PRIYA_ASKS
from tests.fakes.messages_api import call
from tests.helpers import change_policy


def propose_as(claude, order_id, reason, amount_paise):
    subject = {"order_id": order_id, "reason": reason}
    claude.script(call("check_eligibility", **subject), call("issue_refund", **subject, amount_paise=amount_paise))


def test_a_relabelled_courtesy_cannot_get_round_the_cap(shop, claude):
    shop.post_order("7001", 5_000_00)
    propose_as(claude, "7001", "delay", 400_00)
    shop.chat().refund("I changed my mind about order 7001. Please refund ₹400 as a goodwill gesture.")
    assert (shop.statuses("7001"), shop.paid()) == (["awaiting_approval"], [])


def test_a_relabelled_duplicate_is_reviewed_since_it_would_leave_the_evidence_unused(shop, suresh, claude):
    propose_as(claude, "882741", "delay", 2_400_00)
    suresh.refund("I was charged twice for order 882741. Please refund ₹2,400.")
    assert (shop.statuses("882741"), shop.paid()) == (["awaiting_approval"], [])


@pytest.mark.parametrize("text", ["Order 448100 was late, refund just ₹200 please.", "hello there"])
def test_with_confirmation_off_what_the_customer_did_not_ask_for_is_only_proposed(shop, priya, claude, text):
    change_policy(needs_confirmation=False)
    propose_as(claude, "448100", "delay", 6_400_00)
    priya.say(text)
    assert (shop.statuses("448100"), shop.paid()) == (["awaiting_customer"], [])


def test_an_ok_sent_while_the_agent_was_still_thinking_confirms_nothing(shop, priya, monkeypatch):
    finish = turns._finish

    def yes_arrives_first(*args):
        monkeypatch.setattr(turns, "_finish", finish)
        priya.send("ok")
        finish(*args)

    monkeypatch.setattr(turns, "_finish", yes_arrives_first)
    priya.send(PRIYA_ASKS)
    assert shop.paid() == []


@pytest.mark.parametrize(
    "text", ["what about 882741?", "keep 882741", "don't withdraw 882741", "leave 882741 as it is", "no, keep 882741"]
)
def test_naming_the_order_is_no_yes_to_withdrawing_it(shop, waiting_suresh, text):
    assert "withdraw" in waiting_suresh.say("I changed my mind")
    waiting_suresh.say(text)
    assert shop.statuses("882741") == ["awaiting_approval"]


@pytest.mark.parametrize(
    "text",
    [
        "don't withdraw 882741",
        "Please do not cancel my refund",
        "Can I withdraw it later?",
        "why was my refund cancelled?",
    ],
)
def test_mentioning_withdrawal_withdraws_nothing(shop, waiting_suresh, text):
    waiting_suresh.say(text)
    assert shop.statuses("882741") == ["awaiting_approval"]


def test_a_yes_to_a_replaced_proposal_is_told_what_was_paid(shop, priya):
    priya.say(PRIYA_ASKS)
    shop.chat("priya@example.com").refund(PRIYA_ASKS)
    assert shop.paid() == [6_400_00]
    assert "We have refunded ₹6,400" in priya.say("yes")


def test_a_yes_that_is_retried_after_its_proposal_was_replaced_is_still_answered(shop, priya, broker, clock):
    priya.say(PRIYA_ASKS)
    broker.deliveries = 0
    priya.send("yes")
    leases.claim(Turn, Turn.objects.last().pk, duration=turns.LEASE)  # by a worker that then dies
    broker.deliveries = 1
    shop.chat("priya@example.com").say(PRIYA_ASKS)

    clock.wait(minutes=2)

    assert priya.read()["messages"][-1]["role"] == "agent"
    assert (shop.statuses("448100").count("withdrawn"), shop.paid()) == (1, [])
