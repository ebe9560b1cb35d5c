"""What a case waits for, and what the customer gives it. All of it is guarded by the order's lock."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from refunds.models.ledger import Refund, WaitingFor
from refunds.models.orders import Customer, Order
from tenants.ids import NewId
from tenants.models import Leased, TenantModel
from tenants.models.base import due_index, unindexed_tenant


class Wait(Leased):
    """Due for its reminder, at its deadline, and once it has ended, until its refund has moved on."""

    class Ending(models.TextChoices):
        MET = "met", "It came"
        UNMET = "unmet", "It did not come in full"  # no photo, or a short return
        EXPIRED = "expired", "It did not come in time"
        STOPPED = "stopped", "Staff stopped waiting"
        CLOSED = "closed", "It was no longer needed"

    task = "approvals.tasks.advance_wait"

    LONGEST_TEXT = 2000

    id = models.CharField(primary_key=True, max_length=24, default=NewId("wait"), editable=False)
    tenant = unindexed_tenant()
    kind = models.CharField(max_length=16, choices=WaitingFor)
    order = models.ForeignKey(Order, on_delete=models.PROTECT, related_name="waits")
    # An unpaid order is cancelled with no refund, so its wait names the chat in which to answer.
    refund = models.ForeignKey(Refund, null=True, on_delete=models.PROTECT, related_name="waits")
    conversation_id = models.CharField(max_length=24, blank=True)
    units = models.JSONField(default=dict)  # to come back or be stopped, by item. With none, the whole order
    received = models.JSONField(null=True)  # in good order, by item
    question = models.TextField(blank=True)
    answer = models.TextField(blank=True)  # the customer's, or what staff noted as they ended it

    started_at = models.DateTimeField(default=timezone.now)
    started_by = models.CharField(max_length=254)
    reminded_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    ended_by = models.CharField(max_length=254, blank=True)
    ending = models.CharField(max_length=8, choices=Ending, blank=True)

    class Meta:
        ordering = ["started_at"]
        constraints = [
            models.UniqueConstraint(name="one_wait_at_a_time", fields=["refund"], condition=Q(ending="")),
            models.UniqueConstraint(
                name="one_unpaid_cancellation", fields=["order"], condition=Q(ending="", refund=None)
            ),
            models.UniqueConstraint(name="returned_once", fields=["refund"], condition=Q(kind=WaitingFor.RETURN)),
        ]
        indexes = [
            due_index("wait"),
            models.Index(name="wait_by_kind", fields=["tenant", "kind", "ending", "deadline"]),
        ]


class Photo(TenantModel):
    """In the database, so that backups, erasure and several hosts need nothing of their own."""

    id = models.CharField(primary_key=True, max_length=24, default=NewId("img"), editable=False)
    tenant = unindexed_tenant()
    customer = models.ForeignKey(Customer, on_delete=models.PROTECT, related_name="photos")
    conversation_id = models.CharField(max_length=24, db_index=True)
    refund = models.ForeignKey(Refund, null=True, on_delete=models.PROTECT, related_name="photos")  # none yet, if early
    jpeg = models.BinaryField()
    sha256 = models.CharField(max_length=64, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]


class PayoutDetails(TenantModel):
    """Where a cash refund is to be sent. A change is a new row, so a batch's can never differ from what it showed."""

    id = models.CharField(primary_key=True, max_length=24, default=NewId("dest"), editable=False)
    refund = models.ForeignKey(Refund, on_delete=models.PROTECT, related_name="payout_details")
    is_current = models.BooleanField(default=True)
    was_changed = models.BooleanField(default=False)  # from what this customer gave before
    created_at = models.DateTimeField(default=timezone.now)
    # Blank once erased.
    sealed = models.TextField(blank=True, editable=False)
    masked = models.CharField(max_length=100, blank=True)
    digest = models.CharField(max_length=64, blank=True, db_index=True)  # keyed, to know the same account again

    class Meta:
        ordering = ["created_at"]
        constraints = [models.UniqueConstraint(name="one_destination", fields=["refund"], condition=Q(is_current=True))]
