"""A customer rates a chat that has reached an end."""

import pytest

from agent.chat import limits
from agent.dialogue import quick_replies
from agent.models import Session
from refunds.models import Refund
from tests.agent.chat.support import answered, case_of, rate
from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS
from tests.nimbus.console.pages import post, read, url
from tests.nimbus.privacy.conftest import Owner
from tests.people import Browser, error_code, expect


def state(chat):
    conversation = chat.read()
    return conversation["may_be_rated"], conversation["rating"]


def test_priya_rates_her_refund_and_changes_her_mind(priya, lead):
    priya.refund(PRIYA_ASKS)
    assert state(priya) == (True, None)
    assert "Rating" not in read(lead, "console:conversation", priya.id)

    for rating in ("good", "good", "bad"):
        seen = {"Nimbus-Seen": priya.read()["version"]}
        assert rate(priya, rating).status_code == 204
        assert expect(priya.http.get(priya.url, headers=seen), 200)["rating"] == rating

    assert "Rating Bad 10 Jun" in read(lead, "console:conversation", priya.id)


def test_a_denial_and_a_review_are_ends_too(karthik, waiting_suresh):
    karthik.say(KARTHIK_ASKS)

    assert [rate(chat, "bad").status_code for chat in (karthik, waiting_suresh)] == [204, 204]


def test_it_is_not_offered_before_a_request_or_while_a_card_or_a_turn_is_open(priya, broker):
    def is_refused():
        return (state(priya), error_code(rate(priya, "good"), 409)) == ((False, None), "not_finished")

    assert is_refused()
    answered(priya, "Hello", topic="")
    assert is_refused()
    priya.say(PRIYA_ASKS)
    assert is_refused()
    expect(priya.tap(), 200)
    assert state(priya) == (True, None)
    broker.deliveries = 0
    priya.send("One more thing")
    assert is_refused()


@pytest.mark.parametrize(
    ("reply", "is_offered"),
    [
        ({}, True),
        ({"choices": quick_replies.buttons("ask_person")}, True),
        ({"choices": quick_replies.buttons("yes", "no")}, False),
        ({"asks_for": "order"}, False),
        ({"is_a_miss": True}, False),
    ],
)
def test_it_is_not_offered_under_a_question(priya, reply, is_offered):
    answered(priya, "Where is my parcel?", topic="where_is_order", **reply)

    assert state(priya) == (is_offered, None)


def test_a_refund_that_waits_for_the_customers_answer_is_a_question(waiting_suresh, lead):
    expect(lead.decide("ask", question="Which card did you use?"), 200)

    assert (Refund.objects.get().waiting_for, state(waiting_suresh)) == ("customer", (False, None))


def test_it_waits_while_a_person_has_the_chat(priya, lead):
    priya.say("I want to talk to a person")
    post(lead, "agent:reply", case_of(priya).pk, text="Let me look.")
    assert state(priya) == (False, None)

    post(lead, "agent:close_case", case_of(priya).pk)
    assert state(priya) == (True, None)


def test_a_rating_lasts_for_its_visit_and_the_next_is_asked_afresh(priya, clock):
    priya.refund(PRIYA_ASKS)
    rate(priya, "good")
    answered(priya, "Thanks", topic="")
    clock.skip(days=2)
    assert state(priya) == (True, "good")

    answered(priya, "Hello", topic="")
    assert state(priya) == (False, None)
    answered(priya, "Where is my refund?", topic="refund_status")
    assert state(priya) == (True, None)
    rate(priya, "good")
    assert state(priya) == (True, "good")


def test_only_its_customer_may_rate_it_and_only_good_or_bad(priya, karthik, acme):
    priya.refund(PRIYA_ASKS)
    route = f"{priya.url}/rating"

    for other in (karthik, acme.chat("priya@example.com")):
        assert error_code(other.http.post_json(route, {"rating": "bad"}), 404) == "not_found"
    assert Browser().post_json(route, {"rating": "bad"}).status_code == 401
    for wrong in ("", "Good", 5, None, ["good"], {"good": 1}):
        assert error_code(rate(priya, wrong), 400) == "invalid"
    assert state(priya) == (True, None)


def test_ratings_are_rate_limited(priya):
    priya.refund(PRIYA_ASKS)
    for _ in range(limits.CUSTOMER_RATINGS.limit):
        limits.CUSTOMER_RATINGS.spend(Session.objects.get(pk=priya.id).customer_id)

    assert rate(priya, "good").status_code == 429


@pytest.mark.parametrize("deleted_by", ["erasure", "retention"])
def test_a_rating_is_exported_and_goes_with_the_chats_words(shop, priya, clock, deleted_by):
    priya.refund(PRIYA_ASKS)
    rate(priya, "bad")
    owner, session = Owner(shop.staff("owner")), Session.objects.get(pk=priya.id)
    [exported] = owner.http.post(url("privacy:export", session.customer_id)).json()["conversations"]
    assert (exported["rating"], exported["rated_at"][:10]) == ("bad", "2026-06-10")

    if deleted_by == "erasure":
        owner.erase("priya@example.com")
    else:
        owner.keep_chats_for(1)
        clock.wait(days=2)

    assert rate(priya, "bad").status_code == {"erasure": 404, "retention": 409}[deleted_by]
    assert Session.objects.values_list("rating", "rated_at").get(pk=priya.id) == ("", None)
