import pytest

from agent import tools
from agent.models import Session, Turn
from agent.planners import meter
from agent.planners.scratchpad import LONGEST_NOTE, MOST_NOTES
from agent.tools import failure
from agent.turn import turns
from tenants.models import TrafficClass
from tests.agent.planners.support import reading
from tests.conftest import PRIYA_ASKS, SURESH_ASKS
from tests.fakes.gateway import Killed
from tests.fakes.messages_api import call
from tests.helpers import change_policy, open_cases, trace
from tests.people import expect


@pytest.fixture
def break_tool(monkeypatch):
    def break_tool(broken):
        working = tools.call
        error = failure("unavailable", "The records could not be reached.")
        monkeypatch.setattr(tools, "call", lambda b, name, args: error if name == broken else working(b, name, args))

    return break_tool


def test_a_new_customer_is_refunded_in_their_own_words_by_the_built_in_planner(shop):
    shop.post_order("ORD/2026/88", 12_999_00)
    shop.post_order("ORD/2026/91", 450_00)

    shop.chat().refund("hey, ORD/2026/88 took forever to get here. can i have 1.5k back?")

    assert shop.paid("ORD/2026/88") == [1_500_00]


def test_messages_that_arrive_meanwhile_get_one_reply(priya, broker, clock):
    broker.deliveries = 0
    for text in ("hello", "I need some help", PRIYA_ASKS):
        expect(priya.send(text), 202)
    turns.answer(Turn.objects.last().pk)  # a stray message for a turn whose time has not come
    assert (priya.read()["busy"], priya.replies) == (True, [])

    broker.deliveries = 1
    clock.wait(seconds=5)

    assert (len(priya.replies), priya.proposal["order_id"], priya.read()["busy"]) == (1, "448100", False)
    assert [turn.outcome for turn in Turn.objects.all()] == ["folded", "folded", "refund"]


def test_a_resend_is_the_same_message(priya):
    ids = [expect(priya.send(PRIYA_ASKS, client_id="abc"), 202)["id"] for _ in range(2)]

    assert ids[0] == ids[1]
    assert len(priya.read()["messages"]) == 2


def test_a_worker_dies_between_a_tool_call_and_its_result_and_the_customer_writes_again(
    shop, suresh, claude, clock, monkeypatch
):
    subject = {"order_id": "882741", "reason": "duplicate"}
    check = call("check_eligibility", **subject)
    claude.script(check, check, check, call("issue_refund", **subject, amount_paise=2_400_00))

    def die(*args):
        raise Killed

    with monkeypatch.context() as dying:
        dying.setattr("agent.turn.outcomes.after_step", die)
        with pytest.raises(Killed):
            suresh.say(SURESH_ASKS)
    suresh.send("hello")
    clock.wait(seconds=turns.LEASE.seconds + 1)

    assert (len(suresh.replies), shop.statuses("882741")) == (1, ["awaiting_customer"])


@pytest.mark.parametrize("lost_before", ["issue_refund", "check_eligibility"])
def test_a_worker_that_has_lost_its_lease_can_neither_refund_nor_speak(shop, priya, monkeypatch, lost_before):
    change_policy(needs_confirmation=False)
    working = tools.call

    def taken_over(binding, name, args):
        if name == lost_before:
            with tools.acting_for(binding):
                Turn.objects.update(lease="another worker's")
        return working(binding, name, args)

    monkeypatch.setattr(tools, "call", taken_over)
    priya.send(PRIYA_ASKS)

    assert (shop.refunds(), priya.replies, priya.read()["busy"]) == ([], [], True)


def test_a_turn_that_keeps_crashing_goes_to_a_person(priya, clock, monkeypatch):
    monkeypatch.setattr("agent.turn.routing.route", lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        priya.say(PRIYA_ASKS)
    for _ in range(turns.MAX_ATTEMPTS - 1):
        with pytest.raises(ZeroDivisionError):
            clock.wait(seconds=5)
    clock.wait(seconds=5)

    [case] = open_cases("handoff")
    assert (len(priya.replies), priya.read()["busy"]) == (1, False)
    assert case.pk in priya.last_reply


def test_a_stop_rule_gives_one_visible_message_with_a_next_step_and_staff_the_whole_report(priya, claude):
    claude.script(*[call("get_refund_status", order_id="448100")] * 3)

    priya.say(PRIYA_ASKS)

    [case], [reply] = open_cases("handoff"), priya.replies
    report = case.details["give_up"]
    assert (report["rule"], report["iterations"]) == ("repeated_observation", 3)
    assert 'get_refund_status({"order_id": "448100"}), 3 times' in report["tried"]
    assert ("going round in circles" in reply, case.pk in reply, priya.read()["busy"]) == (True, True, False)


def test_the_time_rule_counts_a_slow_model(priya, claude, clock):
    def slowly(request):
        clock.skip(seconds=meter.MAX_SECONDS)
        return call("get_refund_status", order_id="448100")

    claude.script(slowly)

    assert "taking too long" in priya.say(PRIYA_ASKS)


def test_errors_that_the_contract_allows_do_not_stop_the_turn(priya, claude):
    guesses = [call("check_eligibility", order_id=order_id, reason="delay") for order_id in "123"]
    claude.script(*guesses, reading("late", "448100"))

    assert "Shall I go ahead?" in priya.say(PRIYA_ASKS)


@pytest.mark.parametrize("required", ["find_customer_by_email", "list_orders", "get_refund_policy"])
def test_a_failed_required_read_is_never_taken_for_an_empty_one(shop, suresh, break_tool, required):
    break_tool(required)

    assert "couldn't read the records" in suresh.say(SURESH_ASKS)
    assert (shop.refunds(), len(open_cases("handoff"))) == ([], 1)


def test_a_failed_retrieval_does_not_hold_up_a_refund(suresh, break_tool):
    break_tool("retrieve_refund_policy_chunks")

    assert "Shall I go ahead?" in suresh.say(SURESH_ASKS)
    assert "retrieve_refund_policy_chunks failed" in trace(suresh)[1]["check"]


def test_a_customer_in_a_region_with_no_policy_gets_a_person(shop):
    shop.post_order("771200", 100_00, customer={"email": "meera@example.com", "region": "EU"})

    assert "case number" in shop.chat().say("Refund order 771200, it was late")
    assert shop.refunds() == []


def test_limits_belong_to_one_attempt_so_a_chat_can_go_on_without_end(shop, priya):
    for rupees in range(1, 7):
        priya.refund(f"Refund ₹{rupees} of order 448100, it was late")

    assert shop.paid() == [100, 200, 300, 400, 500, 600]


def test_the_scratchpad_is_stored_bounded_and_shown_to_the_next_turn(priya, claude):
    TrafficClass.objects.update(max_model_calls=8, max_input_tokens=80_000, max_output_tokens=4_000, max_cost_paise=999)
    guesses = [call("check_eligibility", order_id=f"{n}" * 100, reason="delay") for n in range(6)]
    claude.script(*guesses, *[reading("late", "448100")] * 2)

    priya.say(PRIYA_ASKS)
    stored = Session.objects.get().scratchpad
    priya.say("hello")

    assert set(stored) == {"goal", "last_tool_result", "open_questions", "rejected_paths", "next_action"}
    assert stored["goal"] == "refund, order 448100, claim late"
    assert len(stored["rejected_paths"]) == MOST_NOTES
    assert max(map(len, stored["rejected_paths"])) <= LONGEST_NOTE
    assert "5" * 100 in claude.requests[-1]["messages"][0]["content"]
