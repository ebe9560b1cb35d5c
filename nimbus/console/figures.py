"""The overview's numbers, for the tenant in scope, from a given moment on."""

import math
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import Avg, Count, F, Max, Q, QuerySet, Sum
from django.db.models.functions import TruncDate

from agent.models import Turn
from approvals.models import ApprovalPacket
from refunds.models import ACCEPTED, Reason, Refund, Status
from tenants import audit
from tenants.models import TrafficClass, WorkItem
from tenants.rupees import MICROS_PER_PAISA

AUTOMATIC = Q(released_by=audit.SYSTEM)
WAIT_BANDS = {"Under 5 min": 5, "5 to 15 min": 15, "15 min to 1 h": 60, "1 to 4 h": 240, "Over 4 h": math.inf}


@dataclass(frozen=True)
class ClassFigures:
    targets: TrafficClass
    turns: int
    mean_micros: float
    p95_ms: int

    @property
    def target_micros(self) -> int:
        return self.targets.cost_target_paise * MICROS_PER_PAISA


def paid(since: datetime) -> QuerySet[Refund]:
    return Refund.objects.filter(status__in=ACCEPTED, sent_at__gte=since)


def paid_totals(since: datetime) -> dict[str, int]:
    return paid(since).aggregate(
        count=Count("pk"),
        paise=Sum("amount_paise", default=0),
        automatic_count=Count("pk", filter=AUTOMATIC),
        automatic_paise=Sum("amount_paise", filter=AUTOMATIC, default=0),
        reviewed_paise=Sum("amount_paise", filter=~AUTOMATIC, default=0),
    )


def handoffs(since: datetime) -> QuerySet[WorkItem]:
    return WorkItem.objects.filter(kind=WorkItem.Kind.HANDOFF, opened_at__gte=since)


def by_day(rows: QuerySet[Any], moment: str) -> dict[date, int]:
    return dict(rows.values_list(TruncDate(moment)).annotate(Count("pk")).order_by())


def requests_by(field: str, choices: type[Reason | Status], since: datetime) -> list[tuple[str, int, int | None]]:
    groups = Refund.objects.filter(created_at__gte=since).values_list(field).annotate(n=Count("pk"))
    rows = groups.annotate(paise=Sum("amount_paise")).order_by("-n")
    return [(str(choices(value).label), count, paise) for value, count, paise in rows]


def waits_s(since: datetime) -> list[float]:
    """From the gate to the final decision, for each packet that has had one."""
    in_state, state = ApprovalPacket.IN_STATE, ApprovalPacket.State
    decided = ApprovalPacket.objects.filter(in_state[state.APPROVED] | in_state[state.REJECTED], created_at__gte=since)
    times = decided.annotate(ended=Max("revisions__decisions__created_at")).values_list("created_at", "ended")
    return [(ended - began).total_seconds() for began, ended in times if ended]


def in_bands(waits: list[float]) -> list[tuple[str, int, int | None]]:
    bands = [next(name for name, minutes in WAIT_BANDS.items() if wait < minutes * 60) for wait in waits]
    return [(name, bands.count(name), None) for name in WAIT_BANDS]


def by_class(since: datetime) -> list[ClassFigures]:
    return [_of_class(targets, since) for targets in TrafficClass.objects.order_by("cost_target_paise")]


def _of_class(targets: TrafficClass, since: datetime) -> ClassFigures:
    turns = Turn.objects.filter(traffic_class=targets.name, created_at__gte=since, finished_at__isnull=False)
    totals = turns.aggregate(count=Count("pk"), mean=Avg("cost_micros", default=0))
    slowest_first = turns.annotate(took=F("finished_at") - F("created_at")).order_by("-took")
    rank = totals["count"] // 20
    p95 = next(iter(slowest_first.values_list("took", flat=True)[rank : rank + 1]), timedelta(0))
    return ClassFigures(targets, totals["count"], totals["mean"], round(p95.total_seconds() * 1000))
