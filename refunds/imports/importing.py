"""Takes a file's orders into the ledger, a batch at a time. The command and the console's worker both call this."""

import sys
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db import connection

from refunds import orders
from refunds.claims import goods
from refunds.claims.goods import Progress
from refunds.imports.reading import FileOrder, OrderFile, Remark
from refunds.orders import Change, Outcome
from tenants import audit
from tenants.errors import Refused

BATCH = 2_000
REFUNDED_PER_BATCH = 200  # each needs queries of its own, and a batch holds its locks until it ends
# SQLite keeps no queue of writers: each one that waits tries again every tenth of a second.
SQLITE_PAUSE_S = 0.11


class Taken(NamedTuple):
    """An order as it is, or would be, stored. That may not be what the file says."""

    row: int
    order_id: str
    email: str
    placed_at: datetime
    paid_paise: int
    refunded_paise: int
    change: Change
    lacks_payment_id: bool
    total_paise: int
    items: tuple[tuple[str, int, int], ...]  # each a name, a quantity and the paise paid
    shipping_paise: int | None
    promised_by: date | None
    parcel: str | None  # the latest shipment's status

    @property
    def goods(self) -> dict[str, Any]:
        """As JSON, for a preview."""
        return {
            "total_paise": self.total_paise,
            "items": [dict(zip(("name", "quantity", "paid_paise"), item, strict=True)) for item in self.items],
            "shipping_paise": self.shipping_paise,
            "promised_by": self.promised_by and self.promised_by.isoformat(),
            "parcel": self.parcel,
        }


@dataclass
class Report:
    """What became, or would become, of some of a file's orders."""

    taken: list[Taken] = field(default_factory=list)
    errors: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)

    @property
    def orders_without_payment_id(self) -> int:
        return sum(order.lacks_payment_id for order in self.taken)

    def added_to(self, counts: Mapping[str, int]) -> dict[str, int]:
        changes = [order.change for order in self.taken]
        own = {change.value: changes.count(change) for change in Change} | {"errors": len(self.errors)}
        return {name: count + counts.get(name, 0) for name, count in own.items()}


def batches(file: OrderFile, *, dry_run: bool, start: int = 0) -> Iterator[list[FileOrder]]:
    batch: list[FileOrder] = []
    refunded = 0
    for index in range(start, len(file.orders)):
        order = file.orders[index]
        if len(batch) == BATCH or refunded == REFUNDED_PER_BATCH:
            yield batch
            batch, refunded = [], 0
            if not dry_run and connection.vendor == "sqlite":
                time.sleep(SQLITE_PAUSE_S)
        batch.append(order)
        refunded += bool(order.details.refunded_paise)
    if batch:
        yield batch


def take(file: OrderFile, batch: list[FileOrder], *, dry_run: bool) -> Report:
    details = [order.goods.added_to(order.details, as_of=file.as_of) for order in batch]
    outcomes = orders.preview(details) if dry_run else orders.record_many(details)
    report = Report()
    for order, outcome in zip(batch, outcomes, strict=True):
        if isinstance(outcome, Refused):
            report.errors.append(Remark(order.row, outcome.message))
        else:
            report.taken.append(_as_stored(order.row, outcome))
            report.notes += [Remark(order.row, note) for note in outcome.notes]
    return report


def _as_stored(row: int, outcome: Outcome) -> Taken:
    entry, order = outcome.entry, outcome.order
    paid_paise = sum(payment.captured_paise for payment in entry.payments)
    by_payment = (max(p.reported_refunded_paise, entry.refunded_paise.get(p.reference, 0)) for p in entry.payments)
    refunded_paise = max(order.reported_refunded_paise, sum(by_payment))
    lacks_id = any(payment.reference_is_ours and not payment.method for payment in entry.payments)
    shipments = goods.shipments_of(order)
    latest = goods.latest_shipment(shipments, None) if shipments else None
    return Taken(
        row=row,
        order_id=order.number,
        email=entry.email,
        placed_at=order.placed_at,
        paid_paise=paid_paise,
        refunded_paise=refunded_paise,
        change=outcome.change,
        lacks_payment_id=lacks_id,
        total_paise=order.total_paise,
        items=tuple((sys.intern(item["name"]), item["quantity"], item["paid_paise"]) for item in order.items),
        shipping_paise=order.shipping_paise,
        promised_by=order.promised_by,
        parcel=None if shipments is None else latest.status if latest else Progress.UNDISPATCHED,
    )


def audit_import(*, actor: str, layout: str, sha256: str, counts: Mapping[str, Any], is_complete: bool) -> None:
    audit.record("orders.imported", actor=actor, layout=layout, sha256=sha256, is_complete=is_complete, **counts)
