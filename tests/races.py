"""Forces a race at a chosen line, instead of hoping that threads collide."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context

from django.db import connection


def at_once(*actions):
    """Run each action on its own thread and connection, in the caller's scope, and return their results."""

    def run(context, action):
        try:
            return context.run(action)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, [copy_context() for _ in actions], actions))


def meet_after(monkeypatch, module, name):
    """Make two threads wait for each other just after `module.name`, where each has checked but not yet written.

    Where a lock keeps the second one out, the first gives up waiting and goes on alone, as it should.
    """
    meeting, original = threading.Barrier(2), getattr(module, name)

    def then_wait(*args, **kwargs):
        result = original(*args, **kwargs)
        with suppress(threading.BrokenBarrierError):
            meeting.wait(timeout=0.5)
        return result

    monkeypatch.setattr(module, name, then_wait)
