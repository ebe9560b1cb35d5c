"""Gateway accounts, and what gateways have told us."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from refunds.models.orders import Dispute, Payment
from tenants.ids import NewId
from tenants.models import TenantModel


class GatewayAccount(TenantModel):
    """Where a tenant's refunds are sent. Its random id is what tells tenants and installs apart there.

    New keys go into the same account, so that refunds in flight keep their idempotency keys and can still be found.
    """

    class Kind(models.TextChoices):
        SANDBOX = "sandbox"
        RAZORPAY = "razorpay"
        STRIPE = "stripe"
        SHOPIFY = "shopify"

    STALE_AFTER = timedelta(minutes=30)

    class Call(models.TextChoices):
        ANSWERED = "answered", "Connected"
        KEYS_REFUSED = "keys_refused", "Keys refused"
        FAILED = "failed", "Last call failed"

    id = models.CharField(primary_key=True, max_length=24, default=NewId("gw"), editable=False)
    kind = models.CharField(max_length=12, choices=Kind)
    is_current = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_webhook_at = models.DateTimeField(null=True)
    last_call = models.CharField(max_length=12, choices=Call, blank=True, default="", db_default="")
    last_call_at = models.DateTimeField(null=True)  # to within a minute
    is_demo = models.BooleanField(
        default=False, db_default=False
    )  # a sandbox with made-up customers, who can't be misled
    # Of a store, which also gives us its orders.
    synced_at = models.DateTimeField(null=True)  # the orders that we hold have every change made before this
    is_disconnected = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_current_gateway", fields=["tenant"], condition=models.Q(is_current=True)),
            models.UniqueConstraint(name="one_account_a_gateway", fields=["tenant", "kind"]),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def is_sandbox(self) -> bool:
        return self.kind == self.Kind.SANDBOX

    @property
    def is_store(self) -> bool:
        return self.kind == self.Kind.SHOPIFY

    @property
    def is_stale(self) -> bool:
        return self.synced_at is None or timezone.now() - self.synced_at > self.STALE_AFTER

    @property
    def vault_scope(self) -> str:
        return f"gateway:{self.pk}"


class GatewayRefund(TenantModel):
    """A refund that a real gateway has shown us, whoever made it. It is ours if a leg holds its id.

    It names its payment as the gateway does, because the shop may not have told us of that payment yet.
    """

    gateway_refund_id = models.CharField(max_length=100)
    payment_reference = models.CharField(max_length=100, db_index=True)
    payment_alias = models.CharField(max_length=100, db_index=True, blank=True)  # Stripe has two ids for a payment
    leg_reference = models.CharField(
        max_length=100, blank=True, db_default=""
    )  # see `refunds.payouts.restore_recovery`
    amount_paise = models.PositiveBigIntegerField()
    has_failed = models.BooleanField(default=False)
    # Set if it returned nothing, and only released the part of a payment that was never captured: the part that was.
    captured_paise = models.PositiveBigIntegerField(null=True)
    was_checked_for_release = models.BooleanField(default=False, db_default=False)
    made_at = models.DateTimeField(null=True)  # by the gateway's clock; null if unknown
    is_passed_on = models.BooleanField(default=False, db_default=False)  # see `refunds.ledger.mirrors`
    was_reported_ahead = models.BooleanField(default=False, db_default=False)  # by the shop, on finance's word
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="gateway_refund_seen_once", fields=["tenant", "gateway_refund_id"])]


class GatewayChargeback(TenantModel):
    """A chargeback as a real gateway has it. Like a `GatewayRefund`, it may come before its payment is known."""

    reference = models.CharField(max_length=100)
    payment_reference = models.CharField(max_length=100, db_index=True)
    payment_alias = models.CharField(max_length=100, db_index=True, blank=True)
    amount_paise = models.PositiveBigIntegerField()
    status = models.CharField(max_length=12, choices=Dispute.Status)
    appeals = models.PositiveSmallIntegerField(default=0)  # each appeal may have an id of its own
    reported_at = models.DateTimeField(null=True)  # the time on the latest webhook
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="gateway_chargeback_seen_once", fields=["tenant", "reference"])]

    def supersedes(self, other: "GatewayChargeback") -> bool:
        is_the_same = (self.payment_reference, self.amount_paise) == (other.payment_reference, other.amount_paise)
        return is_the_same and self.appeals > other.appeals


class Overruling(TenantModel):
    """The part of a shop's running total of refunds that the gateway does not list, and finance has set aside."""

    payment = models.OneToOneField(Payment, on_delete=models.CASCADE, related_name="+")
    amount_paise = models.PositiveBigIntegerField()


class SandboxPayout(TenantModel):
    """The sandbox gateway's own book. It has no link to the ledger, so that each can check the other."""

    id = models.CharField(primary_key=True, max_length=24, default=NewId("sbx"), editable=False)
    key = models.CharField(max_length=160, unique=True)
    reference = models.CharField(max_length=40, db_index=True)
    payment_reference = models.CharField(max_length=100)
    order_number = models.CharField(max_length=100)
    amount_paise = models.PositiveBigIntegerField()
    status = models.CharField(max_length=12)
    created_at = models.DateTimeField(default=timezone.now)
