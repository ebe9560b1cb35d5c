"""The operator's hold on all payouts, which is lifted only once the ledger has been compared with the gateways."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from refunds.models import GatewayAccount, Reconciliation
from tenants import audit
from tenants.errors import Refused
from tenants.jobs import switches
from tenants.models import Switch, Tenant
from tenants.scope import all_tenants


def current() -> Switch | None:
    return Switch.objects.filter(tenant=None, kind=Switch.Kind.PAYOUTS).first()


@transaction.atomic
def hold(reason: str) -> None:
    switch = switches.set_switch(Switch.Kind.PAYOUTS, tenant=None, actor=audit.SYSTEM, reason=reason)
    # A backup may bring back an earlier hold, and with it the reconciliation that followed.
    Switch.objects.filter(pk=switch.pk).update(set_at=timezone.now())


def resume() -> bool:
    """Says whether there was a hold to lift."""
    if (switch := current()) is None:
        return False
    with all_tenants():
        real = GatewayAccount.objects.filter(is_current=True).exclude(kind=GatewayAccount.Kind.SANDBOX)
        day = (switch.set_at - timedelta(hours=12)).date()  # the earliest that it was in any tenant's time zone
        runs = Reconciliation.objects.filter(finished_at__gte=switch.set_at, last_day__gte=day, problem="")
        behind = Tenant.objects.filter(pk__in=real.values("tenant")).exclude(pk__in=runs.values("tenant"))
        if slugs := ", ".join(behind.values_list("slug", flat=True)):
            raise Refused(
                "not_reconciled", f"Run `nimbus reconcile` first: none has completed for {slugs} since the hold."
            )
    switches.clear_switch(Switch.Kind.PAYOUTS, tenant=None, actor=audit.SYSTEM)
    return True
