"""Checks or imports an upload. A batch and the count of orders done commit together, so a crash loses nothing."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from refunds.imports import importing, reading, uploads
from refunds.imports.dates import DatesUnclear
from refunds.imports.importing import BATCH, Report
from refunds.imports.options import Options
from refunds.imports.reading import OrderFile
from refunds.models.imports import Upload, UploadPiece, UploadRemark
from tenants.errors import Refused
from tenants.jobs import leases

LEASE = timedelta(minutes=2)  # renewed at every step
MAX_ATTEMPTS = 3  # with no batch done between them
ORDERS_SHOWN = 10

Stage = Upload.Stage


def advance(upload_id: str) -> None:
    upload = leases.claim(Upload, upload_id, duration=LEASE)
    if upload is None:
        return
    if upload.is_waiting:
        with _step(upload):
            uploads.close(upload, Stage.DISCARDED)
        return
    try:
        if upload.attempts > MAX_ATTEMPTS:
            raise Refused("gave_up", f"The work stopped {MAX_ATTEMPTS} times at the same place. Upload the file again.")
        _take(upload, _read(upload))
    except Refused as refusal:
        upload.problem_code, upload.problem = refusal.code, refusal.message
        with _step(upload):
            if isinstance(refusal, DatesUnclear):
                upload.problem = refusal.finding  # the page asks its own question
                uploads.wait_for_staff(upload, Stage.UNCLEAR)
            else:
                _finish(upload, Stage.FAILED)
        return
    with _step(upload):
        if upload.stage == Stage.CHECKING:
            uploads.wait_for_staff(upload, Stage.READY)
        else:
            _finish(upload, Stage.DONE)


@contextmanager
def _step(upload: Upload) -> Iterator[None]:
    with leases.holding(Upload, upload.pk, upload.lease):
        upload.due_at = timezone.now() + LEASE
        yield
        upload.save()


def _read(upload: Upload) -> OrderFile:
    def note_progress(rows: int) -> None:
        with _step(upload):
            upload.rows_read = rows

    with tempfile.TemporaryFile() as file:
        for piece_id in upload.pieces.values_list("pk", flat=True):
            for content in UploadPiece.objects.filter(pk=piece_id).values_list("content", flat=True):
                file.write(content)
        # Read as at the time of the upload, so that every attempt finds the same orders in the same places.
        return reading.read(
            file,
            Options(**upload.options),
            now=upload.created_at,
            progress=note_progress,
            how_to_state_mark="choose the decimal mark under “Read the file another way” in the preview",
        )


def _take(upload: Upload, found: OrderFile) -> None:
    dry_run = upload.stage == Stage.CHECKING
    if not upload.orders_done:
        with _step(upload):
            upload.remarks.all().delete()
            upload.layout, upload.orders_found, upload.counts = found.layout.name, len(found.orders), {}
        for offset in range(0, max(len(found.errors), len(found.notes), 1), BATCH):
            with _step(upload):
                _add(upload, Report([], found.errors[offset : offset + BATCH], found.notes[offset : offset + BATCH]))
    for batch in importing.batches(found, dry_run=dry_run, start=upload.orders_done):
        previewed = importing.take(found, batch, dry_run=True) if dry_run else None  # with no lock held
        with _step(upload):
            _add(upload, previewed or importing.take(found, batch, dry_run=False))
            upload.orders_done += len(batch)
            upload.attempts = 1


def _add(upload: Upload, report: Report) -> None:
    UploadRemark.objects.bulk_create(
        UploadRemark(upload=upload, row=row, is_error=is_error, message=message)
        for is_error, remarks in ((True, report.errors), (False, report.notes))
        for row, message in remarks
    )
    upload.counts = report.added_to(upload.counts)
    upload.orders_without_payment_id += report.orders_without_payment_id
    if upload.stage == Stage.CHECKING:
        _add_to_preview(upload, report)


def _add_to_preview(upload: Upload, report: Report) -> None:
    preview = upload.preview = upload.preview or {"orders": [], "paid_paise": 0, "refunded_paise": 0}
    for order in report.taken:
        preview["paid_paise"] += order.paid_paise
        preview["refunded_paise"] += order.refunded_paise
        if len(preview["orders"]) < ORDERS_SHOWN:
            preview["orders"].append(
                {
                    "row": order.row,
                    "order_id": order.order_id,
                    "email": order.email,
                    "placed_at": order.placed_at.isoformat(),
                    "paid_paise": order.paid_paise,
                    "refunded_paise": order.refunded_paise,
                    "change": order.change,
                    **order.goods,
                }
            )


def _finish(upload: Upload, stage: Upload.Stage) -> None:
    has_imported = upload.stage == Stage.IMPORTING
    uploads.close(upload, stage)
    if has_imported:
        importing.audit_import(
            actor=upload.actor,
            layout=upload.layout,
            sha256=upload.sha256,
            counts=upload.counts,
            is_complete=stage == Stage.DONE,
        )
