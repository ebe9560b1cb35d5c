"""Model spend: reserved before each call and recorded after it, under a tenant's budget and the ceiling."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta

from django.db import transaction
from django.db.models import F, Q
from django.template.loader import render_to_string
from django.utils import timezone

from tenants import cases, rupees
from tenants.access import staff
from tenants.access.rate_limits import Rate
from tenants.errors import Refused
from tenants.jobs import idempotency, outbox
from tenants.models import Budget, Platform, Role, Spend, SpendHold, Tenant, WorkItem
from tenants.rupees import MICROS_PER_PAISA
from tenants.scope import current_tenant

HOLD_LIFE = timedelta(minutes=2)  # twice the longest that a turn may take
ALERT_PERCENT = 80
_BUDGET = "model budget"


class BudgetSpent(Refused):
    def __init__(self, message: str) -> None:
        super().__init__("budget_spent", message)


@dataclass(frozen=True)
class Reservation:
    hold_id: int
    limits: list[tuple[Spend, int]]  # the tenant's and then the platform's, each with its limit in paise


@dataclass(frozen=True)
class MonthlySpend:
    """A month so far, against its limit."""

    spent_micros: int
    limit_paise: int

    @property
    def spent_paise(self) -> int:
        return round(self.spent_micros / MICROS_PER_PAISA)

    @property
    def percent(self) -> int:
        return self.spent_micros * 100 // (self.limit_paise * MICROS_PER_PAISA) if self.limit_paise else 100

    @property
    def projected_paise(self) -> int:
        today = timezone.localdate()
        return round(self.spent_paise * calendar.monthrange(today.year, today.month)[1] / today.day)


def monthly_spend(tenant: Tenant | None, limit_paise: int) -> MonthlySpend:
    spent = Spend.objects.filter(tenant=tenant, month=_this_month()).values_list("micros", flat=True).first()
    return MonthlySpend(spent or 0, limit_paise)


def alert_text(alert: WorkItem, spend: MonthlySpend | None) -> str:
    """An alert's own words hold only while its month and its budget do."""
    if spend is None:
        return "The budget has since been removed."
    if alert.subject_id == f"{_this_month():%Y-%m}":
        for percent in (100, ALERT_PERCENT):
            if (text := _share_spent(percent, _BUDGET, spend.limit_paise)) in alert.summary:
                return text
    return f"It ran low then. Now {_share_spent(spend.percent, _BUDGET, spend.limit_paise)}"


def reserve(micros: int) -> Reservation:
    """Set aside the most that a call can cost, or raise `BudgetSpent` or `RateLimited`."""
    tenant = current_tenant()
    budget = Budget.objects.first()
    if budget is None:
        raise BudgetSpent("This tenant has no model budget.")
    Rate("model calls", budget.model_calls_per_minute).spend()
    with transaction.atomic():
        platform = Platform.objects.select_for_update().get()
        # Holds before spend: a cost that is recorded between the two reads then counts twice, and is never missed.
        holds = list(SpendHold.objects.filter(expires_at__gt=timezone.now()).values_list("tenant_id", "micros"))
        limits = _spend_against({tenant.pk: budget.monthly_paise, None: platform.monthly_ceiling_paise})
        for spend, limit_paise in limits:
            room = limit_paise * MICROS_PER_PAISA - spend.micros
            if micros > room:  # the last of a budget is too little for a call, so this is its 100%
                _alert(spend, limit_paise, 100)
            if micros > room - sum(held for holder, held in holds if spend.tenant_id in (holder, None)):
                break
        else:
            hold = SpendHold.objects.create(tenant=tenant, micros=micros, expires_at=timezone.now() + HOLD_LIFE)
            return Reservation(hold.pk, limits)
    raise BudgetSpent(f"The {_name(spend)} is spent for this month.")


@transaction.atomic
def record_cost(reservation: Reservation, micros: int) -> None:
    """Swap a hold for what the call really cost. That counts even if the hold has expired."""
    limits = [(_add(spend, micros), limit_paise) for spend, limit_paise in reservation.limits]
    SpendHold.objects.filter(pk=reservation.hold_id).delete()
    for spend, limit_paise in limits:  # both rows are locked by now, and only then does an alert take the audit head
        percent = MonthlySpend(spend.micros, limit_paise).percent
        if percent >= ALERT_PERCENT:
            _alert(spend, limit_paise, 100 if percent >= 100 else ALERT_PERCENT)
        elif spend.alerted_percent:  # the limit has been raised since
            Spend.objects.filter(pk=spend.pk).update(alerted_percent=0)


def delete_expired_holds() -> None:
    SpendHold.objects.filter(expires_at__lte=timezone.now()).delete()


def _spend_against(limits: dict[int | None, int]) -> list[tuple[Spend, int]]:
    month = _this_month()
    rows = Spend.objects.filter(Q(tenant=current_tenant().pk) | Q(tenant=None), month=month)
    found = {row.tenant_id: row for row in rows}
    return [(found.get(whose) or Spend.objects.create(tenant_id=whose, month=month), limits[whose]) for whose in limits]


def _add(spend: Spend, micros: int) -> Spend:
    row = Spend.objects.filter(pk=spend.pk)
    row.update(micros=F("micros") + micros)
    return row.get()


def _alert(spend: Spend, limit_paise: int, percent: int) -> None:
    if percent <= spend.alerted_percent:
        return
    spend.alerted_percent = percent
    spend.save(update_fields=["alerted_percent"])
    summary = _share_spent(percent, _name(spend), limit_paise)
    if spend.tenant_id:
        cases.open_case(WorkItem.Kind.BUDGET, subject_id=f"{spend.month:%Y-%m}", summary=summary)
        recipients = [owner.email for owner in staff.holding(Role.OWNER)]
    else:
        recipients = [address for address in [Platform.objects.get().alert_email] if address]
    body = render_to_string("tenants/emails/budget.txt", {"summary": summary})
    for address in recipients:
        key = idempotency.key("alert", address, str(spend.pk), str(limit_paise), str(percent))
        outbox.queue(key=key, to=address, subject=summary, body=body)


def _share_spent(percent: int, name: str, limit_paise: int) -> str:
    return f"{percent}% of the {name} of {rupees.display(limit_paise)} is spent."


def _name(spend: Spend) -> str:
    return _BUDGET if spend.tenant_id else "platform's model ceiling"


def _this_month() -> date:
    """Always in the platform's zone: a request may have activated its tenant's."""
    return timezone.localdate(timezone=timezone.get_default_timezone()).replace(day=1)
