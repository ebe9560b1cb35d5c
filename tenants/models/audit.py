from typing import ClassVar, Self

from django.db import models

from tenants.scope import ScopedManager, TenantKey

JUST_UNDER = models.Q(data__just_under_the_threshold=True)
PAST_THE_EVIDENCE = models.Q(data__past_the_evidence=True)


class AuditHead(models.Model):
    """Where a chain ends. Appending locks this row, and verifying compares the last event with it."""

    chain = models.CharField(max_length=60, primary_key=True)
    seq = models.PositiveBigIntegerField(default=0)
    hash = models.CharField(max_length=64)


class AuditEvent(models.Model):
    """Holds ids and figures, never a customer's name, address or words: it can't be erased."""

    append_only = True

    tenant = TenantKey("tenants.Tenant", null=True, on_delete=models.PROTECT, related_name="+", db_index=False)
    seq = models.PositiveBigIntegerField()
    at = models.DateTimeField()
    action = models.CharField(max_length=60)
    actor = models.CharField(max_length=254)
    order_number = models.CharField(max_length=100, blank=True)
    data = models.JSONField(default=dict)
    hash = models.CharField(max_length=64)

    objects: ClassVar[ScopedManager[Self]] = ScopedManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_chain_a_tenant", fields=["tenant", "seq"]),
            models.UniqueConstraint(name="one_platform_chain", fields=["seq"], condition=models.Q(tenant=None)),
        ]
        # PostgreSQL also has `audit_by_actor`, from a migration. Neither that nor the index by action holds `seq`:
        # equal keys share an entry, which makes each a few bytes an event.
        indexes = [
            models.Index(name="audit_by_order", fields=["tenant", "order_number", "seq"]),
            models.Index(name="audit_by_action", fields=["tenant", "action"]),
            models.Index(name="audit_by_time", fields=["tenant", "at"]),
            models.Index(name="audit_flagged", fields=["tenant", "seq"], condition=JUST_UNDER | PAST_THE_EVIDENCE),
        ]

    def __str__(self) -> str:
        return f"{self.seq}: {self.action}"
