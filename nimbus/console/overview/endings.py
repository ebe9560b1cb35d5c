"""How a period's conversations ended, and how they were rated."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Count, Q

from agent.models import Session
from nimbus.console.chats import stored_endings
from nimbus.console.chats.stored_endings import Summary
from refunds.claims.kinds import CLAIMS
from refunds.periods import Period
from tenants.database import planned_for_reports

TOPICS = {name: kind.label for name, kind in CLAIMS.items()} | {
    "cancel": "Cancel an order",
    "where_is_order": "Where is my order",
    "exchange": "Exchange",
    "change_order": "Change an order",
    "paid_no_order": "Paid, but no order",
    "refund_status": "Where is my refund",
    "withdraw": "Withdraw a refund",
    "policy_question": "Policy question",
    "human": "Asked for a person",
    "": "No topic",
}


@dataclass
class Tally:
    chats: int = 0
    resolved: int = 0
    person: int = 0
    nothing: int = 0
    good: int = 0
    bad: int = 0

    @property
    def rated(self) -> int:
        return self.good + self.bad


@dataclass(frozen=True)
class Endings:
    total: Tally
    by_topic: list[tuple[str, Tally]]
    by_language: list[tuple[str, Tally]]


def count(period: Period) -> Endings:
    """Each chat once, in the period in which its customer last wrote."""
    in_period = Q(last_active_at__gte=period.start, last_active_at__lt=period.end)
    live = stored_endings.live(in_period)
    stored = Session.objects.filter(in_period).exclude(ending="").exclude(pk__in=live)
    with planned_for_reports():
        counted = [*stored.values_list(*Summary._fields).annotate(Count("pk")), *((*each, 1) for each in live.values())]
    total: Counter[str] = Counter()
    topics: dict[str, Counter[str]] = defaultdict(Counter)
    languages: dict[str, Counter[str]] = defaultdict(Counter)
    for ending, topic, language, rating, many in counted:
        for counts in (total, topics[topic], languages[language]):
            counts.update({name: many for name in ("chats", ending, rating) if name})
    return Endings(Tally(**total), _rows(topics, TOPICS), _rows(languages, dict(settings.LANGUAGES)))


def _rows(counted: dict[str, Counter[str]], labels: dict[str, str]) -> list[tuple[str, Tally]]:
    rows = [(labels.get(name, name), Tally(**counts)) for name, counts in counted.items()]
    return sorted(rows, key=lambda row: (-row[1].chats, row[0]))
