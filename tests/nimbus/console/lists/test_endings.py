"""The overview says how conversations ended, and agrees with their list."""

import re

import pytest

from agent import privacy
from agent.dialogue import quick_replies
from agent.models import Session, Turn
from nimbus import tasks
from nimbus.console.chats.outcomes import QUESTIONS
from tests.agent.chat.support import answered, rate
from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS
from tests.nimbus.console.lists.test_chats import ASKS_FOR_A_PERSON, listed
from tests.nimbus.console.pages import read, url, words
from tests.nimbus.console.test_refunds import raise_by_hand


def ending_of(chat, person):
    """Of the only chat there is, once every page has been seen to agree."""
    total = person.http.get(url("console:endings")).context["endings"].total
    [ending] = [name for name in ("resolved", "person", "nothing") if getattr(total, name)]
    assert {
        listed(person, show="nothing") == [chat.id],
        read(person, "console:chats").count("Came to nothing") == 2,  # once on its tab
        "came to nothing" in read(person, "console:conversation", chat.id),
    } == {ending == "nothing"}
    return ending


def test_the_overview_loads_the_section_for_its_period_and_it_starts_empty(priya, lead):
    assert f'hx-get="{url("console:endings")}?days=7"' in lead.http.get(url("console:overview"), {"days": 7}).text
    assert "No conversations in these 7 days" in read(lead, "console:endings", days=7)
    assert "No conversations in these 30 days" in read(lead, "console:endings", days="ever")


def test_endings_and_ratings_by_topic_and_language(shop, acme, priya, karthik, suresh, lead):
    priya.refund(PRIYA_ASKS)
    karthik.say(KARTHIK_ASKS)
    karthik.say(ASKS_FOR_A_PERSON)
    Turn.objects.update(topic="late", language="en")
    Turn.objects.filter(message__text=ASKS_FOR_A_PERSON).update(topic="human", language="hi")
    answered(suresh, "என் பார்சல் எங்கே", topic="where_is_order", language="ta")
    answered(shop.chat(), "From before topics were kept", topic="", language="")
    for chat, rating in [(priya, "good"), (suresh, "good"), (karthik, "bad")]:
        assert rate(chat, rating).status_code == 204

    page = read(lead, "console:endings")

    assert "Resolved 50% 2 of 4 chats With a person 25% 1 chat Came to nothing 25% 1 chat" in page
    assert "Rated good 67% 2 good, 1 bad" in page
    assert "Late 2 1 1 0 1 1 No topic 1 0 0 1 0 0 Where is my order 1 1 0 0 1 0" in page
    assert "English 2 1 0 1 1 0 Hindi 1 0 1 0 0 1 Tamil 1 1 0 0 1 0" in page
    assert "No conversations" in words(acme.staff("owner").http.get(url("console:endings", slug="acme")))


@pytest.mark.parametrize("topic", QUESTIONS)
def test_an_answered_question_is_resolved(priya, lead, topic):
    answered(priya, "A question", topic=topic, choices=quick_replies.buttons("ask_person"))
    answered(priya, "Thanks", topic="")

    assert ending_of(priya, lead) == "resolved"
    assert "Question answered" in read(lead, "console:chats")


@pytest.mark.parametrize(
    "reply", [{"is_a_miss": True}, {"asks_for": "order"}, {"choices": quick_replies.buttons("yes", "no")}]
)
def test_a_chat_that_ends_on_a_miss_or_a_question_came_to_nothing(priya, lead, reply):
    answered(priya, "Where is it?", topic="where_is_order", **reply)
    assert ending_of(priya, lead) == "nothing"

    answered(priya, "Order 448100", topic="where_is_order")
    assert ending_of(priya, lead) == "resolved"

    answered(priya, "And the other?", topic="", **reply)
    assert ending_of(priya, lead) == "nothing"


def test_giving_up_politely_after_a_miss_or_on_a_claim_is_no_answer(priya, lead):
    answered(priya, "Do you refund gift wrap?", topic="policy_question", is_a_miss=True)
    answered(priya, "It was torn", topic="damaged")
    answered(priya, "Never mind", topic="")

    assert ending_of(priya, lead) == "nothing"


