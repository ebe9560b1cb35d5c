"""What the fakes of Razorpay, Stripe and Shopify share: a loopback server, a book of refunds, and faults to line up.

The book does not flatter Nimbus. Keys can be forgotten, and `excess` keeps every request that would have overpaid.
"""

import itertools
import json
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

_numbers = itertools.count(1)


@dataclass
class Entry:
    """A refund or a dispute. A refund's status is `pending`, `processed` or `failed`; a dispute's is the vendor's."""

    id: str
    payment: str
    amount: int
    status: str
    fields: dict = field(default_factory=dict)
    bank_reference: str | None = None
    created: int = field(default_factory=lambda: int(time.time()))


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes


@dataclass
class Fault:
    """What happens to the next request to create a refund. With no status, no answer ever comes."""

    status: int | None = None
    pays: bool = False
    hangs: bool = False


class Vendor:
    name: str
    refund_prefix: str
    dispute_prefix: str

    def __enter__(self):
        self._lock = threading.RLock()
        self.reset()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.vendor = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()

    def reset(self):
        self.keys = {"key_id": "dummy_id", "key_secret": "dummy_secret", "webhook_secret": "dummy_webhook_secret"}
        self.payments, self.refunds, self.disputes = {}, [], []
        self.replays, self.faults, self.requests, self.excess = {}, deque(), [], []
        self.new_status, self.is_down, self.lists_disputes = "processed", False, True
        self.currencies, self.shows_payments = {}, True  # by payment, for those that are not in rupees
        self.has_funds, self.takes_dispute_filters = True, True
        self.about = {}  # by payment, whatever else a list of payments shows
        self.captured = {}  # by payment, for those that were captured in part
        self.headers = {}  # to add to every answer
        self.meanwhile = None  # called once a refund is made, before the answer leaves

    def capture(self, payment, amount, **about):
        self.payments[payment], self.about[payment] = amount, about

    def will(self, *faults):
        self.faults.extend(faults)

    def forget_keys(self):
        self.replays.clear()

    def refund(self, payment, amount, **fields):
        """Called by a test, this is a refund made in the dashboard."""
        self.refunds.append(
            Entry(f"{self.refund_prefix}_{next(_numbers):08}", payment, amount, self.new_status, fields)
        )
        return self.refunds[-1]

    def charge_back(self, payment, amount, status="open"):
        self.disputes.append(Entry(f"{self.dispute_prefix}_{next(_numbers):08}", payment, amount, status))
        return self.disputes[-1]

    def paid(self, payment=None):
        return [r.amount for r in self.refunds if r.status != "failed" and payment in (None, r.payment)]

    @property
    def creations(self):
        return [request for request in self.requests if request.method == "POST"]

    def fits(self, payment, amount):
        if not (fits := amount <= self.payments[payment] - sum(self.paid(payment))):
            self.excess.append((payment, amount))
        return fits

    def answer(self, request):
        """A status and a body, or the fault that keeps them from the caller."""
        with self._lock:
            self.requests.append(request)
            if self.is_down:
                return 503, b"<html>Service unavailable</html>"
            if not self.is_authorised(request):
                return self.error(401)
            if request.method == "GET":
                return self.read(request)
            fault = self.faults.popleft() if self.faults else None
            answer = self.create(request) if fault is None or fault.pays else None
        if meanwhile := self.meanwhile:
            self.meanwhile = None
            meanwhile()
        return answer if fault is None else self.error(fault.status) if fault.status else fault


def newest_first(entries, payment=None, start=0, end=10**12):
    return [e for e in reversed(entries) if payment in (None, e.payment) and int(start) <= e.created <= int(end)]


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # The default of 5 stalls a burst of payouts.


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, unquote(url.path), dict(parse_qsl(url.query)), self.headers, body)
        answer = self.server.vendor.answer(request)
        with suppress(ConnectionError):
            if isinstance(answer, Fault):
                if answer.hangs:
                    self.rfile.read(1)  # returns when the caller gives up
                return
            status, document = answer
            payload = document if isinstance(document, bytes) else json.dumps(document).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(payload)))
            for header in self.server.vendor.headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(payload)

    do_POST = do_GET

    def log_message(self, *args):
        """Keep the tests' output clean."""
