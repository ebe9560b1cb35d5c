"""The audit log: one hash chain for each tenant, and one for events that belong to none."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC
from functools import partial
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.utils import timezone

from tenants.database import in_batches, insert_statement
from tenants.models import AuditEvent, AuditHead, Tenant
from tenants.scope import all_tenants, current_tenant

# An actor is one of these, a member of staff's email address or a customer's id.
AGENT = "agent"
SYSTEM = "system"


class BrokenChain(Exception):
    """The message names the first event that does not verify."""


@dataclass(frozen=True)
class Head:
    chain: str
    seq: int
    hash: str


_MOVE_HEAD = "UPDATE tenants_audithead SET seq = %s, hash = %s WHERE chain = %s AND seq = %s AND hash = %s"
# By this transaction, whose next event then need not read the head again.
_last_written: ContextVar[Head | None] = ContextVar("last_written", default=None)


def record(action: str, /, *, actor: str, order_number: str = "", **data: Any) -> AuditEvent:
    """Append to the chain of the tenant in scope, in the transaction of the change that it describes."""
    return record_for(current_tenant(), action, actor=actor, order_number=order_number, **data)


def record_for(tenant: Tenant | None, action: str, /, *, actor: str, order_number: str = "", **data: Any) -> AuditEvent:
    # What is hashed must be exactly what either database gives back.
    data = json.loads(json.dumps(data, cls=DjangoJSONEncoder))
    event = AuditEvent(tenant=tenant, action=action, actor=actor, order_number=order_number, data=data)
    with transaction.atomic(savepoint=False), all_tenants():
        head = _last_written.get()
        while not (head and head.chain == chain_name(tenant) and _append(event, head)):
            locked = lock_head(tenant)
            head = Head(locked.chain, locked.seq, locked.hash)
        _last_written.set(Head(head.chain, event.seq, event.hash))
        transaction.on_commit(partial(_last_written.set, None))
    return event


def _append(event: AuditEvent, head: Head) -> bool:
    """False, with nothing written, if the chain does not end at that head: a rollback may have undone it."""
    event.seq, event.at = head.seq + 1, timezone.now()
    event.hash = _link(head.hash, entry(event))
    insert, values = insert_statement(event)
    moved: list[Any] = [event.seq, event.hash, head.chain, head.seq, head.hash]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # as one statement, which shortens the hold on a tenant's busiest lock
            cursor.execute(f"WITH moved AS ({_MOVE_HEAD} RETURNING 1) {insert} FROM moved RETURNING id", moved + values)
        else:
            cursor.execute(_MOVE_HEAD, moved)
            cursor.execute(f"{insert} WHERE %s RETURNING id", [*values, cursor.rowcount])
        event.pk = next((pk for (pk,) in cursor.fetchall()), None)
    return event.pk is not None


def lock_head(tenant: Tenant | None) -> AuditHead:
    chain = chain_name(tenant)
    return AuditHead.objects.select_for_update().get_or_create(chain=chain, defaults={"hash": _genesis(chain)})[0]


def entry(event: AuditEvent) -> dict[str, Any]:
    """An event as it is hashed and exported. Stored chains depend on this form, so it never changes."""
    return {
        "seq": event.seq,
        "at": event.at.astimezone(UTC).isoformat(timespec="microseconds"),
        "action": event.action,
        "actor": event.actor,
        "order_id": event.order_number,
        "data": event.data,
        "hash": event.hash,
    }


def canonical(value: object) -> str:
    """The one spelling of a value that is hashed or signed."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def chain_name(tenant: Tenant | None) -> str:
    return f"tenant:{tenant.slug}" if tenant else "platform"


def head_of(tenant: Tenant | None) -> Head:
    chain = chain_name(tenant)
    row = AuditHead.objects.filter(chain=chain).first()
    return Head(chain, row.seq, row.hash) if row else Head(chain, 0, _genesis(chain))


def ends(tenant: Tenant | None) -> tuple[Head, int]:
    """The head, and the number up to which a check must read: the head's, or that of a stray event beyond it."""
    with all_tenants():
        # Read before the head, so that an event appended meanwhile is not taken for a stray one.
        last_seq = AuditEvent.objects.filter(tenant=tenant).order_by("seq").values_list("seq", flat=True).last() or 0
        head = head_of(tenant)
    return head, max(head.seq, last_seq)


def verify(tenant: Tenant | None) -> Head:
    """Check a stored chain from its first event to its head, or raise `BrokenChain`."""
    head, last_seq = ends(tenant)
    with all_tenants():
        events = AuditEvent.objects.filter(tenant=tenant, seq__lte=last_seq)
        verify_entries(map(entry, in_batches(events, "seq")), head)
    return head


def verify_entries(entries: Iterable[Mapping[str, Any]], head: Head, *, after: Head | None = None) -> None:
    """Needs no database, so it checks an export as well. With `after`, the entries continue from that event."""
    seq, previous = (after.seq, after.hash) if after else (0, _genesis(head.chain))
    first = seq + 1
    for seq, current in enumerate(entries, start=first):
        if current["seq"] != seq:
            raise BrokenChain(f"Event {seq} of {head.chain} is missing.")
        if seq > head.seq:
            raise BrokenChain(f"Event {seq} of {head.chain} lies beyond the chain's head.")
        previous = _link(previous, current)
        if current["hash"] != previous:
            raise BrokenChain(f"Event {seq} of {head.chain} ({current['action']}) has been altered.")
    if seq < head.seq:
        raise BrokenChain(f"Event {seq + 1} of {head.chain} is missing: the chain should end at {head.seq}.")
    if previous != head.hash:
        raise BrokenChain(f"Event {seq} of {head.chain} does not match the chain's head.")


def _genesis(chain: str) -> str:
    return hashlib.sha256(chain.encode()).hexdigest()


def _link(previous: str, current: Mapping[str, Any]) -> str:
    hashed = {name: value for name, value in current.items() if name != "hash"}
    return hashlib.sha256(f"{previous}{canonical(hashed)}".encode()).hexdigest()
