"""Kills the process at each boundary between a commit and an outside call in turn, and then lets it recover."""

import threading
from contextlib import suppress

import pytest
from anthropic.resources import Messages
from django.core.mail import EmailMessage
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

from agent.tools.client import ToolClient
from refunds.gateways.sandbox import Sandbox
from tenants import audit
from tests.fakes.gateway import Killed
from tests.fakes.messages_api import call
from tests.helpers import change_policy
from tests.people import expect

OUTSIDE_CALLS = [
    (Sandbox, "send"),
    (Sandbox, "find"),
    (EmailMessage, "send"),
    (Messages, "create"),
    (ToolClient, "call_all"),
]


class Fuse:
    """Blows at the nth boundary. Until it is reset the process is dead: it can't even run its `finally` blocks."""

    def __init__(self, monkeypatch):
        self.left, self.is_blown, self.thread = None, False, threading.current_thread()
        for owner, name in OUTSIDE_CALLS:
            monkeypatch.setattr(owner, name, self._around(getattr(owner, name)))
        commit = BaseDatabaseWrapper.commit
        monkeypatch.setattr(BaseDatabaseWrapper, "commit", lambda database: (commit(database), self._boundary()))

    def blows_during(self, action, *, at):
        self.left, self.is_blown = at, False
        with suppress(Killed), connection.execute_wrapper(self._statement):
            action()
        self.left = None
        return self.is_blown

    def _around(self, outside_call):
        def bracketed(*args, **kwargs):
            assert not connection.in_atomic_block, "An outside call was made inside a transaction."
            result = outside_call(*args, **kwargs)
            self._boundary()
            return result

        return bracketed

    def _statement(self, execute, sql, *args):
        if self.is_blown:
            raise Killed
        result = execute(sql, *args)
        if not connection.in_atomic_block and sql.startswith("UPDATE"):  # it commits by itself, as a claim does
            self._boundary()
        return result

    def _boundary(self):
        if self.left is not None and threading.current_thread() is self.thread:
            self.left -= 1
            if self.left < 0:
                self.is_blown = True
                connection.run_on_commit.clear()
                raise Killed


@pytest.fixture
def crash_everywhere(monkeypatch, shop, tenant, clock, mailoutbox):
    """Plays a story once for each boundary in its action, each time for a new customer. Returns how many."""
    fuse = Fuse(monkeypatch)

    def play(story, amount_paise):
        for boundary in range(200):
            number, email = f"77{boundary:04}", f"customer{boundary}@example.com"
            shop.post_order(number, amount_paise, email=email)
            chat = shop.chat(email)
            action = story(chat, number)
            if not fuse.blows_during(action, at=boundary):
                audit.verify(tenant)
                return boundary
            action()  # the caller got no answer, and tries again
            clock.wait(minutes=3)

            assert (shop.statuses(number), shop.paid(number)) == (["processed"], [amount_paise]), boundary
            assert sum("We have refunded" in reply for reply in chat.replies) == 1, boundary
            assert not chat.read()["busy"], boundary
            # A crash between the mail server's yes and our commit repeats the email, under the same id.
            assert len({m.extra_headers["Message-ID"] for m in mailoutbox if m.to == [email]}) == 1, boundary
        raise AssertionError("The story never ends.")

    return play


def test_from_a_message_through_claude_to_the_email(crash_everywhere, claude):
    change_policy(needs_confirmation=False)  # so that nothing but the code stands between a rerun and a second payout

    def story(chat, number):
        def competently(request):
            subject = {"order_id": number, "reason": "delay"}
            if any(tool["name"] == "issue_refund" for tool in request["tools"]):
                return call("issue_refund", **subject, amount_paise=900_00)
            return call("check_eligibility", **subject)

        claude.respond_with(competently)
        return lambda: expect(chat.send(f"Refund order {number}, it was late", client_id="once"), 202)

    assert crash_everywhere(story, 900_00) >= 20


@pytest.mark.parametrize("by", ["tap", "yes"])
def test_from_a_confirmation_to_the_email(crash_everywhere, by):
    def story(chat, number):
        chat.say(f"Refund order {number}, it was late")
        proposal = chat.proposal
        return (lambda: chat.tap(proposal=proposal)) if by == "tap" else (lambda: chat.send("yes", client_id="once"))

    assert crash_everywhere(story, 900_00) >= 9


def test_from_an_approval_to_the_email(crash_everywhere, lead):
    def story(chat, number):
        chat.refund(f"Refund order {number}, it was late")
        packet = lead.pending(number)
        return lambda: lead.approve(packet)

    assert crash_everywhere(story, 60_000_00) >= 9
