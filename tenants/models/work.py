from django.db import models
from django.utils import timezone

from tenants.ids import NewId
from tenants.models.base import Leased, TenantModel, due_index, unindexed_tenant


class IdempotencyRecord(TenantModel):
    """An intent that has been carried out, and what came of it the first time."""

    tenant = unindexed_tenant()
    key = models.CharField(max_length=160)
    result = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="key_used_once", fields=["tenant", "key"])]


class Email(Leased):
    """The outbox: written in the transaction that causes the email, and sent after it."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        SENT = "sent"
        STORED = "stored", "Stored (no mail server is set)"
        UNDELIVERED = "undelivered"
        WITHHELD = "withheld", "Not sent (the customer was erased)"

    task = "tenants.tasks.deliver_email"

    id = models.CharField(primary_key=True, max_length=24, default=NewId("eml"), editable=False)
    tenant = unindexed_tenant()
    key = models.CharField(max_length=160)
    to = models.EmailField()
    subject = models.CharField(max_length=200)
    body = models.TextField()
    sealed = models.TextField(blank=True, editable=False)  # what stands for `outbox.HIDDEN` in the body, encrypted
    customer_id = models.CharField(max_length=24, blank=True, db_index=True)  # blank for mail to staff
    order_number = models.CharField(max_length=100, blank=True)
    status = models.CharField(max_length=12, choices=Status, default=Status.QUEUED)
    created_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="email_queued_once", fields=["tenant", "key"])]
        indexes = [due_index("email"), models.Index(name="email_by_time", fields=["tenant", "created_at"])]


class WorkItem(TenantModel):
    """Something that only a person can finish. Its id is the case number that customers are given."""

    class Kind(models.TextChoices):
        HANDOFF = "handoff", "Customer needs a person"
        REFUND_FAILED = "refund_failed", "Refund failed"
        REFUND_UNKNOWN = "refund_unknown", "Refund's outcome unknown"
        REFUND_STUCK = "refund_stuck", "Refund can't be sent"
        REFUND_MISMATCH = "refund_mismatch", "Gateway and ledger disagree"
        ORDER_ATTENTION = "order_attention", "Order needs a person"
        EMAIL_UNDELIVERED = "email_undelivered", "Email undelivered"
        BUDGET = "budget", "Model budget"

    id = models.CharField(primary_key=True, max_length=24, default=NewId("case", 10), editable=False)
    tenant = unindexed_tenant()
    kind = models.CharField(max_length=20, choices=Kind)
    subject_id = models.CharField(max_length=40)  # the conversation, refund, email or month in question
    customer_id = models.CharField(max_length=24, blank=True)
    order_number = models.CharField(max_length=100, blank=True)
    summary = models.TextField()
    details = models.JSONField(default=dict)
    assigned_to = models.CharField(max_length=254, blank=True, default="", db_default="")  # staff's email
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    closed_by = models.CharField(max_length=254, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_open_item_a_subject",
                fields=["tenant", "kind", "subject_id"],
                condition=models.Q(closed_at=None),
            )
        ]
        indexes = [
            models.Index(name="item_by_opening", fields=["tenant", "kind", "opened_at"]),
            models.Index(name="item_by_closing", fields=["tenant", "kind", "closed_at"]),
            models.Index(name="item_by_subject", fields=["subject_id"]),
        ]
