"""The tenant's own row: its lock, and the owner's changes to it."""

from typing import Any

from django.db import transaction
from django.forms import model_to_dict

from tenants import audit
from tenants.access.staff import Permission, Staff
from tenants.models import Tenant
from tenants.scope import current_tenant


def lock() -> Tenant:
    """Taken before any other lock by whatever changes the team, the settings, the policy or the widget's secret."""
    return Tenant.objects.select_for_update(no_key=True).get(pk=current_tenant().pk)


@transaction.atomic
def change(owner: Staff, **wanted: Any) -> None:
    """Set fields of the tenant. Work that is already waiting comes under the new rules too."""
    owner.require(Permission.MANAGE)
    save(wanted, actor=owner.email)


def save(wanted: dict[str, Any], *, actor: str, **details: Any) -> None:
    """The caller has checked the actor's right to this, and is in a transaction."""
    tenant = lock()
    if (before := model_to_dict(tenant, list(wanted))) != wanted:
        Tenant.objects.filter(pk=tenant.pk).update(**wanted)
        audit.record("tenant.changed", actor=actor, before=before, after=wanted, **details)
