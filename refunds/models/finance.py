"""Finance's own records: settling what a gateway did not pay, and checking the ledger against the gateway."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from refunds.models.ledger import Refund
from refunds.models.waits import PayoutDetails
from tenants.ids import NewId
from tenants.models import Leased, TenantModel
from tenants.models.base import due_index


class Settlement(TenantModel):
    """A transfer or cancellation of unpaid legs, which a second person must approve. Guarded by the refund's lock."""

    class Kind(models.TextChoices):
        TRANSFER = "transfer", "Bank transfer"
        CANCELLATION = "cancellation", "Closing unpaid"

    class State(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        DISCARDED = "discarded"

    id = models.CharField(primary_key=True, max_length=24, default=NewId("set"), editable=False)
    refund = models.ForeignKey(Refund, on_delete=models.PROTECT, related_name="settlements")
    kind = models.CharField(max_length=12, choices=Kind)
    state = models.CharField(max_length=12, choices=State, default=State.WAITING)
    leg_ids = models.JSONField()
    amount_paise = models.PositiveBigIntegerField()
    bank_reference = models.CharField(max_length=40, blank=True)
    note = models.CharField(max_length=500, blank=True)
    recorded_by = models.CharField(max_length=254)
    recorded_at = models.DateTimeField(default=timezone.now)
    decided_by = models.CharField(max_length=254, blank=True)
    decided_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["recorded_at"]
        constraints = [
            models.UniqueConstraint(name="one_settlement_waiting", fields=["refund"], condition=Q(state="waiting")),
            models.UniqueConstraint(
                name="transfer_recorded_once",
                fields=["tenant", "bank_reference"],
                condition=Q(kind="transfer") & ~Q(state="discarded"),
            ),
            models.CheckConstraint(
                name="settled_by_two_people",
                condition=~Q(state="approved") | (~Q(decided_by="") & ~Q(decided_by=F("recorded_by"))),
            ),
        ]


class Batch(TenantModel):
    """Cash refunds that go to the bank in one file. Locked before any of its refunds."""

    class State(models.TextChoices):
        OPEN = "open", "To be paid"
        RECORDED = "recorded", "Needs approval"  # the bank's result is in
        APPROVED = "approved", "Approved"
        DISCARDED = "discarded", "Discarded"

    id = models.CharField(primary_key=True, max_length=24, default=NewId("bat"), editable=False)
    state = models.CharField(max_length=12, choices=State, default=State.OPEN)
    created_by = models.CharField(max_length=254)
    created_at = models.DateTimeField(default=timezone.now)
    downloaded_by = models.CharField(max_length=254, blank=True)  # from here on, the bank may have paid it
    downloaded_at = models.DateTimeField(null=True)
    recorded_by = models.CharField(max_length=254, blank=True)
    recorded_at = models.DateTimeField(null=True)
    decided_by = models.CharField(max_length=254, blank=True)
    decided_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="batch_settled_by_two_people",
                condition=~Q(state="approved") | (~Q(decided_by="") & ~Q(decided_by=F("recorded_by"))),
            )
        ]


class BatchLine(TenantModel):
    """One transfer. Its id is our reference at the bank."""

    class Result(models.TextChoices):
        PAID = "paid"
        FAILED = "failed", "Refused by the bank"
        UNSENT = "unsent", "Not sent"

    id = models.CharField(primary_key=True, max_length=24, default=NewId("ln", 12), editable=False)
    batch = models.ForeignKey(Batch, on_delete=models.PROTECT, related_name="lines")
    refund = models.ForeignKey(Refund, on_delete=models.PROTECT, related_name="batch_lines")
    details = models.ForeignKey(PayoutDetails, on_delete=models.PROTECT, related_name="+")
    amount_paise = models.PositiveBigIntegerField()
    result = models.CharField(max_length=8, choices=Result, blank=True)
    bank_reference = models.CharField(max_length=40, blank=True)
    is_live = models.BooleanField(default=True)  # until two people agree that it paid nothing, or it is discarded

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="in_one_batch", fields=["refund"], condition=Q(is_live=True))]


class Reconciliation(Leased):
    """One comparison of the ledger with the gateways. Each daily run, as it ends, puts the next one in line."""

    task = "refunds.tasks.reconcile"

    id = models.CharField(primary_key=True, max_length=24, default=NewId("rec"), editable=False)
    first_day = models.DateField()
    last_day = models.DateField()
    is_daily = models.BooleanField(default=False)
    asked_by = models.CharField(max_length=254)
    finished_at = models.DateTimeField(null=True)
    problem = models.TextField(blank=True)  # why the findings are incomplete
    matched = models.PositiveIntegerField(default=0)
    matched_paise = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_daily_run_in_line", fields=["tenant"], condition=Q(is_daily=True, finished_at=None)
            )
        ]
        indexes = [due_index("reconciliation")]


class Difference(TenantModel):
    class Kind(models.TextChoices):
        AMOUNT_DIFFERS = "amount_differs", "Amount differs"
        ONLY_HERE = "only_here", "Only here"
        ONLY_AT_GATEWAY = "only_at_gateway", "Only at the gateway"

    reconciliation = models.ForeignKey(Reconciliation, on_delete=models.CASCADE, related_name="differences")
    kind = models.CharField(max_length=16, choices=Kind)
    refund = models.ForeignKey(Refund, null=True, on_delete=models.PROTECT, related_name="+")
    order_number = models.CharField(max_length=100, blank=True)
    payment_reference = models.CharField(max_length=100)
    gateway_refund_id = models.CharField(max_length=100, blank=True)
    here_paise = models.PositiveBigIntegerField(null=True)
    gateway_paise = models.PositiveBigIntegerField(null=True)

    class Meta:
        ordering = ["pk"]
