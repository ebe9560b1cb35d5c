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
from itertools import count
from pathlib import Path
from typing import Any

from tests.chaos.callers import Chat, Record, Reviewer, proposal_in
from tests.chaos.stack import ROOT, SHOPS, Order, Stack
from tests.chaos.web import PATIENCE_S

QUESTIONS = [
    "What is the refund window?",
    "Do you allow partial refunds?",
    "What is your policy on double charges?",
    "Do weekends count towards the refund window?",
    "What is your policy on chargebacks?",
    "Do you give refunds for a change of mind?",
]


def _poll_s() -> dict[str, float]:
    source = (ROOT / "agent/static/agent/widget/sync.js").read_text()
    [paces] = re.findall(r"POLL_MS = \{(.*)\}", source)
    return {pace: int(ms) / 1000 for pace, ms in re.findall(r"(\w+): (\d+)", paces)}


POLL_S = _poll_s()


class Widget(Chat):
    """Makes the requests that widget.js and its browser make, CORS preflights included."""

    def __init__(self, stack: Stack, record: Record, order: Order) -> None:
        self._allowed: set[str] = set()
        self.accept_s: list[float] = []
        super().__init__(stack, record, order)

    def call(self, method: str, path: str, body: Any = None, **options: Any) -> Any:
        if path not in self._allowed:
            self._allowed.add(path)
            super().call("OPTIONS", path, expecting=[204])
        return super().call(method, path, body, **options)

    def say(self, text: str) -> list[dict[str, Any]]:
        began = time.monotonic()
        message_id = self.send(text)
        self.accept_s.append(time.monotonic() - began)
        self.watch(lambda: self.seen["busy"])
        return [message for message in self.seen["messages"] if message["id"] > message_id]

    def watch(self, is_waiting: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while self.poll() and is_waiting():
            assert time.monotonic() < deadline, f"{self.id} was kept waiting."
            time.sleep(POLL_S["busy"])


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


def plan(turns: int, *, in_one_chat: bool = False) -> list[Visit]:
    """A visit is one turn in a new conversation. With `in_one_chat`, each six questions share one."""
    chance, numbers, visits = random.Random(1), count(100_000), []

    def order(total_paise: int, *charges_paise: int) -> Order:
        return Order(chance.choice(list(SHOPS)), f"B-{next(numbers)}", total_paise, charges_paise)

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
            widget.http.close()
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
    path.write_text(json.dumps(about | figures) + "\n")
    print(f"\n{about['hardware']}. The model and the gateways are stand-ins. The figures are in {path}.")
