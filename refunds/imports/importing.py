"""Takes a file's orders into the ledger, a batch at a time. The command and the console's worker both call this."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.db import connection

from refunds import orders
from refunds.imports.reading import FileOrder, OrderFile, Remark
from refunds.orders import Change
from tenants import audit
from tenants.errors import Refused

BATCH = 2_000
REFUNDED_PER_BATCH = 200  # each needs queries of its own, and a batch holds its locks until it ends
# SQLite keeps no queue of writers: each one that waits tries again every tenth of a second.
SQLITE_PAUSE_S = 0.11


@dataclass
class Report:
    """What became, or would become, of some of a file's orders."""

    taken: list[tuple[FileOrder, Change]] = field(default_factory=list)
    errors: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)

    def added_to(self, counts: Mapping[str, int]) -> dict[str, int]:
        changes = [change for _, change in self.taken]
        own = {change.value: changes.count(change) for change in Change} | {"errors": len(self.errors)}
        return {name: count + counts.get(name, 0) for name, count in own.items()}


def batches(file: OrderFile, *, dry_run: bool, start: int = 0) -> Iterator[list[FileOrder]]:
    batch: list[FileOrder] = []
    refunded = 0
    for order in file.orders[start:]:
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
    details = [replace(order.details, as_of=file.as_of) for order in batch]
    outcomes = orders.preview(details) if dry_run else orders.record_many(details)
    report = Report()
    for order, outcome in zip(batch, outcomes, strict=True):
        if isinstance(outcome, Refused):
            report.errors.append(Remark(order.row, outcome.message))
        else:
            report.taken.append((order, outcome.change))
            report.notes += [Remark(order.row, note) for note in outcome.notes]
    return report


def audit_import(*, actor: str, layout: str, sha256: str, counts: Mapping[str, Any], is_complete: bool) -> None:
    audit.record("orders.imported", actor=actor, layout=layout, sha256=sha256, is_complete=is_complete, **counts)
