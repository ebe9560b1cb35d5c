from django.db import models
from django.utils import timezone

from tenants.ids import NewId
from tenants.models import TenantModel


class GatewayAccount(TenantModel):
    """Where a tenant's refunds are sent. Its random id is what tells tenants and installs apart there."""

    class Kind(models.TextChoices):
        SANDBOX = "sandbox"

    id = models.CharField(primary_key=True, max_length=24, default=NewId("gw"), editable=False)
    kind = models.CharField(max_length=12, choices=Kind)
    is_current = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_current_gateway", fields=["tenant"], condition=models.Q(is_current=True))
        ]

    @property
    def is_sandbox(self) -> bool:
        return self.kind == self.Kind.SANDBOX

    @property
    def vault_scope(self) -> str:
        return f"gateway:{self.pk}"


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
