"""Model spend: reserved before each call and recorded after it, under a tenant's budget and the ceiling.

Tenants share no row here. The platform's spend is the sum of theirs, and a call first commits its hold and then counts
everyone's, so of two that race, at least one sees the other. At the very ceiling both may give way.
"""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta

from django.db import connection, transaction
from django.db.models import F, Q, Sum
from django.template.loader import render_to_string
from django.utils import timezone

from tenants import cases, rupees
from tenants.access import staff
from tenants.access.rate_limits import Rate
from tenants.database import insert_if_new
from tenants.errors import Refused
from tenants.jobs import idempotency, outbox
from tenants.models import Budget, Platform, Role, Spend, SpendHold, Tenant, WorkItem
from tenants.rupees import MICROS_PER_PAISA
from tenants.scope import current_tenant

HOLD_LIFE = timedelta(minutes=2)  # twice the longest that a turn may take
OPERATORS_ALERT = "ceiling"  # begins its key. It waits in the outbox of whichever tenant's call set it off
ALERT_PERCENT = 80
_BUDGET = "model budget"

# One statement, so that a hold which is being swapped for its cost is counted once. By hand, since it runs for each
# call, and Django would take several times longer to build it than the database does to run it.
_STANDING = """
    SELECT
        (SELECT micros FROM tenants_spend WHERE month = %(month)s AND tenant_id = %(tenant)s),
        (
            SELECT SUM(micros) FROM tenants_spendhold
            WHERE expires_at > %(now)s AND tenant_id = %(tenant)s AND id <= %(hold)s
        ),
        (SELECT alerted_percent FROM tenants_spend WHERE month = %(month)s AND tenant_id = %(tenant)s),
        monthly_ceiling_paise,
        (SELECT SUM(micros) FROM tenants_spend WHERE month = %(month)s AND tenant_id IS NOT NULL),
        (SELECT SUM(micros) FROM tenants_spendhold WHERE expires_at > %(now)s),
        (SELECT alerted_percent FROM tenants_spend WHERE month = %(month)s AND tenant_id IS NULL)
    FROM tenants_platform
"""


class BudgetSpent(Refused):
    def __init__(self, message: str) -> None:
        super().__init__("budget_spent", message)


@dataclass(frozen=True)
class Reservation:
    hold_id: int
    month: date
    budget_paise: int
    micros: int
    may_alert: bool  # if not, both limits are far off, and recording the cost need not count again


@dataclass(frozen=True)
class _Standing:
    tenant_id: int | None  # None for the platform
    limit_paise: int
    spent_micros: int
    held_micros: int
    alerted_percent: int

    @property
    def name(self) -> str:
        return _BUDGET if self.tenant_id else "platform's model ceiling"

    @property
    def may_alert(self) -> bool:
        at_most = MonthlySpend(self.spent_micros + self.held_micros, self.limit_paise)
        return bool(self.alerted_percent) or at_most.percent >= ALERT_PERCENT / 2  # later calls may yet add to it

    def has_room_for(self, micros: int) -> bool:
        return self.spent_micros + micros <= self.limit_paise * MICROS_PER_PAISA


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
        today = _today()
        return round(self.spent_paise * calendar.monthrange(today.year, today.month)[1] / today.day)


def monthly_spend(tenant: Tenant | None, limit_paise: int) -> MonthlySpend:
    """With no tenant, the platform's."""
    rows = Spend.objects.filter(Q(tenant=tenant) if tenant else ~Q(tenant=None), month=_this_month())
    return MonthlySpend(rows.aggregate(micros=Sum("micros", default=0))["micros"], limit_paise)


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
    tenant, month = current_tenant(), _this_month()
    with transaction.atomic(durable=True):  # others must see the hold before we count theirs
        # The lock numbers a tenant's holds in the order of their commits, so each need count only those up to its own.
        if (budget := Budget.objects.select_for_update(no_key=True).first()) is None:
            raise BudgetSpent("This tenant has no model budget.")
        Rate("model calls", budget.model_calls_per_minute).spend()
        hold = SpendHold.objects.create(tenant=tenant, micros=micros, expires_at=timezone.now() + HOLD_LIFE)
    both = _standing(month, budget.monthly_paise, hold.pk)
    for standing in both:
        if not standing.has_room_for(standing.held_micros):
            hold.delete()
            raise _refusal(standing, month, micros)
    return Reservation(hold.pk, month, budget.monthly_paise, micros, any(each.may_alert for each in both))


