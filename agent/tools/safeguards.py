"""Safeguards follow from a tool's class, here and nowhere else."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from typing import Any

from django.db import transaction
from pydantic import ValidationError

from agent.models import Turn
from agent.tools.spec import Arguments, Binding, BlastRadius, Caller, Result, Tool
from tenants import audit
from tenants.errors import Refused
from tenants.jobs import idempotency, leases, switches


class Safeguard(StrEnum):
    SCHEMA = "typed schema"
    AUDIT = "audit"
    KEY = "idempotency key"
    RATE_CAP = "rate cap"
    DRY_RUN = "dry run"
    KILL_SWITCH = "kill switch"
    GATE = "approval gate"


FROM_CLASS = {
    Safeguard.SCHEMA: BlastRadius.READ,
    Safeguard.AUDIT: BlastRadius.CHEAP_TO_UNDO,
    Safeguard.KEY: BlastRadius.CHEAP_TO_UNDO,
    Safeguard.RATE_CAP: BlastRadius.COSTLY_TO_UNDO,
    Safeguard.DRY_RUN: BlastRadius.COSTLY_TO_UNDO,
    Safeguard.KILL_SWITCH: BlastRadius.COSTLY_TO_UNDO,
    # The gate needs no call from here: nothing but the gate can release a refund for payment.
    Safeguard.GATE: BlastRadius.IRREVERSIBLE,
}


def of(tool: Tool) -> set[Safeguard]:
    return {safeguard for safeguard, lowest in FROM_CLASS.items() if tool.blast_radius >= lowest}


def matrix(tools: Iterable[Tool]) -> str:
    """The Markdown table in docs/design-notes.md."""
    rows = [["Tool", "Class", *(safeguard.capitalize() for safeguard in Safeguard)], ["---"] * (len(Safeguard) + 2)]
    for tool in tools:
        ticks = ("✓" if safeguard in of(tool) else "" for safeguard in Safeguard)
        rows.append([f"`{tool.name}`", str(int(tool.blast_radius)), *ticks])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def check_equipped(tool: Tool) -> Tool:
    """Refuse to start with a tool that lacks what its class calls for."""
    needs = {Safeguard.KEY: tool.key, Safeguard.RATE_CAP: tool.rate, Safeguard.KILL_SWITCH: tool.switch}
    for safeguard, given in needs.items():
        if (safeguard in of(tool)) != (given is not None):
            raise TypeError(f"The {safeguard} of {tool.name} does not match its class.")
    return tool


def run(tool: Tool, caller: Caller, raw_arguments: Mapping[str, Any]) -> Result:
    arguments = _validate(tool, raw_arguments)
    if tool.key is None:
        return tool.run(caller, arguments)

    key = tool.key(caller, arguments)

    def act() -> Result:
        result = tool.run(caller, arguments)
        audit.record(
            "tool.called",
            actor=audit.AGENT,
            order_number=result.get("order_id", ""),
            tool=tool.name,
            key=key,
            customer_id=caller.customer.pk,
            conversation_id=caller.binding.session_id,
        )
        return result

    with _transaction(caller.binding):
        if tool.rate:
            tool.rate.spend(caller.customer.pk)
        result = idempotency.once(key, act)
        if tool.switch and switches.is_set(tool.switch):
            result["held_by_switch"] = str(tool.switch)  # the payout or email waits until it is cleared
        if caller.binding.dry_run:
            transaction.set_rollback(True)  # so every check has run, and nothing has happened
            result["dry_run"] = True
    return result


@contextmanager
def _transaction(binding: Binding) -> Iterator[None]:
    fenced = binding.turn_id is not None
    with leases.holding(Turn, binding.turn_id, binding.lease) if fenced else transaction.atomic():
        yield


def _validate(tool: Tool, raw_arguments: Mapping[str, Any]) -> Arguments:
    try:
        arguments = tool.arguments.model_validate_json(json.dumps(raw_arguments))
    except ValidationError as error:
        problems = [f"{'.'.join(map(str, e['loc'])) or 'arguments'}: {e['msg']}" for e in error.errors()]
        raise Refused("invalid_arguments", "; ".join(problems)) from None
    if any(isinstance(value, str) and "\x00" in value for _, value in arguments):
        raise Refused("invalid_arguments", "Text may not hold a NUL character.")
    return arguments
