"""What staff do with an uploaded file: hand it in, answer a question about it, start the import, or discard it."""

import hashlib
from dataclasses import asdict
from datetime import timedelta
from functools import partial

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from refunds.imports import cells, limits
from refunds.imports.options import Options
from refunds.models.imports import Upload, UploadPiece
from tenants.errors import Conflict
from tenants.jobs import leases

KEPT_WAITING = timedelta(hours=24)

Stage = Upload.Stage


def receive(file: UploadedFile, *, actor: str) -> Upload:
    limits.check_size(file.size or 0)
    with transaction.atomic():
        upload = Upload.objects.create(
            file_name=cells.words(file.name or "", longest=200), actor=actor, due_at=timezone.now()
        )
        digest = hashlib.sha256()
        for content in iter(partial(file.read, limits.MB), b""):
            digest.update(content)
            UploadPiece.objects.create(upload=upload, content=content)
        upload.sha256 = digest.hexdigest()
        upload.save(update_fields=["sha256"])
        leases.nudge(upload)
    return upload


@transaction.atomic
def check_again(upload_id: str, options: Options) -> None:
    upload = _locked(upload_id, *Upload.WAITING)
    upload.options, upload.revision = asdict(options), upload.revision + 1
    _begin(upload, Stage.CHECKING)


@transaction.atomic
def start(upload_id: str, *, revision: int, actor: str) -> None:
    upload = _locked(upload_id, Stage.READY)
    if revision != upload.revision:
        raise Conflict("stale", "The file has been read another way since you saw this preview. Look at it again.")
    upload.actor = actor
    _begin(upload, Stage.IMPORTING)


@transaction.atomic
def discard(upload_id: str) -> None:
    close(_locked(upload_id, Stage.CHECKING, *Upload.WAITING), Stage.DISCARDED)


def wait_for_staff(upload: Upload, stage: Upload.Stage) -> None:
    upload.stage = stage
    upload.save()
    leases.reschedule(upload, after=KEPT_WAITING)


def close(upload: Upload, stage: Upload.Stage) -> None:
    """The file holds customers' data, and is of no more use."""
    upload.pieces.all().delete()
    if stage == Stage.DISCARDED:
        upload.remarks.all().delete()
    upload.stage, upload.preview = stage, {}
    upload.save()
    leases.reschedule(upload, after=None)


def _locked(upload_id: str, *stages: Upload.Stage) -> Upload:
    upload = Upload.objects.select_for_update(no_key=True).get(pk=upload_id)
    if upload.stage not in stages:
        raise Conflict("stale", f"Nothing was changed: this file is now marked “{upload.get_stage_display()}”.")
    return upload


def _begin(upload: Upload, stage: Upload.Stage) -> None:
    upload.stage, upload.problem_code, upload.problem = stage, "", ""
    upload.attempts = upload.rows_read = upload.orders_found = upload.orders_done = upload.orders_without_payment_id = 0
    upload.counts, upload.preview = {}, {}
    upload.save()
    leases.reschedule(upload, after=timedelta())
    leases.nudge(upload)
