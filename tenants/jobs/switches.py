"""Kill switches. They hold work rather than refuse it, and what they held resumes once."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from tenants import audit
from tenants.jobs import leases
from tenants.models import Leased, Switch, SwitchReason, Tenant
from tenants.scope import current_tenant, tenant_scope

LOOK_AGAIN_AFTER = timedelta(seconds=10)


def in_force() -> QuerySet[Switch]:
    """The switches of the tenant in scope, and the platform's."""
    return Switch.objects.filter(Q(tenant=current_tenant()) | Q(tenant=None))


def is_set(kind: Switch.Kind) -> bool:
    return in_force().filter(kind=kind).exists()


def is_set_for(tenant: OuterRef, kind: Switch.Kind) -> Exists:
    """The same, as part of another query."""
    return Exists(Switch.objects.filter(Q(tenant=tenant) | Q(tenant=None), kind=kind))


def hold(row: Leased) -> None:
    """Put claimed work back untried. Being held is no failure, so it does not use up an attempt."""
    row.attempts -= 1
    leases.reschedule(row, after=LOOK_AGAIN_AFTER)


@transaction.atomic
def set_switch(kind: Switch.Kind, *, tenant: Tenant | None, actor: str, reason: str = "") -> Switch:
    switch, is_new = Switch.objects.get_or_create(
        tenant=tenant, kind=kind, defaults={"set_by": actor, "reason": reason}
    )
    if is_new:
        details: dict[str, Any] = {}
        if tenant and reason:
            with tenant_scope(tenant):
                details["reason_id"] = SwitchReason.objects.create(text=reason).pk
        audit.record_for(tenant, "switch.set", actor=actor, kind=kind, before=False, after=True, **details)
    return switch


@transaction.atomic
def clear_switch(kind: Switch.Kind, *, tenant: Tenant | None, actor: str) -> None:
    audit.lock_head(tenant)  # first, since an erasure that holds it may go on to redact the switch's reason
    deleted, _ = Switch.objects.filter(tenant=tenant, kind=kind).delete()
    if deleted:
        audit.record_for(tenant, "switch.cleared", actor=actor, kind=kind, before=True, after=False)
