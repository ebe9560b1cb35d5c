"""Kills the process, in simulation, just after a chosen commit or outside call."""

import threading
from contextlib import contextmanager, suppress

from anthropic.resources import Messages
from django.core.mail import EmailMessage
from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from agent.mcp.client import ToolClient
from refunds.gateways.base import RealGateway
from refunds.gateways.sandbox import Sandbox
from tests.fakes.gateway import Killed

OUTSIDE_CALLS = [
    (Sandbox, "send"),
    (Sandbox, "find"),
    (RealGateway, "send"),
    (RealGateway, "find"),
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
        monkeypatch.setattr(connections["default"], "execute_wrappers", [self._around_statement])
        commit = BaseDatabaseWrapper.commit
        monkeypatch.setattr(BaseDatabaseWrapper, "commit", lambda database: (commit(database), self._boundary()))

    def blows_during(self, action, *, at):
        self.left, self.is_blown = at, False
        with suppress(Killed):
            action()
        self.left = None
        return self.is_blown

    @contextmanager
    def spared(self):
        """For what another process does meanwhile."""
        left, self.left = self.left, None
        yield
        self.left = left

    def _around(self, outside_call):
        def bracketed(*args, **kwargs):
            assert not connection.in_atomic_block, "An outside call was made inside a transaction."
            result = outside_call(*args, **kwargs)
            self._boundary()
            return result

        return bracketed

    def _around_statement(self, execute, sql, *args):
        if self.is_blown and self._is_lit():
            raise Killed
        result = execute(sql, *args)
        if not connection.in_atomic_block and str(sql).startswith(("UPDATE", "INSERT")):  # it commits by itself
            self._boundary()
        return result

    def _is_lit(self):
        return self.left is not None and threading.current_thread() is self.thread

    def _boundary(self):
        if self._is_lit():
            self.left -= 1
            if self.left < 0:
                self.is_blown = True
                connection.run_on_commit.clear()
                raise Killed
