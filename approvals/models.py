import hashlib

from django.db import models
from django.utils import timezone

from refunds.models import Refund, Status
from tenants import audit
from tenants.ids import NewId
from tenants.models import Leased, Role, TenantModel, User
from tenants.models.base import due_index, unindexed_tenant


class ApprovalPacket(Leased):
    """A refund that the gate stopped. Due at its deadline, to be escalated. Guarded by its refund's lock."""

    class State(models.TextChoices):
        PENDING = "pending"
        WAITING = "waiting", "Waiting for the customer"  # who was asked a question
        APPROVED = "approved"
        REJECTED = "rejected"
        CLOSED = "closed", "Closed undecided"  # withdrawn by the customer, or no longer eligible

    task = "approvals.tasks.escalate_packet"

    id = models.CharField(primary_key=True, max_length=24, default=NewId("apr"), editable=False)
    tenant = unindexed_tenant()
    refund = models.OneToOneField(Refund, on_delete=models.PROTECT, related_name="packet")
    revision = models.PositiveIntegerField(default=0)
    reviewer_role = models.CharField(max_length=20, choices=Role)
    created_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField()
    escalated_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [due_index("packet"), models.Index(name="packet_by_time", fields=["tenant", "created_at"])]

    @property
    def state(self) -> State:
        """Read off the refund, so that the two can never disagree."""
        if self.refund.status == Status.AWAITING_APPROVAL:
            return self.State.PENDING
        if self.refund.status == Status.WAITING and not self.refund.released_by:
            return self.State.WAITING
        if self.refund.status == Status.REJECTED:
            return self.State.REJECTED
        return self.State.APPROVED if self.refund.released_by else self.State.CLOSED

    @property
    def latest(self) -> "Revision":
        return list(self.revisions.all())[-1]  # so that a prefetch serves it

    @property
    def seconds_left(self) -> int:
        return round((self.deadline - timezone.now()).total_seconds())

    IN_STATE = {
        State.PENDING: models.Q(refund__status=Status.AWAITING_APPROVAL),
        State.WAITING: models.Q(refund__status=Status.WAITING, refund__released_by=""),
        State.REJECTED: models.Q(refund__status=Status.REJECTED),
        State.APPROVED: ~models.Q(refund__released_by=""),
        State.CLOSED: models.Q(refund__released_by="", refund__status__in=[Status.DENIED, Status.WITHDRAWN]),
    }


class Revision(TenantModel):
    """What a reviewer was shown, frozen. `contents` is a `packets.Contents`."""

    append_only = True

    packet = models.ForeignKey(ApprovalPacket, on_delete=models.PROTECT, related_name="revisions")
    number = models.PositiveIntegerField()
    amount_paise = models.PositiveBigIntegerField()
    contents = models.JSONField()
    editor = models.ForeignKey(User, null=True, on_delete=models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="one_revision_a_number", fields=["packet", "number"])]

    @property
    def sha256(self) -> str:
        """Each decision's audit event holds this, which ties the chain to what the reviewer was shown."""
        return hashlib.sha256(audit.canonical(self.contents).encode()).hexdigest()

    @property
    def was_edited(self) -> bool:
        """If not, any next revision was made as a wait ended."""
        return any(made.kind == Decision.Kind.EDIT for made in self.decisions.all())

    @property
    def first_approval(self) -> "Decision | None":
        """The latest, since one that is void is given again. An edit makes a new revision, which has none."""
        firsts = [made for made in self.decisions.all() if made.kind == Decision.Kind.FIRST_APPROVAL]
        return firsts[-1] if firsts else None


class Decision(TenantModel):
    """Apart from the revision, because a reviewer's words may name the customer and must be erasable."""

    class Kind(models.TextChoices):
        APPROVE = "approve", "approved"
        EDIT = "edit", "edited"
        REJECT = "reject", "rejected"
        FIRST_APPROVAL = "first", "gave the first of two approvals to"

    LONGEST_TEXT = 2000

    revision = models.ForeignKey(Revision, on_delete=models.PROTECT, related_name="decisions")
    kind = models.CharField(max_length=8, choices=Kind)
    reviewer = models.ForeignKey(User, on_delete=models.PROTECT, related_name="+")
    amount_paise = models.PositiveBigIntegerField()
    note = models.TextField(blank=True)
    customer_reason = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                name="one_decision_a_revision", fields=["revision"], condition=~models.Q(kind="first")
            ),
        ]


class Note(TenantModel):
    """Staff's words to each other. The customer never sees them."""

    packet = models.ForeignKey(ApprovalPacket, on_delete=models.PROTECT, related_name="notes")
    author = models.ForeignKey(User, on_delete=models.PROTECT, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
