"""Every conversation can be found, and one that came to nothing leaves a trace."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from agent import privacy
from agent.models import Session
from approvals.pages import search
from refunds.models import Order, Wait
from tests.agent.chat.support import case_of
from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS
from tests.nimbus.console.pages import HOSTILE, post, read, url
from tests.people import expect

ASKS_FOR_A_PERSON = "I want to talk to a person"
GETS_NOWHERE = "Do you gift wrap parcels?"


def listed(person, **query):
    response = person.http.get(url("console:chats"), query)
    assert response.status_code == 200
    return [chat.pk for chat in response.context["page"]]


def ask_to_cancel(chat, number):
    order, now = Order.objects.get(number=number), timezone.now()
    Wait.objects.create(kind="cancellation", order=order, conversation_id=chat.id, started_by="agent", deadline=now)


def test_chats_are_listed_by_when_the_customer_last_wrote_with_what_came_of_each(priya, karthik, suresh, lead, acme):
    assert "No conversations yet" in read(lead, "console:chats")
    priya.say(PRIYA_ASKS)
    karthik.say(KARTHIK_ASKS)
    priya.say("yes")

    assert listed(lead) == [priya.id, karthik.id]
    page = read(lead, "console:chats")
    assert f"{PRIYA_ASKS}" in page
    assert page.index("Paid ₹6,400") < page.index("karthik@example.com") < page.index("Declined by policy")
    assert priya.id not in acme.staff("owner").http.get(url("console:chats", slug="acme"), {"q": "priya"}).text


def test_only_a_chat_with_no_decision_case_or_cancellation_came_to_nothing(shop, priya, karthik, waiting_suresh, lead):
    karthik.say(KARTHIK_ASKS)
    shop.chat().say(ASKS_FOR_A_PERSON)
    cancels, lost, turned_down = (shop.chat("priya@example.com") for _ in range(3))
    cancels.say("Hello")
    ask_to_cancel(cancels, "448100")
    lost.say(GETS_NOWHERE)
    turned_down.say(PRIYA_ASKS)
    expect(turned_down.tap(accept=False), 200)
    priya.say(PRIYA_ASKS)

    assert listed(lead, show="nothing") == [priya.id, turned_down.id, lost.id]
    assert listed(lead, show="nothing", q="gift") == [lost.id]
    page = read(lead, "console:chats")
    for outcome in ["Asked to cancel", "Case open", "Under review", "₹6,400 was offered, and not confirmed"]:
        assert outcome in page
    assert "Unpaid order 448100" in read(lead, "console:conversation", cancels.id)


@pytest.mark.parametrize("first_visit", ["refund", "denial", "case", "cancellation"])
def test_a_second_visit_that_fails_is_not_hidden_by_the_first(priya, karthik, lead, clock, first_visit):
    chat = karthik if first_visit == "denial" else priya
    chat.say({"denial": KARTHIK_ASKS, "case": ASKS_FOR_A_PERSON}.get(first_visit, PRIYA_ASKS))
    match first_visit:
        case "refund":
            expect(chat.tap(), 200)
        case "case":
            post(lead, "agent:close_case", case_of(chat).pk)
        case "cancellation":
            ask_to_cancel(chat, "448100")
    for _ in range(3):  # one long visit
        clock.skip(minutes=20)
        chat.say("Thanks")
    assert listed(lead, show="nothing") == []

    clock.skip(minutes=31)
    chat.say(GETS_NOWHERE)

    assert listed(lead, show="nothing") == [chat.id]
    assert f"{GETS_NOWHERE} 10 Jun, 12:32 Came to nothing An earlier visit led to" in read(lead, "console:chats")
    assert "The latest visit came to nothing" in read(lead, "console:conversation", chat.id)


def test_a_card_that_is_tapped_hours_later_still_counts(priya, lead, clock):
    priya.say(PRIYA_ASKS)
    clock.skip(hours=3)
    expect(priya.tap(), 200)

    assert listed(lead, show="nothing") == []


def test_coming_back_to_an_open_case_or_to_staffs_reply_is_no_failure(priya, lead, clock):
    priya.say(ASKS_FOR_A_PERSON)
    clock.skip(hours=3)
    priya.say(ASKS_FOR_A_PERSON)
    assert listed(lead, show="nothing") == []

    clock.skip(hours=3)
    post(lead, "agent:reply", case_of(priya).pk, text="It is on its way.")
    post(lead, "agent:close_case", case_of(priya).pk)
    priya.say("Thanks")
    assert listed(lead, show="nothing") == []


@pytest.mark.parametrize("few", [search.FEW, 0])
def test_a_chat_is_found_by_its_customer_order_id_or_words(shop, priya, karthik, lead, monkeypatch, few):
    monkeypatch.setattr(search, "FEW", few)
    guest = shop.chat("no.orders@example.com")
    guest.say("Hello")
    priya.say("Hello")
    priya.say("The courier left it in the RAIN, 100% soaked")
    karthik.say("என் பார்சல் எங்கே")

    for text in [
        "PRIYA",
        "priya@example.com",
        "pr",
        "448100",
        "#4481",
        priya.id,
        "rain courier",
        "100%",
        "in it soaked",
    ]:
        assert listed(lead, q=text) == [priya.id], text
    assert listed(lead, q="பார்சல்") == [karthik.id]
    assert listed(lead, q="no.orders@") == [guest.id]
    assert "The courier left it" in read(lead, "console:chats", q="rain")
    for text in ["rain hello", "%%%", "x" * 201, priya.last_reply[:40]]:
        assert listed(lead, q=text) == [], text


def test_a_chats_page_has_its_customer_words_refunds_and_cases(shop, priya, lead):
    refund_id = priya.refund(PRIYA_ASKS)["id"]
    priya.say(ASKS_FOR_A_PERSON)
    priya.say(HOSTILE)

    page = lead.http.get(url("console:conversation", priya.id)).text
    for part in ["priya@example.com", "We have refunded", url("console:refund", refund_id), case_of(priya).pk]:
        assert part in page
    for html in (page, lead.http.get(url("console:chats"), {"q": "script"}).text):
        assert ("&lt;script&gt;alert" in html, "<script>alert" in html) == (True, False)
    assert "The customer has written nothing" in read(lead, "console:conversation", shop.chat().id)


def test_deleted_words_are_neither_shown_nor_found(priya, lead):
    priya.say(GETS_NOWHERE)
    privacy.purge(Session.objects.get(pk=priya.id))

    assert "Its text has been deleted" in read(lead, "console:chats")
    assert listed(lead, q="gift") == []


def test_the_pages_make_as_many_queries_for_many_outcomes_as_for_one(shop, karthik, lead):
    def add():
        for chat in (karthik, shop.chat("karthik@example.com")):
            chat.say(KARTHIK_ASKS)
            chat.say(ASKS_FOR_A_PERSON)
            post(lead, "agent:close_case", case_of(chat).pk)
        shop.chat().say(GETS_NOWHERE)
        karthik.read()

    def counts():
        lists = [(url("console:chats"), query) for query in ({}, {"q": "example"}, {"show": "nothing"})]
        for path, query in [*lists, (url("console:conversation", karthik.id), {})]:
            with CaptureQueriesContext(connection) as queries:
                assert lead.http.get(path, query).status_code == 200
            yield len(queries)

    add()
    few = list(counts())
    add()
    add()

    assert list(counts()) == few


def test_an_upgrade_dates_each_chat_by_the_customers_last_message(priya, karthik, lead, clock):
    priya.say(ASKS_FOR_A_PERSON)
    clock.skip(hours=1)
    priya.say("Hello?")
    clock.skip(hours=1)
    post(lead, "agent:reply", case_of(priya).pk, text="Hello.")
    dates = dict(Session.objects.values_list("pk", "last_active_at"))
    Session.objects.update(last_active_at=None)

    import_module("agent.migrations.0007_list_and_search_chats").date_last_activity(apps, None)

    assert dict(Session.objects.values_list("pk", "last_active_at")) == dates
    assert (bool(dates[priya.id]), dates[karthik.id]) == (True, None)
