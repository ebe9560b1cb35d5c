"""A policy's figures as people read them, and which way each one loosens."""

from dataclasses import dataclass
from typing import Any

from django.template.defaultfilters import pluralize

from nimbus.policy_editor import loosening
from refunds.claims import sentences
from refunds.claims.kinds import CLAIMS
from refunds.claims.rules import rule_for
from refunds.models import Policy
from tenants.rupees import display

WINDOWS = {"window_days": "Refund window", "duplicate_window_days": "Window for double charges"}
PROMISE = "promised_within_days"
LIMITS = {
    "review_above_paise": "Review above",
    "courtesy_cap_paise": "Courtesy cap",
    "daily_automatic_cap_paise": "Daily automatic cap",
}
CLAIM_CHECKS = {
    "review_changed_claims": "Review a change to an unproven claim",
    "review_undone_orders": "Review an order that the shop calls refunded or cancelled",
}
CHECKS = {
    "needs_confirmation": "The customer confirms each refund",
    "review_duplicates_without_evidence": "Review a duplicate beyond what the records show",
    "review_after_rejection": "Review after a rejection or a cut",
    "review_marked_customers": "Review marked customers",
} | CLAIM_CHECKS
CLAUSES = {
    "window_clause": "Clause for the window",
    "duplicate_clause": "Clause for double charges",
    "balance_clause": "Clause for the balance",
    "chargeback_clause": "Clause for chargebacks",
}
LABELS = (
    WINDOWS | {PROMISE: "Delivery promised within"} | LIMITS | CHECKS | {"escalation_team": "Escalation team"} | CLAUSES
)


@dataclass(frozen=True)
class Change:
    label: str
    before: str
    after: str
    is_looser: bool
    is_tighter: bool


def of(policy: Policy) -> dict[str, Any]:
    return {name: getattr(policy, name) for name in (*LABELS, "rules")}


def in_words(policy: Policy) -> list[tuple[str, str]]:
    return [(LABELS[name], _show(name, getattr(policy, name))) for name in LABELS]


def changes(before: Policy | None, after: Policy) -> list[Change]:
    """With no policy a person decides every request, so any first one is looser."""
    if before is None:
        return [Change("Who decides", "A person, every time", "This policy", is_looser=True, is_tighter=False)]
    of_figures = [
        Change(LABELS[name], _show(name, old), _show(name, new), _is_looser(name, old, new), _is_looser(name, new, old))
        for name in LABELS
        if (new := getattr(after, name)) != (old := getattr(before, name))
    ]
    return of_figures + [
        Change(
            f"Rule for “{kind.label}”",
            sentences.for_staff(before, claim, rule_for(before, claim)),
            sentences.for_staff(after, claim, rule_for(after, claim)),
            is_looser=loosening.rule_is_looser(claim, before, after),
            is_tighter=loosening.rule_is_looser(claim, after, before),
        )
        for claim, kind in CLAIMS.items()
        if rule_for(before, claim) != rule_for(after, claim)
    ]


def _is_looser(name: str, old: Any, new: Any) -> bool:
    if name in CHECKS:
        return bool(old and not new)
    if name in WINDOWS or name in LIMITS:
        return loosening.is_higher(old, new)
    if name == PROMISE:  # with no date at all, a parcel that came on time may be called late on the customer's word
        return old is None or new is None or new < old
    return False


def _show(name: str, value: Any) -> str:
    if name in WINDOWS or name == PROMISE:
        return "Not set" if value is None else f"{value} day{pluralize(value)}"
    if name in LIMITS:
        return "Off" if value is None else display(value)
    if name in CHECKS:
        return "On" if value else "Off"
    return str(value)
