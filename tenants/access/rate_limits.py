"""Rate limits, counted in the database so that every process shares them with or without Redis."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db import connection
from django.template.defaultfilters import pluralize
from django.utils import timezone

from tenants import cache
from tenants.errors import RateLimited
from tenants.models import RateWindow
from tenants.scope import all_tenants, current_tenant

# The table of production's default cache, in which django-allauth keeps lockouts and used authenticator codes.
SIGN_IN_TABLE = "tenants_signincache"

# The ORM has no upsert with a condition.
_COUNT_ONE = """INSERT INTO tenants_ratewindow AS used (tenant_id, key, ends_at, count) VALUES (%s, %s, %s, 1)
ON CONFLICT (key, ends_at) DO UPDATE SET count = used.count + 1 WHERE used.count < %s"""


@dataclass(frozen=True)
class Rate:
    what: str  # a plural, such as "messages"
    limit: int
    window_s: int = 60

    def spend(self, *who: object) -> None:
        """Count one use by `who` (or, with nobody named, by the whole tenant), or raise `RateLimited`."""
        now = timezone.now().timestamp()
        ends = (now // self.window_s + 1) * self.window_s
        ends_at = connection.ops.adapt_datetimefield_value(datetime.fromtimestamp(ends, UTC))
        with connection.cursor() as cursor:
            cursor.execute(_COUNT_ONE, [current_tenant().pk, cache.key(self.what, *who), ends_at, self.limit])
            was_counted = cursor.rowcount > 0
        if not was_counted or not self.limit:
            wait_s = math.ceil(ends - now)
            window = {60: "a minute", 3600: "an hour"}.get(self.window_s, f"in {_duration(self.window_s)}")
            raise RateLimited(
                f"Too many {self.what}: the limit is {self.limit} {window}. Try again in {_duration(wait_s)}.",
                retry_after_s=wait_s,
            )


def delete_past_windows() -> None:
    now = timezone.now()
    with all_tenants():
        RateWindow.objects.filter(ends_at__lt=now).delete()
    with connection.cursor() as cursor:  # Django's database cache would keep these until it was full
        cursor.execute(
            f"DELETE FROM {SIGN_IN_TABLE} WHERE expires < %s", [connection.ops.adapt_datetimefield_value(now)]
        )


def _duration(seconds: int) -> str:
    """Rounded up, so that whoever waits this long is let in."""
    count, unit = (seconds, "second") if seconds < 60 else (math.ceil(seconds / 60), "minute")
    return f"{count} {unit}{pluralize(count)}"
