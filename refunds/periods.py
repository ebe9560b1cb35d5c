"""The tenant's days as moments. An index can serve a range of moments, but not the date of each."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from refunds.models import Leg
from tenants.errors import Refused
from tenants.scope import current_tenant

USUAL_DAYS = 30  # a bank can take weeks to bounce a refund
MOST_DAYS = 366


def start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, current_tenant().zone)


def end_of(day: date) -> datetime:
    return datetime.combine(day, time.max.replace(fold=1), current_tenant().zone)


@dataclass(frozen=True)
class Period:
    """Days in the tenant's time zone, both included."""

    first_day: date
    last_day: date

    @classmethod
    def of(cls, first_day: date | None = None, last_day: date | None = None) -> "Period":
        for day in filter(None, [first_day, last_day]):
            if not 2000 <= day.year <= 2999:
                raise Refused("invalid", f"{day} is not a day on which a refund can have been made.")
        last_day = last_day or current_tenant().local_date(timezone.now())
        first_day = first_day or last_day - timedelta(days=USUAL_DAYS - 1)
        if first_day > last_day:
            raise Refused("invalid", f"The first day, {first_day}, comes after the last, {last_day}.")
        if (last_day - first_day).days >= MOST_DAYS:
            raise Refused("invalid", f"Choose a period of at most {MOST_DAYS} days.")
        return cls(first_day, last_day)

    @property
    def start(self) -> datetime:
        return start_of(self.first_day)

    @property
    def end(self) -> datetime:
        return start_of(self.last_day + timedelta(days=1))

    def legs(self) -> QuerySet[Leg]:
        return Leg.objects.filter(sent_at__gte=self.start, sent_at__lt=self.end)
