"""What goes wrong. Each fault does its harm, and then mends it as a supervisor or the vendor would."""

import os
import random
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

import redis

from tests import servers
from tests.chaos import outside

PAST_EVERY_LEASE_S = 130  # a turn's lasts 90 s, and a payout's or an email's 120 s
OUTAGE_S = 3
AMBUSH_S = 30  # how long a fault waits for the call that it is meant to spoil


@dataclass(frozen=True)
class Fault:
    name: str
    weight: int
    targets: tuple  # it strikes any one of these that no other fault is at
    strike: Callable  # of the stack and the target. It returns False if it found nothing to harm.
    is_long: bool = False


def kill(stack, name):
    stack.processes[name].kill()
    _bring_back(stack, name)


def stop(stack, name, *, how=None):
    assert stack.processes[name].stop(how), f"{name} did not stop when it was asked to."
    time.sleep(OUTAGE_S)
    _bring_back(stack, name)


def pause(stack, name):
    process = stack.processes[name]
    process.pause()
    time.sleep(PAST_EVERY_LEASE_S)
    process.resume()
    time.sleep(OUTAGE_S)  # for it to do its worst before anything else is done to it


def as_it_pays(harm):
    """Strike when the gateway has made a refund, and the worker has yet to hear of it."""

    def strike(stack, name):
        process, caught = stack.processes[name], threading.Event()

        def catch(gateway):
            if not caught.is_set() and process.is_connected_to(gateway.port):
                process.pause()
                caught.set()

        with outside.watching(stack.gateways.values(), catch):
            caught.wait(AMBUSH_S)
        return caught.is_set() and harm(stack, name)

    return strike


def kill_a_web_worker(stack, name):
    """uvicorn replaces it."""
    if not (workers := stack.processes[name].children("spawn_main")):
        return False
    os.kill(min(workers), signal.SIGKILL)
    time.sleep(OUTAGE_S)
    return True


def flush(stack, name):
    if stack.processes[name].is_running:  # so the port is still ours
        with redis.Redis("127.0.0.1", stack.redis_port) as client:
            return client.flushall()
    return False


def trouble(stack, name, *, what):
    service = {"model": stack.model, "mail": stack.mail, **stack.gateways}[name]
    before, service.trouble = service.spoiled, what
    with suppress(AssertionError):
        servers.wait_until(lambda: service.spoiled > before, "a call is spoiled", timeout_s=AMBUSH_S)
    time.sleep(OUTAGE_S / 2)
    service.trouble = None
    return service.spoiled > before


def _bring_back(stack, name):
    stack.processes[name].start()
    stack.processes[name].wait_until_ready()


TURNS, PAYMENTS, GATEWAYS = ("turns.1", "turns.2"), ("payments.1", "payments.2"), ("razorpay", "stripe")

IN_PRODUCTION = [
    Fault("turns worker killed", 6, TURNS, kill),
    Fault("turns worker paused past its leases", 2, TURNS, pause, is_long=True),
    Fault("payments worker killed", 3, PAYMENTS, kill),
    Fault("payments worker killed as the gateway pays", 5, PAYMENTS, as_it_pays(kill)),
    Fault("payments worker paused past its leases as the gateway pays", 2, PAYMENTS, as_it_pays(pause), is_long=True),
    Fault("worker stopped gracefully", 2, TURNS + PAYMENTS, stop),
    Fault("one web process killed", 4, ("web",), kill_a_web_worker),
    Fault("every web process killed", 2, ("web",), kill),
    Fault("beat killed", 3, ("beat",), kill),
    Fault("Redis killed", 3, ("redis",), kill),
    Fault("Redis stopped for a while", 3, ("redis",), stop),
    Fault("Redis flushed", 6, ("redis",), flush),
    Fault("PostgreSQL restarted", 2, ("postgres",), stop),
    Fault("PostgreSQL crashed", 3, ("postgres",), partial(stop, how=signal.SIGQUIT)),
    *(Fault(f"model {what}", 3, ("model",), partial(trouble, what=what)) for what in outside.Model.TROUBLES),
    *(Fault(f"gateway {what}", 6, GATEWAYS, partial(trouble, what=what)) for what in outside.Gateway.TROUBLES),
    *(Fault(f"mail server {what}", 4, ("mail",), partial(trouble, what=what)) for what in outside.MailServer.TROUBLES),
]
IN_ONE_PROCESS = [
    Fault("server killed", 1, ("server",), kill),
    Fault("server killed as the gateway pays", 1, ("server",), as_it_pays(kill)),
]


def plan(kinds, count, *, seed):
    """Each kind in proportion to its weight, shuffled, but with the long faults early enough to end under load."""
    chance = random.Random(seed)
    # A kind's first fault ranks before any kind's second, so that a short run has as many kinds as it can.
    ranked = [(nth / kind.weight, chance.random(), kind) for kind in kinds for nth in range(count)]
    chosen = [kind for *_, kind in sorted(ranked, key=lambda entry: entry[:2])[:count]]
    short, long = [kind for kind in chosen if not kind.is_long], [kind for kind in chosen if kind.is_long]
    chance.shuffle(short)
    long.sort(key=lambda kind: kind.name)
    by_turns = [kind for pair in zip(long, reversed(long), strict=True) for kind in pair][: len(long)]
    for nth, kind in enumerate(by_turns):
        short.insert(nth * count * 2 // (3 * len(long)), kind)
    return short


class Saboteur:
    """Runs faults side by side, but never two at one target, and counts those that did harm."""

    def __init__(self, stack, *, say):
        self.done, self.problems = Counter(), []
        self.expects_traffic = True  # while it does, a fault that found nothing to harm tries again
        self._stack, self._say, self._threads = stack, say, []
        self._busy, self._changed = set(), threading.Condition()

    def start(self, fault):
        self._threads.append(threading.Thread(target=self._strike, args=[fault], daemon=True))
        self._threads[-1].start()

    @property
    def is_at_work(self):
        return any(thread.is_alive() for thread in self._threads)

    @property
    def waiting(self):
        """Faults that have been started, and have yet to find a free target."""
        return sum(thread.is_alive() for thread in self._threads) - len(self._busy)

    def supervise(self):
        """A process that exits by itself is a problem, but the run goes on with a new one."""
        with self._changed:
            for name, process in self._stack.processes.items():
                if name not in self._busy and not process.is_running:
                    self.problems.append(f"{name} exited by itself: see {process.log}.")
                    process.start()

    def _strike(self, fault):
        try:
            while not self._did_harm(fault) and self.expects_traffic:
                time.sleep(1)
        except Exception as error:
            self.problems.append(f"After “{fault.name}”: {error}")

    def _did_harm(self, fault):
        with self._one_of(fault.targets) as target:
            self._say(f"{fault.name} ({target})")
            if fault.strike(self._stack, target) is False:
                return False
            self.done[fault.name] += 1
            return True

    @contextmanager
    def _one_of(self, targets):
        with self._changed:
            free = self._changed.wait_for(lambda: [target for target in targets if target not in self._busy])
            self._busy.add(target := free[len(self._threads) % len(free)])
        try:
            yield target
        finally:
            with self._changed:
                self._busy.remove(target)
                self._changed.notify_all()
