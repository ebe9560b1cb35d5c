"""What happened on each of the tenant's days, counted from the rows."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from django.db.models import Count, F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import TruncDate

from agent.models import Turn
from approvals.models import ApprovalPacket, Decision
from refunds.models import ACCEPTED, Refund
from refunds.periods import start_of
from tenants import audit
from tenants.models import WorkItem

AUTOMATIC = Q(released_by=audit.SYSTEM)


@dataclass
class Tally:
    """Rehearsals are counted as such, and toward nothing else."""

    # Both by ("paid", route), ("reason", reason) and ("status", status).
    refunds: Counter[tuple[str, str]] = field(default_factory=Counter)
    paise: Counter[tuple[str, str]] = field(default_factory=Counter)
    rehearsals: int = 0
    handoffs: int = 0
    waits_s: list[float] = field(default_factory=list)
    # Both by traffic class: how many turns took each number of tenths of a second, and what all of them cost.
    turns: defaultdict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    micros: Counter[str] = field(default_factory=Counter)
    unfinished_turns: int = 0

    def add_refunds(self, key: tuple[str, str], count: int, paise: int) -> None:
        self.refunds[key] += count
        self.paise[key] += paise


class _Tenths(Func):
    """A duration in tenths of a second, rounded up."""

    template = "CEIL(DATE_PART('epoch', %(expressions)s) * 10)"
    output_field = IntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="((%(expressions)s + 99999) / 100000)", **extra)


def count(days: Collection[date]) -> dict[date, Tally]:
    """Five queries, however many the days."""
    tallies = {day: Tally() for day in days}
    totals = {"count": Count("*"), "paise": Sum("amount_paise")}

    paid = _on(days, Refund.objects.filter(status__in=ACCEPTED, is_rehearsal=False), "sent_at")
    by_route = paid.annotate(is_automatic=AUTOMATIC).values_list("day", "is_automatic")
    for day, is_automatic, count, paise in by_route.annotate(**totals):
        tallies[day].add_refunds(("paid", "automatic" if is_automatic else "reviewed"), count, paise)

    asked = _on(days, Refund.objects.all(), "created_at").values_list("day", "is_rehearsal", "reason", "status")
    for day, is_rehearsal, reason, status, count, paise in asked.annotate(**totals):
        if is_rehearsal:
            tallies[day].rehearsals += count
        else:
            tallies[day].add_refunds(("reason", reason), count, paise)
            tallies[day].add_refunds(("status", status), count, paise)

    handoffs = _on(days, WorkItem.objects.filter(kind=WorkItem.Kind.HANDOFF), "opened_at")
    for day, count in handoffs.values_list("day").annotate(Count("pk")):
        tallies[day].handoffs = count

    for day, began, ended in _on(days, _decided(), "created_at").values_list("day", "created_at", "ended"):
        if ended:
            tallies[day].waits_s.append((ended - began).total_seconds())

    turns = _on(days, Turn.objects.annotate(tenths=_Tenths(F("finished_at") - F("created_at"))), "created_at")
    groups = turns.values_list("day", "traffic_class", "tenths").annotate(Count("pk"), Sum("cost_micros"))
    for day, name, tenths, count, micros in groups:
        if tenths is None:
            tallies[day].unfinished_turns += count
        else:
            tallies[day].turns[name][tenths] = count
            tallies[day].micros[name] += micros
    return tallies


def _decided() -> QuerySet[Any]:
    in_state, state = ApprovalPacket.IN_STATE, ApprovalPacket.State
    packets = ApprovalPacket.objects.filter(in_state[state.APPROVED] | in_state[state.REJECTED])
    last = Decision.objects.filter(revision__packet=OuterRef("pk")).order_by("-created_at").values("created_at")[:1]
    return packets.filter(refund__is_rehearsal=False).annotate(ended=Subquery(last))


def _on(days: Collection[date], rows: QuerySet[Any], moment: str) -> QuerySet[Any]:
    """The rows whose `moment` falls on one of the days, each with its `day`. Days that touch make one range."""
    one_day = timedelta(days=1)
    firsts = sorted(day for day in days if day - one_day not in days)
    lasts = sorted(day for day in days if day + one_day not in days)
    within = Q(pk__in=[])
    for first, last in zip(firsts, lasts, strict=True):
        within |= Q((f"{moment}__gte", start_of(first)), (f"{moment}__lt", start_of(last + one_day)))
    dated: QuerySet[Any] = rows.filter(within).annotate(day=TruncDate(moment))
    return dated.order_by()
