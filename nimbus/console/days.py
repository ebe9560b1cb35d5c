"""The tenant's days as moments. An index can serve a range of moments, but not the date of each."""

from datetime import date, datetime, time

from tenants.scope import current_tenant


def start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, current_tenant().zone)


def end_of(day: date) -> datetime:
    return datetime.combine(day, time.max.replace(fold=1), current_tenant().zone)
