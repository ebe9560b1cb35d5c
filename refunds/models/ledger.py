"""What we have promised and paid. Written only under the locks of `refunds.ledger.locks`."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from refunds.models.gateways import GatewayAccount
from refunds.models.orders import Customer, Order, Payment
from refunds.models.policy import Policy
from tenants.audit import SYSTEM
from tenants.ids import NewId
from tenants.models import Leased, TenantModel
from tenants.models.base import due_index, unindexed_tenant


class Reason(models.TextChoices):
    DELAY = "delay"
    DUPLICATE = "duplicate"
    COURTESY = "courtesy"


class Status(models.TextChoices):
    AWAITING_CUSTOMER = "awaiting_customer", "Proposed"
    AWAITING_APPROVAL = "awaiting_approval", "Under review"
    WAITING = "waiting", "Waiting"
    QUEUED = "queued", "Approved, not yet paid"
    UNKNOWN = "unknown", "Outcome unknown"
    FAILED = "failed", "Failed"
    PENDING = "pending", "Accepted by the gateway"
    PROCESSED = "processed", "Paid"
    DENIED = "denied", "Declined by policy"
    REJECTED = "rejected", "Rejected"
    WITHDRAWN = "withdrawn", "Withdrawn"


OPEN = (Status.AWAITING_APPROVAL, Status.QUEUED, Status.UNKNOWN, Status.FAILED)
ACCEPTED = (Status.PENDING, Status.PROCESSED)
UNFINISHED = (*OPEN, Status.WAITING)  # one that waits is not open, so it blocks no other on its order
HOLDING_MONEY = (*UNFINISHED, *ACCEPTED)
_RELEASED = (Status.QUEUED, Status.UNKNOWN, Status.FAILED, *ACCEPTED)


class WaitingFor(models.TextChoices):
    PHOTO = "photo", "a photo"
    CUSTOMER = "customer", "the customer’s answer"
    RETURN = "return", "the return"
    CANCELLATION = "cancellation", "the shop to cancel"
    PAYOUT_DETAILS = "payout_details", "payout details"


class Consent(models.TextChoices):
    """Whose confirmation a proposal needs."""

    CUSTOMER = "customer", "The customer confirms"
    WAIVED = "waived", "Policy asks for no confirmation"
    SHOP = "shop", "The shop's server confirms"
    HOST = "host", "An outside MCP host confirms"
    STAFF = "staff", "Raised by hand"
    EXCEPTION = "exception", "Raised by hand, as an exception to the policy"


AUTOMATIC = Q(released_by=SYSTEM)
RAISED_BY_HAND = Q(consent__in=[Consent.STAFF, Consent.EXCEPTION])
EDITED = ~Q(proposed_paise=F("amount_paise"))


class Refund(Leased):
    """Due when its proposal lapses, and later whenever the gateway should be called."""

    task = "refunds.tasks.advance_refund"

    SMALLEST_PAISE = 1_00
    LARGEST_PAISE = 2_00_00_000_00

    id = models.CharField(primary_key=True, max_length=24, default=NewId("rf"), editable=False)
    tenant = unindexed_tenant()
    order = models.ForeignKey(Order, on_delete=models.PROTECT, related_name="refunds")
    customer = models.ForeignKey(Customer, on_delete=models.PROTECT, related_name="refunds")
    policy = models.ForeignKey(Policy, on_delete=models.PROTECT, related_name="+", db_index=False)
    status = models.CharField(max_length=20, choices=Status)
    reason = models.CharField(max_length=12, choices=Reason)
    amount_paise = models.PositiveBigIntegerField()
    proposed_paise = models.PositiveBigIntegerField()  # a reviewer's edit changes only `amount_paise`
    claim = models.CharField(max_length=20, blank=True, default="", db_default="")  # of `refunds.claims.kinds`
    claimed_items = models.JSONField(blank=True, default=dict, db_default={})  # units, by item. With none, all
    lines = models.JSONField(blank=True, default=list, db_default=[])  # see `refunds.claims.amounts`
    fee_paise = models.PositiveBigIntegerField(default=0, db_default=0)  # kept back
    is_unproven = models.BooleanField(default=True, db_default=True)
    is_relabelled = models.BooleanField(default=False, db_default=False)  # by a model, to a claim that is looser
    rationale = models.TextField(blank=True)
    raised_by = models.CharField(max_length=254)
    consent = models.CharField(max_length=12, choices=Consent)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(auto_now=True)

    # Bound at confirmation.
    confirmed_at = models.DateTimeField(null=True)
    ordinal = models.PositiveIntegerField(default=0)  # 2 for the second confirmed refund of an order
    idempotency_key = models.CharField(max_length=160, blank=True)
    gateway_account = models.ForeignKey(
        GatewayAccount, null=True, on_delete=models.PROTECT, related_name="+", db_index=False
    )

    # The kind of its open `Wait`. A refund that is `waiting` and has none waits for its turn on the order.
    waiting_for = models.CharField(max_length=16, choices=WaitingFor, blank=True, default="", db_default="")
    released_by = models.CharField(max_length=254, blank=True)  # who passed it at the gate: a reviewer, or `system`
    sent_at = models.DateTimeField(null=True)  # from here on it can't be changed or withdrawn
    problem = models.CharField(max_length=300, blank=True)  # why the last call to the gateway had no result
    # Made on the sandbox before a real gateway was set. It stays there, and counts toward nothing.
    is_rehearsal = models.BooleanField(default=False)

    class Meta:
        constraints = [
            # `failed` is open too, but is left out: a gateway may report a failure long after it accepted
            # a refund, and that must be recorded even if the order has another open by then.
            models.UniqueConstraint(
                name="one_open_refund_an_order",
                fields=["order"],
                condition=Q(status__in=[Status.AWAITING_APPROVAL, Status.QUEUED, Status.UNKNOWN], is_rehearsal=False),
            ),
            models.UniqueConstraint(
                name="one_proposal_an_order", fields=["order"], condition=Q(status=Status.AWAITING_CUSTOMER)
            ),
            models.UniqueConstraint(
                name="one_refund_a_key",
                fields=["tenant", "idempotency_key"],
                condition=~Q(idempotency_key=""),
            ),
            models.CheckConstraint(
                name="refund_within_bounds",
                condition=Q(status=Status.DENIED) | Q(amount_paise__range=(1_00, 2_00_00_000_00)),
            ),
            models.CheckConstraint(
                name="money_is_held_only_once_confirmed",
                condition=~Q(status__in=HOLDING_MONEY)
                | (Q(confirmed_at__isnull=False, gateway_account__isnull=False) & ~Q(idempotency_key="")),
            ),
            models.CheckConstraint(
                name="money_moves_only_once_released", condition=~Q(status__in=_RELEASED) | ~Q(released_by="")
            ),
            models.CheckConstraint(
                name="nothing_is_paid_while_it_waits",
                # Cash is asked for its details again if the bank refuses them, by when it is with finance.
                condition=Q(waiting_for="")
                | Q(status=Status.WAITING)
                | Q(waiting_for=WaitingFor.PAYOUT_DETAILS, sent_at__isnull=False),
            ),
            models.CheckConstraint(
                name="sent_is_never_taken_back", condition=Q(sent_at=None) | Q(status__in=_RELEASED)
            ),
        ]
        # Each change of status writes to every index that holds the row, so most hold only the rows that need them.
        indexes = [
            due_index("refund"),
            models.Index(name="refund_by_time", fields=["tenant", "created_at"]),
            models.Index(name="refund_by_status", fields=["tenant", "status", "created_at"]),
            models.Index(name="refund_by_amount", fields=["amount_paise"]),
            models.Index(name="refund_by_payout", fields=["tenant", "sent_at"], condition=Q(status__in=ACCEPTED)),
            models.Index(name="refund_edited", fields=["proposed_paise"], condition=EDITED),
            models.Index(name="refund_by_hand", fields=["tenant", "created_at"], condition=RAISED_BY_HAND),
        ]

    def __str__(self) -> str:
        return self.pk

    @property
    def gateway_refund_id(self) -> str | None:
        return next((leg.gateway_refund_id for leg in self.live_legs() if leg.gateway_refund_id), None)

    def live_legs(self) -> list["Leg"]:
        """The legs that hold its money. Between them they make up its amount."""
        return [leg for leg in self.legs.all() if leg.status != Leg.Status.CANCELLED]


class Leg(TenantModel):
    """The part of a refund that goes against one payment. Its id is our reference at the gateway."""

    class Status(models.TextChoices):
        UNSENT = "unsent"
        UNKNOWN = "unknown"
        PENDING = "pending"
        PROCESSED = "processed"
        FAILED = "failed"
        MANUAL = "manual", "Waiting for finance"  # never sent, and no worker will send it
        CANCELLED = "cancelled"  # finance replaced it with another leg, or closed it unpaid

    class Holdup(models.TextChoices):
        """Why the customer can't be told that it is refunded, though it has not failed."""

        FUNDS = "funds", "The shop's balance at the gateway is too low. Add funds there."
        ACTION = "action", "The gateway needs details from the customer. See its dashboard."
        STATUS = "status", "The gateway gives it a status that Nimbus does not know. See its dashboard."
        CURRENCY = "currency", "The gateway refunded it in a currency other than rupees. Tell the customer how much."

    id = models.CharField(primary_key=True, max_length=24, default=NewId("leg"), editable=False)
    tenant = unindexed_tenant()
    refund = models.ForeignKey(Refund, on_delete=models.PROTECT, related_name="legs")
    payment = models.ForeignKey(Payment, on_delete=models.PROTECT, related_name="legs")
    amount_paise = models.PositiveBigIntegerField()
    status = models.CharField(max_length=12, choices=Status, default=Status.UNSENT)
    sent_at = models.DateTimeField(null=True)  # the latest time, if it was sent more than once
    gateway_refund_id = models.CharField(max_length=100, blank=True, db_index=True)
    bank_reference = models.CharField(max_length=100, blank=True)
    failure = models.CharField(max_length=300, blank=True)
    holdup = models.CharField(max_length=12, choices=Holdup, blank=True, default="", db_default="")
    was_given_up = models.BooleanField(default=False)  # marked as failed by finance, with no refusal from the gateway
    is_replacement = models.BooleanField(default=False)
    is_transfer = models.BooleanField(default=False)

    class Meta:
        ordering = ["payment_id"]
        constraints = [
            models.UniqueConstraint(
                name="one_leg_a_payment", fields=["refund", "payment"], condition=~Q(status="cancelled")
            ),
            models.CheckConstraint(name="leg_is_positive", condition=Q(amount_paise__gt=0)),
        ]
        indexes = [models.Index(name="leg_by_time", fields=["tenant", "sent_at"])]


