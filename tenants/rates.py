"""Rate limits, counted in the database so that every process shares them with or without Redis."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db.models import F
from django.utils import timezone

from tenants import cache
from tenants.errors import RateLimited
from tenants.models import RateWindow
from tenants.scope import all_tenants


@dataclass(frozen=True)
class Rate:
    what: str  # a plural, such as "messages"
    limit: int
    window_s: int = 60

    def spend(self, *who: object) -> None:
        """Count one use by `who` (or, with nobody named, by the whole tenant), or raise `RateLimited`."""
        now = timezone.now().timestamp()
        ends = (now // self.window_s + 1) * self.window_s
        window = {"key": cache.key(self.what, *who), "ends_at": datetime.fromtimestamp(ends, UTC)}
        with_room = RateWindow.objects.filter(**window, count__lt=self.limit)
        if with_room.update(count=F("count") + 1):
            return
        RateWindow.objects.bulk_create([RateWindow(**window)], ignore_conflicts=True)
        if not with_room.update(count=F("count") + 1):
            wait_s = math.ceil(ends - now)
            raise RateLimited(
                f"Too many {self.what}: the limit is {self.limit} in {self.window_s} seconds. "
                f"Try again in {wait_s} seconds.",
                retry_after_s=wait_s,
            )


def forget_past_windows() -> None:
    with all_tenants():
        RateWindow.objects.filter(ends_at__lt=timezone.now()).delete()
