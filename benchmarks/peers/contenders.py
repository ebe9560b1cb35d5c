"""Each contender has a process and a database of its own, so that its CPU and its bytes can be counted."""

import multiprocessing
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, Protocol

import psycopg
from django.utils.module_loading import import_string

CLOCKS = (time.perf_counter, time.process_time, time.thread_time)
KEPT_VARIABLES = ("PATH", "HOME", "LANG", "TMPDIR", "NIMBUS_EMBEDDINGS", "HF_", "SSL_")


@dataclass(frozen=True)
class Services:
    model_url: str
    model_key: str
    database_url: str
    redis_url: str
    folder: str


@dataclass(frozen=True)
class Case:
    chat: str
    order: str
    rupees: int
    needs_approval: bool = False

    @property
    def email(self) -> str:
        return f"{self.chat}@example.com"

    @property
    def text(self) -> str:
        return f"My order {self.order} arrived very late. Please refund the ₹{self.rupees}."


@dataclass(frozen=True)
class Sample:
    wall_ms: float
    cpu_ms: float  # of every thread
    callers_cpu_ms: float  # of the one that plays the customer and the reviewer


class Agent(Protocol):
    def prepare(self, cases: list[Case]) -> None:
        """Whatever the shop would have done beforehand. It is not timed."""

    def refund(self, case: Case) -> None:
        """From the customer's message to the email."""

    def check(self, case: Case) -> None:
        """Raise unless the case was paid once and emailed once. It is not timed."""


class Contender:
    def __init__(self, pipe: Connection, database_url: str) -> None:
        self._pipe, self._database_url = pipe, database_url

    def ask(self, method: str, *arguments: Any) -> Any:
        self._pipe.send((method, arguments))
        return self._pipe.recv()

    def refund(self, case: Case) -> Sample:
        sample: Sample = self.ask("refund", case)
        self.ask("check", case)
        return sample

    def stored_bytes(self) -> int:
        """Rows, TOAST and indexes, with the row versions that updates leave behind."""
        with psycopg.connect(self._database_url) as database:
            sizes = database.execute("SELECT pg_total_relation_size(relid) FROM pg_stat_user_tables")
            return sum(size for (size,) in sizes)


@contextmanager
def started(agent_class: str, services: Services) -> Iterator[Contender]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, agent_class, services))
    process.start()
    theirs.close()
    try:
        yield Contender(ours, services.database_url)
    finally:
        ours.close()
        process.join(timeout=10)
        process.kill()
        process.join()


def _serve(pipe: Connection, agent_class: str, services: Services) -> None:
    for name in list(os.environ):  # so that no library finds a key, a proxy or somewhere to send traces
        if not name.startswith(KEPT_VARIABLES):
            del os.environ[name]
    agent: Agent = import_string(agent_class)(services)
    while True:
        try:
            method, arguments = pipe.recv()
        except EOFError:
            return
        before = [clock() for clock in CLOCKS]
        answer = getattr(agent, method)(*arguments)
        sample = Sample(*((clock() - began) * 1000 for clock, began in zip(CLOCKS, before, strict=True)))
        pipe.send(sample if method == "refund" else answer)
