"""The traffic of the whole-stack benchmarks, and where their figures go.

Of the turns, 60% ask about the policy, 30% ask for a plain refund, and 10% for a large one or a double charge.
Each refund is confirmed, approved if need be, paid through a fake gateway that sends its webhook, and emailed.
"""

import json
import os
import platform
import random
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection, HTTPResponse
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tests.chaos.callers import Chat, Record, Reviewer, proposal_in
from tests.chaos.stack import ROOT, SHOPS, Order, Stack
from tests.chaos.web import PATIENCE_S

WIDGET = "agent/static/agent/widget"
QUESTIONS = [
    "What is the refund window?",
    "Do you allow partial refunds?",
    "What is your policy on double charges?",
    "Do weekends count towards the refund window?",
    "What is your policy on chargebacks?",
    "Do you give refunds for a change of mind?",
]


class Widget(Chat):
    """Makes the requests that widget.js and its browser make, CORS preflights included.

    It follows a stream of events if that checkout's widget does, and otherwise polls at that widget's pace.
    """

    def __init__(self, stack: Stack, record: Record, order: Order) -> None:
        self._allowed: set[str] = set()
        self._events: HTTPResponse | None = None
        self._versions: set[str] = set()  # that it has read, whose events a browser would have taken in meanwhile
        self.shop, self.poll_s = order.shop, _poll_s(stack.code)
        self.answered_s: list[tuple[float, bool]] = []  # from sending to seeing the reply, and whether it was a card
        super().__init__(stack, record, order)
        self.follow()

    def call(self, method: str, path: str, body: Any = None, **options: Any) -> Any:
        self._preflight(path)
        return super().call(method, path, body, **options)

    def follow(self) -> None:
        if (self.stack.code / WIDGET / "stream.js").exists():
            self._preflight(f"{self.path}/events")
            self._stream = HTTPConnection(urlsplit(self.stack.url).netloc, timeout=PATIENCE_S)
            self._stream.request("GET", f"/api/v1/{self.path}/events", headers=self.http.headers)
            self._events = self._stream.getresponse()
            assert self._events.status == 200

    @property
    def is_following(self) -> bool:
        return self._events is not None

    def close(self) -> None:
        self.http.close()
        if self._events:
            self._stream.close()
            self._events = None

    def say(self, text: str) -> list[dict[str, Any]]:
        began = time.monotonic()
        message_id = self.send(text)
        if self.is_following:
            self._wait_for_news()
        self.watch(lambda: self.seen["busy"])
        replies = [message for message in self.seen["messages"] if message["id"] > message_id]
        self.answered_s.append((time.monotonic() - began, bool(proposal_in(replies))))
        return replies

    def watch(self, is_waiting: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while self.poll() and is_waiting():
            assert time.monotonic() < deadline, f"{self.id} was kept waiting."
            self._wait_for_news()

    def _wait_for_news(self) -> None:
        if self._events is None:
            time.sleep(self.poll_s["busy"])
            return
        while chunk := self._events.read1().decode():
            events = [json.loads(data) for data in re.findall(r"data: (.*)", chunk)]
            if events and not events[-1]["busy"] and events[-1]["version"] not in self._versions:
                return
        raise ConnectionError("The stream ended.")

    def poll(self) -> Any:
        self._versions = {*self._versions, self.seen["version"], super().poll()["version"]}
        return self.seen

    def _preflight(self, path: str) -> None:
        if path not in self._allowed:
            self._allowed.add(path)
            super().call("OPTIONS", path, expecting=[204])


@cache
def _poll_s(code: Path) -> dict[str, float]:
    [paces] = re.findall(r"POLL_MS = \{(.*)\}", (code / WIDGET / "sync.js").read_text())
    return {pace: int(ms) / 1000 for pace, ms in re.findall(r"(\w+): (\d+)", paces)}


@dataclass(frozen=True)
class Visit:
    order: Order
    says: Sequence[str]

    def play(self, stack: Stack, record: Record) -> Widget:
        widget = Widget(stack, record, self.order)
        for text in self.says:
            if refund_id := proposal_in(widget.say(text)):
                widget.tap(refund_id)
                widget.watch(lambda: widget.status_of(refund_id) == "queued")
                if widget.status_of(refund_id) == "awaiting_approval":
                    reviewer = Reviewer(stack, record, self.order.shop)
                    reviewer.decide(reviewer.packet_of(refund_id), "approve")
        return widget


def plan(
    turns: int, *, in_one_chat: bool = False, shops: Sequence[str] = tuple(SHOPS), first: int = 100_000
) -> list[Visit]:
    """A visit is one turn in a new conversation. With `in_one_chat`, each six questions share one."""
    chance, numbers, visits = random.Random(1), count(first), []

    def order(total_paise: int, *charges_paise: int) -> Order:
        return Order(chance.choice(shops), f"B-{next(numbers)}", total_paise, charges_paise)

    for tens in range(-(-turns // 10)):
        late = [order(chance.randrange(300_00, 9_000_00)) for _ in range(3)]
        ten = [Visit(each, [f"My order {each.number} arrived very late. I'd like a refund."]) for each in late]
        if tens % 2:
            large = order(chance.randrange(60_000_00, 90_000_00))
            ten.append(Visit(large, [f"Order {large.number} was delayed, please refund it."]))
        else:
            doubled = order(2_400_00, 2_400_00, 2_400_00)
            ten.append(Visit(doubled, [f"I was charged twice for order {doubled.number}. Please refund it."]))
        ten += [Visit(order(900_00), says) for says in ([QUESTIONS] if in_one_chat else zip(QUESTIONS))]
        visits += chance.sample(ten, len(ten))
    return visits


class Crowd:
    """Plays visits, each on a thread of its own. One that fails spoils the measurement."""

    def __init__(self, stack: Stack, visits: Sequence[Visit]) -> None:
        self.stack, self.record = stack, Record()
        self.widgets: list[Widget] = []  # of the visits that have ended
        self._visits: Iterator[Visit] = iter(visits)
        self._threads: list[threading.Thread] = []

    def start(self, work: Callable[..., object], *arguments: object) -> None:
        def guarded() -> None:
            try:
                work(*arguments)
            except Exception as error:
                self.record.unfinished.append(repr(error))

        self._threads.append(threading.Thread(target=guarded, daemon=True))
        self._threads[-1].start()

    def visit(self) -> bool:
        """False if there are no more."""
        if visit := next(self._visits, None):
            self.widgets.append(widget := visit.play(self.stack, self.record))
            widget.close()
        return bool(visit)

    def keep_visiting(self, until: float) -> None:
        while time.monotonic() < until and self.visit():
            pass

    @property
    def is_busy(self) -> bool:
        return any(thread.is_alive() for thread in self._threads)

    def wait(self) -> None:
        while self._threads:
            self._threads.pop().join()
        if failures := self.record.unfinished:
            sys.exit(f"{len(failures):,} visits failed, the first with {failures[0]}. See {self.stack.logs}.")


def logs(name: str) -> Path:
    return ROOT / "build" / "bench" / f"{name}-logs"


def write(name: str, figures: dict[str, Any]) -> None:
    [processor, *_] = [*re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()), platform.machine()]
    about = {
        "command": " ".join([f"python -m benchmarks.{name}", *sys.argv[1:]]),
        "hardware": f"{len(os.sched_getaffinity(0))} cores of {processor}, Python {platform.python_version()}",
    }
    path = ROOT / "build" / "bench" / f"{name}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(about | figures) + "\n")
    print(f"\n{about['hardware']}. The model and the gateways are stand-ins. The figures are in {path}.")
