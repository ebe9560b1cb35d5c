"""A person takes over, replies in the same chat, and hands back."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agent.models import Session, Turn
from agent.planners import BuiltIn, Plan
from agent.turn import turns
from tenants import cases
from tenants.jobs.leases import LeaseLost
from tenants.models import WorkItem
from tests.agent.chat.support import case_of
from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS
from tests.people import expect

INBOX = "/console/nimbuspay/inbox/"
SOMETHING_ELSE = "I have another question"  # the button that brings the agent back while a person is awaited


class Desk:
    def __init__(self, staff, chat):
        self.http, self.url = staff.http, f"{INBOX}{case_of(chat).pk}/"

    def page(self):
        return self.http.get(self.url).text

    def do(self, action, **form):
        return self.http.post(f"{self.url}{action}/", form)


@pytest.fixture
def desk(shop, priya):
    priya.say("I want to talk to a person")
    return Desk(shop.staff("support"), priya)


def roles(chat):
    return [message["role"] for message in chat.read()["messages"]]


def test_an_appeal_lands_with_its_order_and_the_conversation(shop, karthik):
    support = shop.staff("support")
    assert "Nobody is waiting" in support.http.get(INBOX).text
    karthik.say(KARTHIK_ASKS)
    karthik.say("appeal <b>now</b>")

    assert "appeals a decision (order 339182)" in support.http.get(INBOX).text
    page = Desk(support, karthik).page()
    for words in ["25 days ago", "Declined by policy", "karthik@example.com", "&lt;b&gt;now"]:
        assert words in page


def test_a_give_up_lands_with_its_whole_report(shop, priya, broker):
    class Dawdler(BuiltIn):
        def plan(self, situation):
            return Plan("Let me think.")

    broker.deliveries = 0
    priya.send(PRIYA_ASKS)
    turns.answer(Turn.objects.get().pk, planner=Dawdler())

    page = Desk(shop.staff("support"), priya).page()
    for words in ["The agent gave up", "after 8 steps", "list_orders", "answer the customer by hand"]:
        assert words in page


def test_the_agent_is_silent_from_takeover_until_the_hand_back(shop, priya, desk):
    desk.do("take-over")
    priya.send(PRIYA_ASKS)
    assert "Needs a reply" in desk.http.get(INBOX).text
    for _ in range(2):
        desk.do("reply", text="Hello, this is Anu.", client_id="once")

    chat = priya.read()
    assert (chat["with_person"], chat["busy"]) == (True, False)
    assert roles(priya) == ["customer", "agent", "customer", "staff"]
    assert "support@" not in str(chat)
    assert shop.refunds() == []

    desk.do("close")
    assert "back with the automated assistant" in priya.last_reply
    assert "Shall I go ahead?" in priya.say(PRIYA_ASKS)
    actions = [event["action"] for event in shop.audit() if event["action"].startswith("case.")]
    assert actions == ["case.opened", "case.taken_over", "case.answered", "case.closed"]
    assert "Anu" not in str(shop.audit())


@pytest.mark.parametrize("moment", ["issue_refund", "reply", "fold"])
def test_a_person_takes_over_while_a_reply_is_being_generated(shop, priya, desk, broker, clock, moment):
    class Overtaken(BuiltIn):
        def plan(self, situation):
            plan = super().plan(situation)
            if plan.reply or plan.calls[0].tool == "issue_refund":
                if moment == "fold":
                    priya.send("hello?")
                desk.do("take-over")
            return plan

    priya.say(SOMETHING_ELSE)
    broker.deliveries = 0
    priya.send(PRIYA_ASKS if moment == "issue_refund" else "I need my money back")
    with pytest.raises(LeaseLost):
        turns.answer(Turn.objects.filter(finished_at=None).first().pk, planner=Overtaken())
    broker.deliveries = 1
    clock.wait(minutes=5)

    assert roles(priya)[4:] == ["customer"] * (2 if moment == "fold" else 1)
    assert (priya.read()["busy"], shop.refunds()) == (False, [])


def test_the_ledger_still_speaks_and_a_card_still_works(shop, priya, desk):
    priya.say(SOMETHING_ELSE)
    priya.say(PRIYA_ASKS)
    desk.do("take-over")
    priya.send("yes")  # it may be an answer to the person
    assert shop.paid() == []

    expect(priya.tap(), 200)
    assert "We have refunded" in priya.last_reply


def test_only_a_reply_left_unread_is_emailed(priya, desk, clock, mailoutbox):
    desk.do("reply", text="Are you there?")
    priya.read()
    desk.do("reply", text="We have found your parcel.")
    priya.http.get(priya.url, {"peek": "true"})  # a closed widget, counting what is new

    clock.wait(seconds=61)
    clock.wait(minutes=5)

    [email] = mailoutbox
    assert (email.to, "We have found your parcel." in email.body) == (["priya@example.com"], True)
    assert "· Read" in desk.page()
    assert "Unread, so emailed" in desk.page()


def test_a_colleague_must_take_over_before_replying_and_a_closed_case_takes_nothing(shop, priya, desk):
    colleague = Desk(shop.staff("finance_lead"), priya)
    desk.do("reply", text="I have this.")

    for action in ("reply", "close"):
        assert "support@nimbuspay.example.com has this" in colleague.do(action, text="Me too.").text
    colleague.do("take-over")
    assert [colleague.do("reply", text=text).status_code for text in ("", "a" * 4001, "a\x00")] == [400, 413, 400]
    colleague.do("close")

    assert "closed by finance_lead@" in desk.do("reply", text="One more thing.").text
    assert roles(priya).count("staff") == 1


def test_the_list_makes_as_many_queries_for_many_cases_as_for_one(priya, desk):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert desk.http.get(INBOX).status_code == 200
        return len(captured)

    for_one, customer = queries(), Session.objects.get().customer
    for _ in range(60):
        session = Session.objects.create(customer=customer)
        cases.open_case(WorkItem.Kind.HANDOFF, subject_id=session.pk, customer_id=customer.pk, summary="Help.")

    assert queries() == for_one


def test_staff_can_send_a_tracking_number_but_not_a_card(priya, desk):
    desk.do("reply", text="Parcels 1234 5678 9012 3456 and 4000 1234 5678 9011, card 4111 1111 1111 1111.")

    assert priya.last_reply == "Parcels 1234 5678 9012 3456 and 4000 1234 5678 9011, card ••••."


@pytest.mark.parametrize("first", [[], ["take-over"]])
def test_a_case_closed_with_no_reply_is_announced_and_emailed_if_they_have_left(priya, desk, clock, mailoutbox, first):
    for action in [*first, "close"]:
        desk.do(action)
    clock.wait(seconds=61)

    closed = f"has closed case {case_of(priya).pk}"
    assert closed in priya.last_reply
    assert [closed in email.body for email in mailoutbox] == [True]


def test_a_closing_that_was_read_is_not_emailed(priya, desk, clock, mailoutbox):
    desk.do("close")
    assert "has closed case" in priya.last_reply

    clock.wait(seconds=61)

    assert mailoutbox == []


def test_a_takeover_that_is_left_ends_and_the_case_waits_for_a_person_again(shop, priya, desk, clock):
    priya.say(PRIYA_ASKS)
    desk.do("take-over")
    clock.wait(minutes=20)
    desk.do("reply", text="Is this about order 448100?")
    clock.wait(minutes=20)
    priya.send("yes")
    assert priya.read()["with_person"]

    clock.wait(minutes=11)
    clock.wait(minutes=60)

    assert not priya.read()["with_person"]
    assert ["is still open" in reply for reply in priya.replies[-2:]] == [False, True]
    assert ("Needs a person" in desk.page(), case_of(priya).closed_at) == (True, None)
    assert (len(shop.audit(action="case.takeover_lapsed")), shop.paid()) == (1, [])
    assert "Clause" in priya.say("What is the refund window?")
    desk.do("reply", text="I am back.")
    assert priya.read()["with_person"]


def test_a_takeover_that_was_handed_back_does_not_lapse_as_well(priya, desk, clock):
    desk.do("reply", text="All done.")
    desk.do("close")
    said = priya.replies

    clock.wait(minutes=31)

    assert priya.replies == said
