"""Hosts an outside MCP client for one customer. It can't be trusted to keep the contracts, so they are kept here."""

import secrets
import threading
from collections.abc import Mapping, Sequence
from typing import Any

from agent import tools
from agent.mcp.server import Meta
from agent.models import Session
from agent.phases import Call
from agent.tools.dispatch import Attempt
from agent.tools.spec import Binding, Result
from refunds.models import Consent

OPENING_TOOL = "find_customer_by_email"
DRY_RUN_KEY = "nimbus/dry_run"


class ExternalHost:
    def __init__(self, session: Session, *, dry_run: bool = False) -> None:
        self._session = session
        self._dry_run = dry_run
        self._one_at_a_time = threading.Lock()
        self._attempt = self._new_attempt()

    def binding(self, meta: Meta) -> Binding:
        return self._attempt.binding

    def call(self, meta: Meta, name: str, arguments: Mapping[str, Any]) -> Result:
        with self._one_at_a_time, tools.acting_for(self._attempt.binding):
            if name == OPENING_TOOL:  # how a client moves on to another order
                self._attempt = self._new_attempt()
            self._attempt.follow_ledger()
            dry_run = self._dry_run or meta.get(DRY_RUN_KEY) is True
            [observation] = self._attempt.dispatch([Call(name, arguments)], dry_run=dry_run)
        return observation.result

    def _new_attempt(self) -> Attempt:
        binding = Binding(
            tenant_id=self._session.tenant_id,
            customer_id=self._session.customer_id,
            session_id=self._session.pk,
            attempt_id=f"mcp{secrets.token_hex(8)}",
            consent=Consent.HOST,
        )
        return Attempt(binding, _call_directly)


def _call_directly(binding: Binding, calls: Sequence[tuple[Call, float]]) -> list[Result]:
    return [tools.call(binding, call.tool, call.args) for call, _ in calls]
