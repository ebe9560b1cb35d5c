"""An open widget asks every few seconds, so "nothing has changed" must be cheap, and never wrong."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agent import privacy
from agent.inbox import handoffs
from agent.models import Session, StaffReply, WidgetSettings
from tenants.access import staff
from tenants.models import User
from tests.agent.chat.support import case_of
from tests.conftest import SURESH_ASKS
from tests.people import error_code, expect

SITE = "https://shop.example.com"


class Widget:
    def __init__(self, chat, **query):
        self.chat, self.query, self.seen = chat, query, {"version": ""}
        self.has_news()

    def has_news(self):
        response = self.chat.http.get(self.chat.url, self.query, headers={"Nimbus-Seen": self.seen["version"]})
        if response.status_code != 204:
            self.seen = expect(response, 200)
        return response.status_code != 204


@pytest.fixture
def anu(shop, tenant):
    return staff.find(User.objects.get(email=shop.credentials["staff"]["support"]["email"]), tenant.slug)


def test_each_change_is_news_once(shop, suresh, lead, director, anu, broker, clock):
    widget = Widget(suresh)

    def send_with_no_worker():
        broker.deliveries = 0
        suresh.send(SURESH_ASKS)
        broker.deliveries = 1

    for change in [
        send_with_no_worker,
        lambda: clock.wait(seconds=5),
        suresh.tap,
        lambda: clock.wait(days=4),  # the review is escalated, which is only a notice
        lambda: lead.edit(4_00_000_00),  # which changes only the card
        director.approve,
        lambda: suresh.say("I want to talk to a human"),
        lambda: handoffs.take_over(case_of(suresh), staff=anu),
        lambda: handoffs.reply(case_of(suresh), "Hello, this is Anu.", staff=anu),
        lambda: handoffs.close(case_of(suresh), staff=anu),
        lambda: shop.chat("suresh@example.com").say("मुझे रिफंड चाहिए"),  # his language follows another chat
        lambda: privacy.purge(Session.objects.get(pk=suresh.id)),
    ]:
        before = widget.seen
        change()

        assert (widget.has_news(), widget.has_news()) == (True, False)
        assert widget.seen == suresh.read()
        assert widget.seen | {"version": ""} != before | {"version": ""}


def test_a_reply_that_was_only_peeked_at_is_read_when_the_chat_is_opened(priya, anu):
    priya.say("I want to talk to a human")
    handoffs.reply(case_of(priya), "Hello, this is Anu.", staff=anu)
    widget = Widget(priya, peek="true")
    assert (widget.has_news(), StaffReply.objects.get().read_at) == (False, None)

    widget.query = {"peek": "false"}

    assert widget.has_news()
    assert StaffReply.objects.get().read_at


def test_knowing_a_version_gives_nobody_else_an_answer(priya, karthik, acme):
    seen = {"Nimbus-Seen": priya.read()["version"]}

    for other in (karthik, acme.chat("priya@example.com")):
        assert error_code(other.http.get(priya.url, headers=seen), 404) == "not_found"


@pytest.mark.sqlite_only
def test_a_poll_and_a_message_cost_a_fixed_few_queries(priya, broker):
    WidgetSettings.objects.create(origins=SITE)
    priya.http.defaults["HTTP_ORIGIN"] = SITE
    for _ in range(3):
        priya.say("hello")
    widget, broker.deliveries = Widget(priya), 0

    def queries(action):
        with CaptureQueriesContext(connection) as captured:
            action()
        return sum(query["sql"] not in ("BEGIN", "BEGIN IMMEDIATE", "COMMIT") for query in captured)

    assert queries(widget.has_news) == 3
    assert queries(lambda: priya.send("hello")) <= 11
    assert queries(widget.has_news) <= 7
