"""The policies that a tenant can begin with. Each text takes its numbers from the figures, so that they agree."""

from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string

from refunds.models.policy import rules_on_the_customers_word


@dataclass(frozen=True)
class Starter:
    label: str
    summary: str
    template: str
    figures: dict[str, Any]

    @property
    def text(self) -> str:
        return render_to_string(self.template, self.figures).strip()


_SHARED = {
    "duplicate_window_days": 60,
    "review_above_paise": 0,
    "window_clause": "1",
    "duplicate_clause": "2",
    "balance_clause": "3",
    "chargeback_clause": "4",
}
_DIGITAL_CLAUSES = {"not_received": "7", "cancel": "8"}
_DIGITAL_RULES = {
    claim: rule | {"clause": _DIGITAL_CLAUSES.get(claim, "1")} for claim, rule in rules_on_the_customers_word().items()
}
_WEEK_FROM_DELIVERY = {"window_days": 7, "from": "delivery"}
_PHYSICAL_RULES = {
    "late": {"pays": "shipping", "clause": "1"},
    "not_received": {"pays": "order", "clause": "7"},
    "cancel": {"pays": "order", "clause": "8"},
    "unwanted": {**_WEEK_FROM_DELIVERY, "needs": ["return"], "clause": "9"},
    "damaged": {**_WEEK_FROM_DELIVERY, "needs": ["photo"], "clause": "10"},
    "wrong_item": {**_WEEK_FROM_DELIVERY, "needs": ["photo"], "clause": "10"},
    "missing_item": {**_WEEK_FROM_DELIVERY, "clause": "11"},
    "other": {"route": "person", "clause": "12"},
}

STARTERS = {
    "digital": Starter(
        "Digital goods",
        "The whole order is refunded, for any reason, within the refund window.",
        "onboarding/starters/digital.md",
        _SHARED | {"window_days": 14, "rules": _DIGITAL_RULES},
    ),
    "physical": Starter(
        "Physical goods",
        "The shipping for a late parcel, the order for a lost one, and the item for damage or a return.",
        "onboarding/starters/physical.md",
        _SHARED | {"window_days": 30, "rules": _PHYSICAL_RULES},
    ),
}
DEFAULT = "digital"
CHOICES = [(name, starter.label) for name, starter in STARTERS.items()]
