"""A policy's figures as people read them, and which way each one loosens."""

from dataclasses import dataclass
from typing import Any

from django.template.defaultfilters import pluralize

from refunds.models import Policy
from tenants.rupees import display

WINDOWS = {"window_days": "Refund window", "duplicate_window_days": "Window for double charges"}
LIMITS = {
    "review_above_paise": "Review above",
    "courtesy_cap_paise": "Courtesy cap",
    "daily_automatic_cap_paise": "Daily automatic cap",
}
CHECKS = {
    "needs_confirmation": "The customer confirms each refund",
    "review_duplicates_without_evidence": "Review a duplicate with no evidence",
    "review_after_rejection": "Review after a rejection or a cut",
    "review_marked_customers": "Review marked customers",
}
CLAUSES = {
    "window_clause": "Clause for the window",
    "duplicate_clause": "Clause for double charges",
    "balance_clause": "Clause for the balance",
    "chargeback_clause": "Clause for chargebacks",
}
LABELS = WINDOWS | LIMITS | CHECKS | {"escalation_team": "Escalation team"} | CLAUSES


@dataclass(frozen=True)
class Change:
    label: str
    before: str
    after: str
    is_looser: bool
    is_tighter: bool


def of(policy: Policy) -> dict[str, Any]:
    return {name: getattr(policy, name) for name in LABELS}


def in_words(policy: Policy) -> list[tuple[str, str]]:
    return [(LABELS[name], _show(name, value)) for name, value in of(policy).items()]


def changes(before: Policy | None, after: Policy) -> list[Change]:
    """With no policy a person decides every request, so any first one is looser."""
    if before is None:
        return [Change("Who decides", "A person, every time", "This policy", is_looser=True, is_tighter=False)]
    return [
        Change(LABELS[name], _show(name, old), _show(name, new), _is_looser(name, old, new), _is_looser(name, new, old))
        for name, old in of(before).items()
        if (new := getattr(after, name)) != old
    ]


def _is_looser(name: str, old: Any, new: Any) -> bool:
    if name in CHECKS:
        return bool(old and not new)
    if name in WINDOWS or name in LIMITS:
        return old is not None and (new is None or new > old)
    return False


def _show(name: str, value: Any) -> str:
    if name in WINDOWS:
        return f"{value} day{pluralize(value)}"
    if name in LIMITS:
        return "Off" if value is None else display(value)
    if name in CHECKS:
        return "On" if value else "Off"
    return str(value)