def test_an_answer_does_not_hide_an_offer_that_was_left_and_a_case_outranks_a_refund(priya, lead):
    answered(priya, "How long do I have?", topic="policy_question")
    priya.say(PRIYA_ASKS)
    assert ending_of(priya, lead) == "nothing"
    priya.tap()
    assert ending_of(priya, lead) == "resolved"
    priya.say(ASKS_FOR_A_PERSON)
    assert ending_of(priya, lead) == "person"


def test_a_chat_counts_once_by_its_latest_visit(priya, lead, clock):
    answered(priya, "How long do I have?", topic="policy_question")
    rate(priya, "good")
    clock.skip(days=8)
    assert "No conversations" in read(lead, "console:endings", days=7)
    assert "Policy question 1 1 0 0 1 0" in read(lead, "console:endings", days=30)

    answered(priya, "It was torn", topic="damaged")

    page = read(lead, "console:endings", days=30)
    assert ("Damaged 1 0 0 1 0 0" in page, "Policy question" in page, "No ratings" in page) == (True, False, True)
    assert ending_of(priya, lead) == "nothing"


def test_a_quiet_chats_ending_is_stored_and_follows_a_late_rating_and_a_new_visit(priya, lead, clock):
    def stored():
        tasks.store_endings()
        return Session.objects.values_list("ending", "visit_topic", "visit_rating").get()

    priya.say("What is the refund window?")
    assert stored() == ("", "", "")

    clock.skip(minutes=31)
    assert stored() == ("resolved", "policy_question", "")
    rate(priya, "good")
    assert lead.http.get(url("console:endings")).context["endings"].total.good == 1

    priya.say(PRIYA_ASKS)
    clock.skip(minutes=31)
    assert (ending_of(priya, lead), stored()[0]) == ("nothing", "")  # since the card can still be tapped
    priya.tap()
    assert (ending_of(priya, lead), stored()) == ("resolved", ("resolved", "late", ""))


def test_a_stored_ending_follows_an_exception_that_staff_make_later(shop, karthik, lead, clock):
    karthik.say(KARTHIK_ASKS)
    clock.skip(minutes=31)
    karthik.say("hello")
    clock.skip(minutes=31)
    assert (ending_of(karthik, lead), Session.objects.get().ending) == ("nothing", "nothing")

    raise_by_hand(shop.staff("support"), "339182", "100", is_exception="on")
    lead.approve()

    assert (shop.paid(), ending_of(karthik, lead)) == ([100_00], "resolved")


def test_a_stored_ending_outlasts_the_text_that_it_was_judged_by(priya, lead, clock):
    priya.say("What is the refund window?")
    priya.say(PRIYA_ASKS)
    clock.wait(days=2)
    assert ending_of(priya, lead) == "nothing"

    privacy.purge(Session.objects.get())

    assert ending_of(priya, lead) == "nothing"


def test_coming_back_only_to_say_thanks_keeps_the_ending_and_the_rating(priya, lead, clock):
    priya.refund(PRIYA_ASKS)
    rate(priya, "bad")
    for _ in range(2):
        clock.skip(minutes=45)
        priya.say("thanks!")

    assert ending_of(priya, lead) == "resolved"
    assert "Paid ₹6,400" in read(lead, "console:chats")
    assert "Late 1 1 0 0" in read(lead, "console:endings")
    assert "Rating Bad" in read(lead, "console:conversation", priya.id)


def test_the_link_to_what_came_to_nothing_keeps_the_period(priya, karthik, lead, clock):
    priya.say(PRIYA_ASKS)
    clock.skip(days=8)
    karthik.say("hello")

    [since] = re.findall(r"show=nothing&amp;since=([\d-]+)", lead.http.get(url("console:endings"), {"days": 7}).text)

    assert listed(lead, show="nothing", since=since) == [karthik.id]
    assert listed(lead, show="nothing") == listed(lead, since="0001-01-01") == [karthik.id, priya.id]
    assert "Enter a valid date" in read(lead, "console:chats", since="soon")
