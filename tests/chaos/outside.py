"""The world outside a running Nimbus: a model, two gateways that send webhooks, and a mail server.

Each behaves until its `trouble` is set to one of its `TROUBLES`, and counts the calls that it has `spoiled`.
"""

import asyncio
import email
import email.policy
import logging
import random
import runpy
import threading
import time
from collections import Counter, deque
from contextlib import contextmanager

from aiosmtpd.controller import Controller

from tests import servers
from tests.chaos.web import Connection, Unanswered
from tests.fakes import messages_api
from tests.fakes.razorpay import FakeRazorpay
from tests.fakes.stripe import FakeStripe
from tests.fakes.vendor import Fault

# Each is longer than Nimbus waits for that service.
MODEL_HANG_S, GATEWAY_HANG_S, MAIL_HANG_S = 40, 25, 25


class Troubled:
    trouble = None
    spoiled = 0

    def strike(self, applies=True):
        if trouble := applies and self.trouble:
            self.spoiled += 1
        return trouble


class Model(Troubled, messages_api.FakeMessagesAPI):
    TROUBLES = {
        "is overloaded": messages_api.error(529),
        "drops the connection": messages_api.drop_connection(),
        "answers garbage": messages_api.garbage(),
        "hangs": messages_api.hang(MODEL_HANG_S),
    }

    def __init__(self, delay_s, code):
        super().__init__()
        self._stand_in = runpy.run_path(str(code / "tests/fakes/stand_in.py"))["reply"]
        self.delay_s, self.requests = delay_s, deque(maxlen=1)
        self.respond_with(self._reply)

    def _reply(self, request):
        if trouble := self.strike():
            return self.TROUBLES[trouble]
        return self._stand_in(request).but(delay_s=self.delay_s)


class Gateway(Troubled):
    """It has no cap: a refund that a real gateway would refuse as too much is paid, and so shows in the book."""

    TROUBLES = ("is down", "hangs", "pays, then drops the connection", "pays, then answers 500", "pays late")
    WEBHOOK_TRIES = 4
    late_until = 0

    def __init__(self, nimbus_url, *, seed=None):
        """With a seed, some refunds are pending at first, and some webhooks are lost or doubled."""
        self.shop_of = {}  # by payment
        self.watchers = []  # each is called as a refund is made, before the answer leaves
        self.asked_to_pay, self.webhook_answers = 0, Counter()
        self._nimbus_url, self._chance = nimbus_url, None if seed is None else random.Random(seed)

    @property
    def port(self):
        return self._server.server_port

    def fits(self, payment, amount):
        super().fits(payment, amount)
        return True

    def create(self, request):
        self.asked_to_pay += 1
        return super().create(request)

    def answer(self, request):
        match self.strike(request.method == "POST" or self.trouble in ("is down", "hangs")):
            case "is down":
                return 503, b"<html>Service unavailable</html>"
            case "hangs":
                return Fault(hangs=True)
            case "pays, then drops the connection":
                super().answer(request)
                return Fault()
            case "pays, then answers 500":
                super().answer(request)
                return self.error(500)
            case "pays late":  # after Nimbus has given up, looked, found nothing and sent it again
                self.late_until = time.monotonic() + GATEWAY_HANG_S + 1
                time.sleep(GATEWAY_HANG_S)
        return super().answer(request)

    def refund(self, payment, amount, **fields):
        entry, copies = super().refund(payment, amount, **fields), 1
        if self._chance:
            entry.status = "pending" if self._chance.random() < 0.1 else "processed"
            [copies] = self._chance.choices([0, 1, 2], weights=[45, 50, 5])
        for watcher in self.watchers.copy():
            watcher(self)
        threading.Thread(target=self._follow_up, args=[entry, copies], daemon=True).start()
        return entry

    def _follow_up(self, entry, copies):
        if entry.status == "pending":
            time.sleep(2)
            entry.status = "processed"
        for _ in range(copies):
            self._send_webhook(entry)

    def _send_webhook(self, entry):
        path, body = f"/webhooks/{self.name}/{self.shop_of[entry.payment]}", self.event(entry)
        for tries in range(self.WEBHOOK_TRIES):
            with Connection(self._nimbus_url, self.sign(body)) as nimbus:
                try:
                    status, _ = nimbus.once("POST", path, body)
                except Unanswered:
                    time.sleep(3 * 2**tries)
                    continue
            self.webhook_answers[status] += 1
            return


class Razorpay(Gateway, FakeRazorpay):
    pass


class Stripe(Gateway, FakeStripe):
    pass


@contextmanager
def watching(gateways, watcher):
    for gateway in gateways:
        gateway.watchers.append(watcher)
    try:
        yield
    finally:
        for gateway in gateways:
            with gateway._lock:  # so that no call of the watcher is still under way
                gateway.watchers.remove(watcher)


class MailServer(Troubled):
    TROUBLES = ("refuses", "takes the mail, then drops the connection", "takes the mail, then hangs")

    def __enter__(self):
        logging.getLogger("mail.log").disabled = True
        self._received, self.port = [], servers.free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="localhost")
        self._controller.start()
        return self

    def __exit__(self, *exception):
        self._controller.stop()

    def messages(self):
        """Not a property, which aiosmtpd would evaluate for every connection as it looks for handlers."""
        return [email.message_from_bytes(content, policy=email.policy.default) for content in self._received]

    async def handle_DATA(self, server, session, envelope):
        if (trouble := self.strike()) == "refuses":
            return "451 Try again later"
        self._received.append(envelope.content)
        if trouble == "takes the mail, then drops the connection":
            server.transport.abort()
        elif trouble:
            await asyncio.sleep(MAIL_HANG_S)
        return "250 OK"
