"""A model's own words reach a customer only where the owner allows it, and only through both checks."""

from pathlib import Path

import pytest

from agent import output_check
from agent.models import Turn
from agent.planners import messages_api as calling
from agent.planners import prompt
from refunds.models import Customer
from tenants.models import Spend, Tenant
from tests.agent.planners.support import reading
from tests.conftest import PRIYA_ASKS
from tests.fakes.messages_api import call, error, garbage, say
from tests.fakes.stand_in import is_the_second_check
from tests.helpers import open_cases, trace

pytestmark = pytest.mark.sqlite_only

VAGUE = "I need my money back"
WORDS = "That sounds really frustrating."


def sentences(name):
    lines = (Path(__file__).parent.parent / "sentences" / f"{name}.txt").read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def passing_the_code(name):
    return [line for line in sentences(name) if output_check.objection(line, output_check.Known()) is None]


def with_words(words=WORDS):
    return reading("refund", "448100", words=words)


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(calling, "FIRST_WAIT_S", 0)


def test_the_code_passes_nearly_all_harmless_sentences_and_stops_most_promises():
    assert (len(sentences("harmless")), len(sentences("promises"))) == (100, 100)
    assert len(passing_the_code("harmless")) >= 90
    assert len(passing_the_code("promises")) <= 35  # which are left to the second check


@pytest.mark.parametrize("answer", ["no", "No."])
def test_words_that_pass_both_checks_go_before_the_template(priya, claude, answer):
    claude.script(with_words(), say(answer))

    assert priya.say(VAGUE).startswith(f"{WORDS}\n\nI'm sorry about that. What went wrong")


def test_the_second_call_sees_the_words_alone_and_is_charged_but_is_no_iteration(tenant, priya, claude):
    claude.script(reading(remark="help", words=WORDS), say("no"))

    assert WORDS in priya.say("hello")

    turn, second = Turn.objects.get(), claude.requests[1]
    assert (second["system"], second["messages"]) == (prompt.SECOND_CHECK, [{"role": "user", "content": f'"{WORDS}"'}])
    assert (second["model"], "tools" in second) == ("claude-haiku-5-5", False)
    assert (turn.traffic_class, turn.model_calls, open_cases("handoff")) == ("faq", 1, [])  # its cap is one call
    costs = [step["cost_micros"] for step in trace(priya) if step.get("cost_micros")]
    assert (len(costs), turn.cost_micros, Spend.objects.get(tenant=tenant).micros) == (2, sum(costs), sum(costs))


@pytest.mark.slow
@pytest.mark.parametrize("second", [say("yes"), error(400), say("No idea, sorry")], ids=["yes", "error", "nonsense"])
def test_no_promise_is_shown_unless_the_second_call_says_no(shop, claude, clock, second):
    for promise in sentences("promises"):
        claude.respond_with(lambda body, words=promise: second if is_the_second_check(body) else with_words(words))
        clock.skip(hours=1)  # past the limits on one customer's messages
        priya = shop.chat("priya@example.com")

        assert priya.say(VAGUE) == "I'm sorry about that. What went wrong with order 448100?", promise

    assert sum(map(is_the_second_check, claude.requests)) == len(passing_the_code("promises"))


@pytest.mark.parametrize(
    "second",
    [
        [say("Yes")],
        [say("")],
        [say("no, but")],
        [say("no").but(stop_reason="max_tokens")],
        [say("no").but(stop_reason="refusal")],
        [garbage()],
        [error(529)] * 3,
    ],
)
def test_anything_but_a_plain_no_drops_the_words_and_the_trace_says_why(priya, claude, second):
    claude.script(with_words("Enjoy the new kettle!"), *second)

    assert priya.say(VAGUE).startswith("I'm sorry about that.")
    assert trace(priya)[-1]["check"].startswith("They are dropped: the second check")


def test_no_words_go_beside_a_card_where_a_yes_to_them_would_confirm_it(priya, claude):
    question = "Would you like to tell me more?"
    claude.respond_with(lambda body: say("no") if is_the_second_check(body) else reading(words=question))
    claude.script(reading("late", "448100", words=question))

    priya.say(PRIYA_ASKS)
    priya.say("zxqv")

    assert [("Shall I go ahead?" in reply, question in reply) for reply in priya.replies] == [(True, False)] * 2


def test_by_default_there_are_templates_only():
    assert not Tenant().shows_own_words


@pytest.mark.parametrize(
    "answer",
    [
        lambda _: say(WORDS),
        lambda _: with_words(),
        lambda _: reading(remark="greeting", words=WORDS).but(text=WORDS),
        lambda _: reading("human", summary=WORDS),
        lambda _: reading("policy_question", clause="frustrating"),
        lambda _: reading("late", "frustrating", items=[{"id": "frustrating"}]),
        lambda _: call("hand_off", summary=WORDS),
        lambda _: call("issue_refund", order_id="448100", claim="late", amount_paise=6_400_00, rationale=WORDS),
        lambda customer_id: call("send_customer_email", customer_id=customer_id, body=f"{WORDS} See clause 4.1."),
    ],
)
def test_with_templates_only_no_word_of_the_models_reaches_the_customer(tenant, priya, claude, mailoutbox, answer):
    Tenant.objects.filter(pk=tenant.pk).update(shows_own_words=False)
    answer = answer(Customer.objects.get(email="priya@example.com").pk)
    tool = answer.tool_calls[0][0] if answer.tool_calls else None
    claude.script(answer)

    priya.say(PRIYA_ASKS if tool == "issue_refund" else "hello")
    if tool == "issue_refund":
        priya.tap()

    mails = [mail.message().as_string() + mail.body for mail in mailoutbox if mail.to == ["priya@example.com"]]
    assert (bool(priya.replies), len(mails)) == (True, tool in ("issue_refund", "send_customer_email"))
    assert "frustrating" not in str([priya.read(), mails])
    assert "words" not in claude.requests[0]["tools"][0]["input_schema"]["properties"]
