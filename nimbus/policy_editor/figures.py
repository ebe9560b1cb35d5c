"""A policy's figures and rules as people read them, and which way each one loosens."""

from dataclasses import dataclass
from typing import Any

from django.template.defaultfilters import pluralize
from django.utils.text import capfirst

from nimbus.policy_editor import loosening, rule_input
from refunds.claims import sentences
from refunds.claims.kinds import CLAIMS
from refunds.claims.rules import Rule, rule_for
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
    note: str = ""

    def __str__(self) -> str:
        return f"{self.label}: {self.before} → {self.after}{' (looser)' if self.is_looser else ''} {self.note}".strip()


@dataclass(frozen=True)
class RuleInWords:
    claim: str
    terms: str
    clause: str


def of(policy: Policy) -> dict[str, Any]:
    """As a draft holds them. The rules are in their shortest spelling, so that equal ones compare equal."""
    rules = {claim: rule_for(policy, claim).stored() for claim in policy.rules}
    return {name: getattr(policy, name) for name in LABELS} | {"rules": rules}


def rules_in_words(policy: Policy) -> list[RuleInWords]:
    return [_rule_in_words(policy, claim) for claim, kind in CLAIMS.items() if kind.has_rule]


def _rule_in_words(policy: Policy, claim: str) -> RuleInWords:
    rule = rule_for(policy, claim)
    label, _, terms = sentences.for_staff(policy, claim, rule).partition(": ")
    return RuleInWords(label, terms, rule.clause or "")


def in_words(policy: Policy) -> list[tuple[str, str]]:
    return [(LABELS[name], _show(name, getattr(policy, name))) for name in LABELS]


def sentence(name: str, value: Any) -> str:
    return f"{LABELS[name]}: {_show(name, value)}."


def changes(before: Policy | None, after: Policy) -> list[Change]:
    """With no policy a person decides every request, so any first one is looser."""
    if before is None:
        return [Change("Who decides", "A person, every time", "This policy", is_looser=True, is_tighter=False)]
    return [
        *(_figure_change(name, before, after) for name in LABELS if getattr(before, name) != getattr(after, name)),
        *(_rule_change(claim, before, after) for claim in CLAIMS if rule_for(before, claim) != rule_for(after, claim)),
    ]


def _figure_change(name: str, before: Policy, after: Policy) -> Change:
    old, new = getattr(before, name), getattr(after, name)
    shown = LABELS[name], _show(name, old), _show(name, new)
    if name == "window_days" and loosening.trusts_sooner(before, after):
        note = "A parcel with no promised date is overdue sooner, and its rule pays on the customer’s word."
        return Change(*shown, is_looser=True, is_tighter=False, note=note)
    return Change(*shown, _is_looser(name, old, new), _is_looser(name, new, old))


def _rule_change(claim: str, before: Policy, after: Policy) -> Change:
    old, new = (_rule_in_words(policy, claim) for policy in (before, after))
    return Change(
        f"Rule for “{CLAIMS[claim].label}”",
        capfirst(old.terms),
        capfirst(new.terms),
        is_looser=loosening.rule_is_looser(claim, before, after),
        is_tighter=loosening.rule_is_looser(claim, after, before),
        note=_unsaid(claim, before, after),
    )


def _unsaid(claim: str, before: Policy, after: Policy) -> str:
    """The keys that changed and that the new sentence does not show, such as its clause."""
    old, new = rule_for(before, claim), rule_for(after, claim)
    was, now, said = rule_input.as_typed(old), rule_input.as_typed(new), sentences.for_staff(after, claim, new)
    notes = []
    for name, field in Rule.model_fields.items():
        key, undone = field.alias or name, new.model_copy(update={name: getattr(old, name)})
        if was.get(key) != now.get(key) and sentences.for_staff(after, claim, undone) == said:
            unset = display(0) if field.default == 0 else field.default or "none"
            notes.append(f"{rule_input.LABELS[key]}: {was.get(key, unset)} → {now.get(key, unset)}.")
    return " ".join(notes)


def _is_looser(name: str, old: Any, new: Any) -> bool:
    if name in CHECKS:
        return bool(old and not new)
    if name in WINDOWS or name in LIMITS:
        return loosening.is_higher(old, new)
    return name == PROMISE and loosening.promise_is_looser(old, new)


def _show(name: str, value: Any) -> str:
    if name in WINDOWS or name == PROMISE:
        return "Not set" if value is None else f"{value} day{pluralize(value)}"
    if name in LIMITS:
        return "Off" if value is None else display(value)
    if name in CHECKS:
        return "On" if value else "Off"
    return str(value)
