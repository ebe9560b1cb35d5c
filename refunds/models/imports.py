"""Order files that staff have uploaded."""

from django.db import models
from django.utils import timezone

from tenants.ids import NewId
from tenants.models import Leased, TenantModel
from tenants.models.base import due_index


class Upload(Leased):
    task = "refunds.imports.tasks.advance_upload"  # a released name, not an import path

    class Stage(models.TextChoices):
        CHECKING = "checking"
        UNCLEAR = "unclear", "Needs an answer"
        READY = "ready", "Ready to import"
        IMPORTING = "importing"
        DONE = "done", "Imported"
        FAILED = "failed"
        DISCARDED = "discarded"

    WORKING = (Stage.CHECKING, Stage.IMPORTING)
    WAITING = (Stage.UNCLEAR, Stage.READY)

    id = models.CharField(primary_key=True, max_length=24, default=NewId("imp"), editable=False)
    file_name = models.CharField(max_length=200)
    sha256 = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)
    actor = models.EmailField()  # who uploaded it, and from then on who started the import
    options = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=1)  # of the preview

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.CHECKING)
    problem_code = models.CharField(max_length=30, blank=True)
    problem = models.TextField(blank=True)
    layout = models.CharField(max_length=20, blank=True)
    rows_read = models.PositiveIntegerField(default=0)
    orders_found = models.PositiveIntegerField(default=0)
    orders_done = models.PositiveIntegerField(default=0)
    orders_without_payment_id = models.PositiveIntegerField(default=0, db_default=0)
    counts = models.JSONField(default=dict)
    # The preview's first orders and totals. Like the file, it holds customers' data and is erased at the end.
    preview = models.JSONField(default=dict)

    class Meta:
        ordering = ["-created_at", "pk"]
        indexes = [due_index("upload")]

    @property
    def is_working(self) -> bool:
        return self.stage in self.WORKING

    @property
    def orders_taken(self) -> int:
        return sum(count for name, count in self.counts.items() if name != "errors")

    @property
    def is_waiting(self) -> bool:
        return self.stage in self.WAITING


class UploadPiece(TenantModel):
    """The file is kept in the database, since that is all that a worker shares with the web server."""

    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="pieces")
    content = models.BinaryField()

    class Meta:
        ordering = ["pk"]


class UploadRemark(TenantModel):
    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="remarks")
    row = models.PositiveIntegerField()  # 0 for the file as a whole
    is_error = models.BooleanField()
    message = models.TextField()

    class Meta:
        ordering = ["-is_error", "row", "pk"]