def record_cost(reservation: Reservation, micros: int) -> None:
    """Swap a hold for what the call really cost. That counts even if the hold has expired."""
    whose = {"tenant": current_tenant(), "month": reservation.month}
    with transaction.atomic():
        while not Spend.objects.filter(**whose).update(micros=F("micros") + micros):
            insert_if_new(Spend(**whose))
        SpendHold.objects.filter(pk=reservation.hold_id).delete()
    if micros <= reservation.micros and not reservation.may_alert:
        return
    for standing in _standing(reservation.month, reservation.budget_paise, reservation.hold_id):
        percent = MonthlySpend(standing.spent_micros, standing.limit_paise).percent
        if percent >= ALERT_PERCENT:
            _alert(standing, reservation.month, 100 if percent >= 100 else ALERT_PERCENT)
        elif standing.alerted_percent:  # the limit has been raised since
            Spend.objects.filter(tenant=standing.tenant_id, month=reservation.month).update(alerted_percent=0)


def delete_expired_holds() -> None:
    SpendHold.objects.filter(expires_at__lte=timezone.now()).delete()


def _standing(month: date, budget_paise: int, hold_id: int) -> tuple[_Standing, _Standing]:
    """The tenant's and the platform's."""
    tenant_id = current_tenant().pk
    moment = connection.ops.adapt_datetimefield_value(timezone.now())
    asked = {"tenant": tenant_id, "month": connection.ops.adapt_datefield_value(month), "now": moment, "hold": hold_id}
    with connection.cursor() as cursor:
        cursor.execute(_STANDING, asked)
        figures = [int(figure or 0) for figure in cursor.fetchone()]
    return _Standing(tenant_id, budget_paise, *figures[:3]), _Standing(None, *figures[3:])


def _refusal(standing: _Standing, month: date, micros: int) -> BudgetSpent:
    if not standing.has_room_for(micros):  # the last of a budget is too little for a call, so this is its 100%
        _alert(standing, month, 100)
    return BudgetSpent(f"The {standing.name} is spent for this month.")


def _alert(standing: _Standing, month: date, percent: int) -> None:
    if percent > standing.alerted_percent:
        with transaction.atomic():
            spend, _ = Spend.objects.select_for_update().get_or_create(
                tenant=current_tenant() if standing.tenant_id else None, month=month
            )
            if percent > spend.alerted_percent:
                spend.alerted_percent = percent
                spend.save(update_fields=["alerted_percent"])
                _tell(spend, standing, percent)


def _tell(spend: Spend, standing: _Standing, percent: int) -> None:
    limit_paise = standing.limit_paise
    summary = _share_spent(percent, standing.name, limit_paise)
    if spend.tenant_id:
        cases.open_case(WorkItem.Kind.BUDGET, subject_id=f"{spend.month:%Y-%m}", summary=summary)
        recipients = [owner.email for owner in staff.holding(Role.OWNER)]
    else:
        recipients = [address for address in [Platform.objects.get().alert_email] if address]
    body = render_to_string("tenants/emails/budget.txt", {"summary": summary})
    for address in recipients:
        key = idempotency.key(
            "alert" if spend.tenant_id else OPERATORS_ALERT, address, str(spend.pk), str(limit_paise), str(percent)
        )
        outbox.queue(key=key, to=address, subject=summary, body=body)


def _share_spent(percent: int, name: str, limit_paise: int) -> str:
    return f"{percent}% of the {name} of {rupees.display(limit_paise)} is spent."


def _this_month() -> date:
    return _today().replace(day=1)


def _today() -> date:
    """Always in the platform's zone: a request may have activated its tenant's."""
    return timezone.localdate(timezone=timezone.get_default_timezone())