class HeldPart(TenantModel):
    """How many units of an item, the shipping or a fixed sum our refunds hold, so that a constraint can cap them."""

    tenant = unindexed_tenant()
    order = models.ForeignKey(Order, on_delete=models.PROTECT, related_name="held_parts", db_index=False)
    key = models.CharField(max_length=120)
    quantity = models.PositiveIntegerField()
    held = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_count_a_part", fields=["order", "key"]),
            models.CheckConstraint(name="part_is_refunded_once", condition=Q(held__lte=F("quantity"))),
        ]


class Assessment(TenantModel):
    """The facts on which one decision about a refund was made. With its policy, they give the same again."""

    append_only = True

    class Stage(models.TextChoices):
        PROPOSAL = "proposal"
        CONFIRMATION = "confirmation"
        EDIT = "edit"
        APPROVAL = "approval"
        RESUMING = "resuming"  # after a wait
        SENDING = "sending"

    refund = models.ForeignKey(Refund, on_delete=models.PROTECT, related_name="assessments")
    stage = models.CharField(max_length=12, choices=Stage)
    facts = models.JSONField()
    denial = models.CharField(max_length=30, blank=True)
    clause = models.CharField(max_length=20)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]


class DailyTotal(TenantModel):
    """What the gate has released with no reviewer on one of the tenant's days."""

    day = models.DateField()
    automatic_paise = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_total_a_day", fields=["tenant", "day"])]


class Notice(TenantModel):
    """Something that the ledger tells a customer. See `refunds.notices`."""

    tenant = unindexed_tenant()
    refund = models.ForeignKey(Refund, null=True, on_delete=models.PROTECT, related_name="notices")
    # With no refund, it is about cancelling an unpaid order, and these say whose it is and where to show it.
    order = models.ForeignKey(Order, null=True, on_delete=models.PROTECT, related_name="notices", db_index=False)
    conversation_id = models.CharField(max_length=24, blank=True, default="", db_default="")
    key = models.CharField(max_length=160)
    template = models.CharField(max_length=40)
    values = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="told_once", fields=["tenant", "key"])]
        indexes = [
            models.Index(name="notice_by_chat", fields=["conversation_id"], condition=Q(refund=None)),
        ]
