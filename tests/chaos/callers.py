"""Customers and reviewers of a live stack. They resend whatever goes unanswered, and note what Nimbus accepted."""

import copy
import time
from collections import Counter
from dataclasses import dataclass, field
from uuid import uuid4

import httpx2
import jwt

from tests.chaos.stack import SITE
from tests.chaos.web import Connection, patiently

CSRF_TOKEN = "x" * 32


@dataclass
class Record:
    """What the callers know without asking the ledger."""

    messages: set = field(default_factory=set)  # conversation, client_id, the id in the 202
    confirmed: set = field(default_factory=set)  # refund ids
    decisions: set = field(default_factory=set)  # packet, revision, kind, reviewer
    owed_paise: dict = field(default_factory=dict)  # by order: each total that would be right
    transfers: list = field(default_factory=list)  # the shop's bank's book: reference, payment, paise
    unfinished: list = field(default_factory=list)  # why a story could not be played to its end
    counts: Counter = field(default_factory=Counter)


class Caller:
    def __init__(self, stack, record, headers):
        self.stack, self.record, self.http = stack, record, Connection(stack.url, headers)

    def upload(self, path, content, *, expecting, **fields):
        """As a browser sends a form with a file."""
        form = httpx2.Request("POST", "/", data=fields, files={"file": ("file", content)})
        self.http.headers["Content-Type"] = form.headers["Content-Type"]
        try:
            return self.call("POST", path, form.read(), expecting=expecting)
        finally:
            self.http.headers["Content-Type"] = "application/json"

    def call(self, method, path, body=None, *, expecting=(200,)):
        before = self.http.resends
        status, answer = self.http.insist(method, path if path.startswith("/") else f"/api/v1/{path}", body)
        self.record.counts["requests resent"] += self.http.resends - before
        assert status in expecting, f"{method} {path} was answered {status}: {answer}"
        return status, answer


class Chat(Caller):
    def __init__(self, stack, record, order):
        claims = {"iss": order.shop, "sub": order.email, "exp": int(time.time()) + 86_400}
        token = jwt.encode(claims, stack.shops[order.shop]["widget_secret"])
        super().__init__(stack, record, {"Authorization": f"Bearer {token}", "Origin": SITE})
        _, self.seen = self.call("POST", "conversations", {}, expecting=[201])
        self.id = self.seen["id"]
        self.path = f"conversations/{self.id}"

    def another_tab(self):
        tab = copy.copy(self)
        tab.http = Connection(self.stack.url, self.http.headers)
        return tab

    def send(self, text, client_id=None):
        body = {"text": text, "client_id": client_id or uuid4().hex}
        _, accepted = self.call("POST", f"{self.path}/messages", body, expecting=[202])
        self.record.messages.add((self.id, body["client_id"], accepted["id"]))
        return accepted["id"]

    def say(self, text):
        return self.replies_to(self.send(text))

    def replies_to(self, message_id):
        time.sleep(0.5)
        self.wait_until(lambda seen: not seen["busy"], f"{self.id} is answered")
        return [message for message in self.seen["messages"] if message["id"] > message_id]

    def wait_until(self, condition, what):
        patiently(lambda: condition(self.poll()), what)

    def poll(self):
        """As the widget does."""
        self.http.headers["Nimbus-Seen"] = self.seen["version"]
        status, answer = self.call("GET", self.path, expecting=[200, 204])
        self.seen = answer if status == 200 else self.seen
        return self.seen

    def status_of(self, refund_id):
        cards = [message["proposal"] for message in self.seen["messages"] if "proposal" in message]
        return next(card["status"] for card in cards if card["refund_id"] == refund_id)

    def tap(self, refund_id, *, accept=True):
        """Whether the answer was taken. It is not, if a newer proposal has replaced this one."""
        body = {"refund_id": refund_id, "accept": accept}
        status, _ = self.call("POST", f"{self.path}/confirmations", body, expecting=[200, 409])
        if status == 200 and accept:
            self.record.confirmed.add(refund_id)
        return status == 200


def proposal_in(replies):
    return next((reply["proposal"]["refund_id"] for reply in reversed(replies) if "proposal" in reply), None)


class Reviewer(Caller):
    def __init__(self, stack, record, shop, *, number=0):
        self.email, session = list(stack.shops[shop]["reviewers"].items())[number]
        self.path = f"tenants/{shop}/approvals"
        cookies = f"sessionid={session}; csrftoken={CSRF_TOKEN}"
        super().__init__(stack, record, {"Cookie": cookies, "X-CSRFToken": CSRF_TOKEN})

    def packet_of(self, refund_id):
        _, page = self.call("GET", f"{self.path}?status=pending")
        [packet] = [packet for packet in page["results"] if packet["refund_id"] == refund_id]
        return packet

    def decide(self, packet, kind, *, has_a_rival=False, **details):
        """Whether it is known to have been taken."""
        body = {"decision": kind, "revision": packet["revision"], "note": "Checked with the bank.", **details}
        before = self.http.resends
        status, _ = self.call("POST", f"{self.path}/{packet['id']}/decisions", body, expecting=[200, 409])
        # With no rival, "already decided" can only mean that an earlier try got through.
        is_taken = status == 200 or (self.http.resends > before and not has_a_rival)
        if is_taken:
            self.record.decisions.add((packet["id"], packet["revision"], kind, self.email))
        return is_taken
