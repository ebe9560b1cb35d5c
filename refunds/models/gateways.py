"""Gateway accounts, and what gateways have told us."""

from django.db import models
from django.utils import timezone

from refunds.models.orders import Payment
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

    id = models.CharField(primary_key=True, max_length=24, default=NewId("gw"), editable=False)
    kind = models.CharField(max_length=12, choices=Kind)
    is_current = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_webhook_at = models.DateTimeField(null=True)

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
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="gateway_refund_seen_once", fields=["tenant", "gateway_refund_id"])]


class Overruling(TenantModel):
    """The part of a shop's running total of refunds that the gateway's own list did not confirm."""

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
