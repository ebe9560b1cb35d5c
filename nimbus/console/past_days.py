"""Keeps the tallies of days that are over, and never serves one that has gone stale.

A finished turn and the opening of a handoff never change. A refund may, long afterwards, but not without an audit
event in the same transaction, and events are numbered in the order of their commits. So the events since the tallies
were kept name every day that must be counted again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Q
from django.db.models.fields.json import KT
from django.db.models.functions import TruncDate
from django.utils import timezone

from nimbus.console import tallies
from nimbus.console.tallies import Tally
from refunds.models import Refund
from tenants import audit, cache
from tenants.models import AuditEvent
from tenants.scope import current_tenant

FORMAT = 1  # raise it when `Tally` changes: a cache outlives a release
LONGEST_PERIOD = timedelta(days=90)
SETTLES_IN = timedelta(minutes=10)  # a row stamped before midnight may be committed after it
MOST_EVENTS_TO_FOLLOW = 50_000  # past this, counting afresh is quicker
CHANGE_ANY_DAY = [
    # Setting a real gateway's keys turns the sandbox's refunds into rehearsals.
    *("gateway.changed", "credential.created", "credential.replaced"),
    # These move a refund's `sent_at`, so that its row no longer names the day on which it was counted.
    *("refund.sent_again", "settlement.approved"),
]


@dataclass(frozen=True)
class _Kept:
    head: audit.Head
    days: dict[date, Tally]


def of(days: Sequence[date]) -> dict[date, Tally]:
    tenant = current_tenant()
    name = ("past days", FORMAT, str(tenant.zone))
    head = audit.head_of(tenant)  # before any counting, so that a change made meanwhile is seen next time
    unsettled = tenant.local_date(timezone.now() - SETTLES_IN)
    kept: _Kept | None = cache.get(*name)
    known = _still_true(kept, head) if kept else {}
    known |= tallies.count({day for day in days if day not in known})
    over = {
        day: tally
        for day, tally in known.items()
        if unsettled - LONGEST_PERIOD <= day < unsettled and not tally.unfinished_turns
    }
    if not kept or kept.head != head or kept.days.keys() != over.keys():
        cache.put(*name, value=_Kept(head, over), timeout_s=LONGEST_PERIOD.total_seconds())
    return {day: known[day] for day in days}


def _still_true(kept: _Kept, head: audit.Head) -> dict[date, Tally]:
    if kept.head == head:
        return dict(kept.days)
    if not 0 < head.seq - kept.head.seq <= MOST_EVENTS_TO_FOLLOW:
        return {}
    since = AuditEvent.objects.filter(seq__range=(kept.head.seq, head.seq))
    is_another_history = Q(seq=kept.head.seq) & ~Q(hash=kept.head.hash)  # as after a restore from a backup
    if since.filter(is_another_history | Q(seq__gt=kept.head.seq, action__in=CHANGE_ANY_DAY)).exists():
        return {}
    changed = Refund.objects.filter(pk__in=since.filter(seq__gt=kept.head.seq).values_list(KT("data__refund_id")))
    its_days = changed.values_list(*map(TruncDate, ["created_at", "sent_at", "packet__created_at"])).distinct()
    stale = {day for row in its_days for day in row}
    return {day: tally for day, tally in kept.days.items() if day not in stale}
