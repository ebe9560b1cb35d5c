import gc
import hashlib
import json
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import IO, Any

from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from refunds.imports import importing, reading
from refunds.imports.importing import Report, Taken
from refunds.imports.options import DateOrder, DecimalMark, Options, SerialDates
from refunds.imports.reading import OrderFile
from tenants import audit, rupees
from tenants.management import base
from tenants.scope import tenant_scope

ORDERS_SHOWN = 10


class Command(base.Command):
    help = "Import orders from a Shopify, WooCommerce, Razorpay, Stripe or plain file, as CSV or XLSX."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--tenant", required=True)
        parser.add_argument("--dry-run", action="store_true", help="say what would happen, and change nothing")
        parser.add_argument("--json", action="store_true", dest="as_json")
        parser.add_argument("--date-order", choices=DateOrder.values, default="", help="how to read 01/02/2026")
        parser.add_argument(
            "--serial-dates", choices=SerialDates.values, default="", help="how to read 46023 among text dates"
        )
        parser.add_argument("--decimal-mark", choices=DecimalMark.values, default="", help="how to read 1.234")
        parser.add_argument("--newest", action="store_true", help="this file is newer than all imported before")

    def handle(self, *, file: Path, tenant: str, dry_run: bool, as_json: bool, **given: Any) -> None:
        gc.set_threshold(20_000)  # reading and merging make many objects, and little garbage
        options = Options(**{field.name: given[field.name] for field in fields(Options)})
        with tenant_scope(owner := self.tenant(tenant)), timezone.override(owner.zone):
            with _opened(file) as stream:
                found = reading.read(
                    stream,
                    options,
                    now=timezone.now(),
                    progress=lambda rows: self.show(f"Read {rows:,} rows"),
                    how_to_state_mark="say with --decimal-mark point or --decimal-mark comma",
                )
                stream.seek(0)
                sha256 = hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[arg-type]
            report = self.take(found, sha256, dry_run=dry_run)
            report.taken.sort(key=lambda taken: taken.row)
            (self.write_json if as_json else self.write_text)(found, report, dry_run=dry_run)
        if not report.taken:
            row, cause = min(report.errors)
            raise CommandError(f"No row can be used. Row {row}: {cause}")

    def take(self, found: OrderFile, sha256: str, *, dry_run: bool) -> Report:
        whole, done = Report([], found.errors, found.notes), 0
        if connection.vendor == "sqlite":  # a server's small page cache would have the indexes read over and over
            connection.cursor().execute("PRAGMA cache_size=-32000")
        gc.freeze()  # or the collector would keep walking over all that is already loaded
        try:
            for batch in importing.batches(found, dry_run=dry_run):
                part = importing.take(found, batch, dry_run=dry_run)
                whole.taken += part.taken
                whole.errors += part.errors
                whole.notes += part.notes
                done += len(batch)
                self.show(f"{'Checked' if dry_run else 'Imported'} {done:,} of {len(found.orders):,} orders")
        except KeyboardInterrupt:
            raise CommandError(f"Stopped after {done:,} orders: run the same command again to finish.") from None
        finally:
            gc.unfreeze()
            self.show("")
            if done and not dry_run:
                importing.audit_import(
                    actor=audit.SYSTEM,
                    layout=found.layout.name,
                    sha256=sha256,
                    counts=whole.added_to({}),
                    is_complete=done == len(found.orders),
                )
        return whole

    def show(self, progress: str) -> None:
        if self.stderr.isatty():
            self.stderr.write(f"\r\x1b[K{progress}", style_func=str, ending="")
            self.stderr.flush()

    def write_text(self, found: OrderFile, report: Report, *, dry_run: bool) -> None:
        for row, message in sorted(report.errors):
            self.stdout.write(f"Row {row} is left out. {message}")
        for row, message in sorted(report.notes):
            self.stdout.write(f"Note on row {row}. {message}" if row else f"Note. {message}")
        for order in report.taken[: ORDERS_SHOWN if dry_run else 0]:
            self.stdout.write(
                f"{order.order_id}  {order.email}  {timezone.localtime(order.placed_at):%d %b %Y %H:%M}  "
                f"{rupees.display(order.paid_paise)}, {rupees.display(order.refunded_paise)} refunded  ({order.change})"
            )
            for line in _goods_of(order):
                self.stdout.write(f"    {line}")
        summary = "{new:,} new, {updated:,} updated, {unchanged:,} unchanged. Rows left out: {errors:,}."
        self.stdout.write(f"Orders in the {found.layout.name} layout: {summary.format(**report.added_to({}))}")
        if lacking := report.orders_without_payment_id:
            self.stdout.write(f"Orders with no payment id from the gateway: {lacking:,}. Import its report too.")
        if dry_run:
            self.stdout.write("This was a dry run: nothing was changed.")

    def write_json(self, found: OrderFile, report: Report, *, dry_run: bool) -> None:
        """An order at a time, since the whole document would double the memory that a large file needs."""
        orders = (
            {
                "order_id": order.order_id,
                "email": order.email,
                "placed_at": timezone.localtime(order.placed_at).isoformat(),
                "amount_paise": order.paid_paise,
                "refunded_paise": order.refunded_paise,
                "change": order.change,
                **order.goods,
            }
            for order in report.taken
        )
        self.stdout.write(f'{{"layout": {json.dumps(found.layout.name)}, "dry_run": {json.dumps(dry_run)}', ending="")
        self.write_list("orders", orders)
        self.write_list("errors", (remark._asdict() for remark in sorted(report.errors)))
        self.write_list("notes", (remark._asdict() for remark in sorted(report.notes)))
        self.stdout.write("}")

    def write_list(self, name: str, items: Iterable[dict[str, Any]]) -> None:
        self.stdout.write(f',\n"{name}": [', ending="")
        for index, item in enumerate(items):
            self.stdout.write(f"{',' if index else ''}\n  {json.dumps(item)}", ending="")
        self.stdout.write("]", ending="")


def _goods_of(order: Taken) -> Iterator[str]:
    for name, quantity, paise in order.items:
        yield f"{quantity} × {''.join(filter(str.isprintable, name))}: {rupees.display(paise)}"
    if order.shipping_paise:
        yield f"Shipping and fees: {rupees.display(order.shipping_paise)}"
    if not order.paid_paise:
        yield f"Unpaid: {rupees.display(order.total_paise)}"
    if order.promised_by:
        yield f"Promised by {order.promised_by:%d %b %Y}"
    if order.parcel:
        yield order.parcel.replace("_", " ").capitalize()


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as stream:
            if not stream.seekable():
                raise CommandError(f"{path} is a pipe: save it as a file first.")
            yield stream
    except OSError as error:
        raise CommandError(f"Can't read {path}: {(error.strerror or str(error)).lower()}.") from None
