"""The overview's numbers, counted from the rows. Rehearsals count as such, and toward nothing else."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from itertools import accumulate, pairwise
from typing import Any

from django.db.models import Count, Exists, F, Func, IntegerField, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import TruncDate

from agent.models import Turn
from approvals.models import ApprovalPacket, Decision
from refunds.models import ACCEPTED, Reason, Refund, Status, Wait
from refunds.models.ledger import AUTOMATIC
from refunds.periods import Period
from tenants.models import TrafficClass, WorkItem
from tenants.rupees import MICROS_PER_PAISA

WAIT_BANDS = {"Under 5 min": 5, "5 to 15 min": 15, "15 min to 1 h": 60, "1 to 4 h": 240, "Over 4 h": math.inf}

BarRow = tuple[str, int, int | None]  # label, count and paise


@dataclass
class Paid:
    by_day: Counter[date] = field(default_factory=Counter)
    paise: int = 0

    @property
    def count(self) -> int:
        return self.by_day.total()

    def __add__(self, other: "Paid") -> "Paid":
        return Paid(self.by_day + other.by_day, self.paise + other.paise)


@dataclass(frozen=True)
class Requests:
    by_reason: list[BarRow]
    by_status: list[BarRow]
    rehearsals: int


@dataclass(frozen=True)
class ClassFigures:
    targets: TrafficClass
    turns: int
    mean_micros: float
    p95_s: float

    @property
    def target_micros(self) -> int:
        return self.targets.cost_target_paise * MICROS_PER_PAISA

    @property
    def target_s(self) -> float:
        return self.targets.p95_target_ms / 1000


def paid(period: Period) -> tuple[Paid, Paid, Paid]:
    """By the day on which it was sent: what was paid automatically, what after review, and what is still pending."""
    automatic, reviewed, pending = Paid(), Paid(), Paid()
    refunds = _within(period, Refund.objects.filter(status__in=ACCEPTED, is_rehearsal=False), "sent_at")
    groups = refunds.annotate(day=TruncDate("sent_at"), is_automatic=AUTOMATIC)
    totals = groups.values_list("day", "status", "is_automatic").annotate(Count("pk"), Sum("amount_paise"))
    for day, status, is_automatic, count, paise in totals:
        route = pending if status == Status.PENDING else automatic if is_automatic else reviewed
        route.by_day[day] += count
        route.paise += paise
    return automatic, reviewed, pending


def requests(period: Period) -> Requests:
    groups = _within(period, Refund.objects.all(), "created_at").values("is_rehearsal", "reason", "status")
    totals = list(groups.annotate(count=Count("pk"), paise=Sum("amount_paise")))

    def bars(name: str, choices: type[Reason | Status]) -> list[BarRow]:
        rows: list[BarRow] = [
            (str(choice.label), sum(total["count"] for total in its), sum(total["paise"] for total in its))
            for choice in choices
            if (its := [total for total in totals if total[name] == choice and not total["is_rehearsal"]])
        ]
        return sorted(rows, key=lambda row: -row[1])

    rehearsals = sum(total["count"] for total in totals if total["is_rehearsal"])
    return Requests(bars("reason", Reason), bars("status", Status), rehearsals)


def handoffs_by_day(period: Period) -> dict[date, int]:
    handoffs = _within(period, WorkItem.objects.filter(kind=WorkItem.Kind.HANDOFF), "opened_at")
    return dict(handoffs.values_list(TruncDate("opened_at")).annotate(Count("pk")))


def review_waits_s(period: Period) -> list[float]:
    """From the gate to the final decision, for each packet that has had one. Shortest first."""
    in_state, state = ApprovalPacket.IN_STATE, ApprovalPacket.State
    decided = ApprovalPacket.objects.filter(in_state[state.APPROVED] | in_state[state.REJECTED])
    last = Decision.objects.filter(revision__packet=OuterRef("pk")).order_by("-created_at").values("created_at")[:1]
    packets = _within(period, decided.filter(refund__is_rehearsal=False), "created_at")
    # One that waited on the customer in between says nothing of how quick reviewers are.
    paused = Wait.objects.filter(
        refund=OuterRef("refund"), started_at__range=(OuterRef("created_at"), OuterRef("last"))
    )
    packets = packets.annotate(last=Subquery(last)).exclude(Exists(paused))
    spans = packets.values_list("created_at", "last")
    return sorted((ended - began).total_seconds() for began, ended in spans if ended)


def in_bands(waits_s: list[float]) -> list[BarRow]:
    edges = [0, *(bisect_left(waits_s, minutes * 60) for minutes in WAIT_BANDS.values())]
    return [(name, end - start, None) for name, (start, end) in zip(WAIT_BANDS, pairwise(edges), strict=True)]


def by_traffic_class(period: Period) -> list[ClassFigures]:
    turns = _within(period, Turn.objects.filter(finished_at__isnull=False), "created_at")
    groups = turns.annotate(tenths=_Tenths(F("finished_at") - F("created_at"))).values_list("traffic_class", "tenths")
    histograms = defaultdict(list)
    for name, *bucket in sorted(groups.annotate(Count("pk"), Sum("cost_micros"))):  # the database would sort every turn
        histograms[name].append(bucket)
    return [_of_class(each, histograms[each.name]) for each in TrafficClass.objects.order_by("cost_target_paise")]


def _of_class(targets: TrafficClass, histogram: list[list[int]]) -> ClassFigures:
    if not histogram:
        return ClassFigures(targets, 0, 0, 0)
    tenths, counts, micros = zip(*histogram, strict=True)
    turns = sum(counts)
    p95_tenths = tenths[bisect_left(list(accumulate(counts)), turns - turns // 20)]
    return ClassFigures(targets, turns, sum(micros) / turns, p95_tenths / 10)


class _Tenths(Func):
    """A duration in tenths of a second, rounded up."""

    template = "CEIL(DATE_PART('epoch', %(expressions)s) * 10)"
    output_field = IntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="((%(expressions)s + 99999) / 100000)", **extra)


def _within(period: Period, rows: QuerySet[Any], moment: str) -> QuerySet[Any]:
    return rows.filter(**{f"{moment}__gte": period.start, f"{moment}__lt": period.end}).order_by()
