"""How a period's conversations ended, and how they were rated."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Count

from agent.models import Session
from nimbus.console.chats import outcomes
from refunds.claims.kinds import CLAIMS
from refunds.periods import Period
from tenants.database import without_jit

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
    chats = Session.objects.filter(last_active_at__gte=period.start, last_active_at__lt=period.end)
    groups = chats.values_list(outcomes.topic(), outcomes.language(), outcomes.ending(), outcomes.rating())
    with without_jit():
        counted = list(groups.annotate(Count("pk")))
    total: Counter[str] = Counter()
    topics: dict[str, Counter[str]] = defaultdict(Counter)
    languages: dict[str, Counter[str]] = defaultdict(Counter)
    for topic, language, ending, rating, many in counted:
        for counts in (total, topics[topic], languages[language]):
            counts.update({name: many for name in ("chats", ending, rating) if name})
    return Endings(Tally(**total), _rows(topics, TOPICS), _rows(languages, dict(settings.LANGUAGES)))


def _rows(counted: dict[str, Counter[str]], labels: dict[str, str]) -> list[tuple[str, Tally]]:
    rows = [(labels.get(name, name), Tally(**counts)) for name, counts in counted.items()]
    return sorted(rows, key=lambda row: (-row[1].chats, row[0]))
