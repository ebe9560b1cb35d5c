from typing import Any, ClassVar, Self

from django.db import models

from tenants.scope import ScopedManager, TenantKey, claim_for_scope


class TenantModel(models.Model):
    """A row that belongs to one tenant, and is out of reach unless that tenant is in scope."""

    tenant = TenantKey("tenants.Tenant", on_delete=models.PROTECT, related_name="+")

    objects: ClassVar[ScopedManager[Self]] = ScopedManager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        claim_for_scope(self)
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        claim_for_scope(self)
        return super().delete(*args, **kwargs)


class Leased(TenantModel):
    """A row that is also a piece of work. See `tenants.jobs.leases`.

    `due_at` is deadline, back-off and lease in one: the next moment at which a worker may take the row,
    or null when nothing is left to do.
    """

    task: ClassVar[str]  # the Celery task's name. Never change it: messages in the broker outlive an upgrade

    due_at = models.DateTimeField(null=True, editable=False)
    attempts = models.PositiveIntegerField(default=0, editable=False)
    lease = models.CharField(max_length=16, blank=True, editable=False)

    class Meta:
        abstract = True


def unindexed_tenant() -> TenantKey:
    """For a busy table that has an index which starts with its tenant, and so needs none of the tenant alone."""
    return TenantKey("tenants.Tenant", on_delete=models.PROTECT, related_name="+", db_index=False)


def due_index(name: str) -> models.Index:
    """Holds only unfinished rows, so the sweep costs the same however long the history is."""
    return models.Index(name=f"{name}_due", fields=["due_at"], condition=models.Q(due_at__isnull=False))
