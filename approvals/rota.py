"""Who reviews at a given moment, and when a customer can honestly expect an answer."""

from datetime import datetime, timedelta

from tenants.access import staff
from tenants.models import Role, Tenant


def is_staffed(tenant: Tenant, moment: datetime) -> bool:
    local = moment.astimezone(tenant.zone)
    is_working_day = str(local.isoweekday()) in tenant.staffed_days
    return is_working_day and tenant.staffed_from <= local.time() < tenant.staffed_until


def reviewer_role(tenant: Tenant, moment: datetime) -> Role:
    return Role.FINANCE_LEAD if is_staffed(tenant, moment) else Role.FINANCE_ONCALL


def is_anyone_on_duty(tenant: Tenant, moment: datetime) -> bool:
    return is_staffed(tenant, moment) or staff.holding(Role.FINANCE_ONCALL).exists()


def answer_expected_in_office_hours(tenant: Tenant, moment: datetime) -> datetime:
    """One review's time, counted from now if the office is open and from its next opening if not."""
    today = tenant.local_date(moment)
    openings = (datetime.combine(today + timedelta(days=ahead), tenant.staffed_from, tenant.zone) for ahead in range(8))
    start = next(when for when in (moment, *openings) if when >= moment and is_staffed(tenant, when))
    return start + timedelta(seconds=tenant.review_timeout_s)
