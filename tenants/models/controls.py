from django.db import models
from django.utils import timezone
from rest_framework_api_key.models import AbstractAPIKey

from tenants.ids import NewId
from tenants.models.base import TenantModel
from tenants.models.tenant import Tenant


class ApiKey(AbstractAPIKey):
    """Not scoped, because the key is how a request's tenant is found."""

    tenant = models.ForeignKey(Tenant, on_delete=models.PROTECT, related_name="+")
    # Every key may send orders, record returns, read and ask for quotes. An owner has allowed it these besides.
    permissions = models.JSONField(default=list, db_default=[], blank=True)

    class Permission(models.TextChoices):
        RAISE_REFUNDS = "raise_refunds", "Raise refunds"
        MANAGE_WEBHOOKS = "manage_webhooks", "Manage webhooks"

    class Meta(AbstractAPIKey.Meta):
        verbose_name = "API key"


class Credential(TenantModel):
    """Read and written by `tenants.vault`, and encrypted afresh by `tenants.vault.rotation`."""

    scope = models.CharField(max_length=80)
    ciphertext = models.TextField()
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_credential_a_scope", fields=["tenant", "scope"])]


class Switch(models.Model):
    """A kill switch is set for as long as its row exists. One with no tenant covers every tenant."""

    class Kind(models.TextChoices):
        PAYOUTS = "payouts", "Hold all payouts"
        AUTOMATIC_REFUNDS = "automatic_refunds", "Send every refund to review"
        EMAIL = "email", "Hold email to customers"

    tenant = models.ForeignKey(
        Tenant,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="+",
        help_text="Leave empty for the whole platform.",
    )
    kind = models.CharField(max_length=20, choices=Kind)
    reason = models.CharField(max_length=200, blank=True)
    set_by = models.CharField(max_length=254, editable=False)
    set_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name_plural = "switches"
        constraints = [
            models.UniqueConstraint(name="tenant_switch_set_once", fields=["tenant", "kind"]),
            models.UniqueConstraint(
                name="platform_switch_set_once",
                fields=["kind"],
                condition=models.Q(tenant=None),
                violation_error_message="This switch is already set for the platform.",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.tenant or 'whole platform'})"


class SwitchReason(TenantModel):
    """Why a switch was set. It outlives the switch, and stays outside the audit chain so that it can be erased."""

    text = models.CharField(max_length=200)


class ControlsProposal(TenantModel):
    """Looser approval controls, waiting for a second person. `before` and `after` hold fields of `Tenant`."""

    id = models.CharField(primary_key=True, max_length=24, default=NewId("ctl"), editable=False)
    before = models.JSONField()
    after = models.JSONField()
    proposed_by = models.CharField(max_length=254)
    proposed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_controls_proposal_a_tenant", fields=["tenant"])]


class RateWindow(TenantModel):
    """How often something happened in one stretch of time. See `tenants.access.rate_limits`."""

    key = models.CharField(max_length=64)
    ends_at = models.DateTimeField(db_index=True)
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_count_a_window", fields=["key", "ends_at"])]
