"""Each clause of a document, with the rules and figures that act on it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from nimbus.policy_editor import figures
from nimbus.policy_editor.coverage import statements
from refunds.claims import sentences
from refunds.claims.kinds import CLAIMS
from refunds.claims.rules import Route, Rule, rule_for
from refunds.models import Policy
from refunds.search import clauses


class Coverage(StrEnum):
    ENFORCED = "Enforced"
    PERSON = "Sent to a person"
    QUOTED = "Only quoted"


class Use(NamedTuple):
    coverage: Coverage
    by: str


@dataclass(frozen=True)
class Clause:
    number: str  # empty for all the text that is outside the numbered clauses
    parts: list[clauses.Clause]
    uses: list[Use]

    def __str__(self) -> str:
        return f"{self.number} {self.parts[0].heading}".strip() if self.number else "Unnumbered text"

    @property
    def text(self) -> str:
        return " ".join(part.passage for part in self.parts)

    @property
    def coverage(self) -> Coverage:
        found = {use.coverage for use in self.uses}
        return next((coverage for coverage in Coverage if coverage in found), Coverage.QUOTED)


def of(markdown: str, citing: Sequence[Policy]) -> list[Clause]:
    """In the document's order, under the policies that cite it."""
    parts = defaultdict(list)
    for part in clauses.split(markdown):
        parts[part.number].append(part)
    found = [Clause(number, its_parts, []) for number, its_parts in parts.items()]
    for policy in citing:
        rules = rules_of(policy)
        for clause in found:
            uses = [*_by_figures(clause, policy, rules), *_by_rules(clause, policy, rules)]
            clause.uses.extend(use._replace(by=naming(policy, citing, use.by)) for use in uses)
    return found


def rules_of(policy: Policy) -> dict[str, Rule]:
    return {claim: rule_for(policy, claim) for claim, kind in CLAIMS.items() if kind.has_rule}


def can_pay(rule: Rule) -> bool:
    """If not, its days and sums decide nothing."""
    return rule.route in (Route.AUTOMATIC, Route.REVIEW)


def naming(policy: Policy, citing: Sequence[Policy], sentence: str) -> str:
    """Says which policy a sentence is about, if there are several."""
    return f"{policy.get_region_display()}, {policy.tier}: {sentence}" if len(citing) > 1 else sentence


def _by_rules(clause: Clause, policy: Policy, rules: dict[str, Rule]) -> Iterator[Use]:
    for claim, rule in rules.items():
        if clause.number and rule.clause == clause.number:
            coverage = Coverage.PERSON if rule.route == Route.PERSON else Coverage.ENFORCED
            yield Use(coverage, sentences.for_staff(policy, claim, rule))
    unnamed = [CLAIMS[claim].label for claim, rule in rules.items() if not rule.clause and rule.route != Route.PERSON]
    if unnamed and clause.number == policy.window_clause:
        yield Use(Coverage.ENFORCED, f"Also shown for the rules that name no clause: {', '.join(unnamed)}.")


def _by_figures(clause: Clause, policy: Policy, rules: dict[str, Rule]) -> Iterator[Use]:
    cited = [
        (policy.window_clause, figures.sentence("window_days", policy.window_days)),
        (policy.duplicate_clause, figures.sentence("duplicate_window_days", policy.evidenced_window_days)),
        (policy.balance_clause, "No refund passes the order’s balance."),
        (policy.chargeback_clause, "Nothing is refunded while a chargeback is open."),
    ]
    stated = [figures.sentence(name, getattr(policy, name)) for name in _stated_limits(clause.text, policy, rules)]
    for sentence in [*(sentence for number, sentence in cited if number == clause.number), *stated]:
        yield Use(Coverage.ENFORCED, sentence)


def _stated_limits(text: str, policy: Policy, rules: dict[str, Rule]) -> list[str]:
    """A limit cites no clause, so its clause is whichever one states it."""
    limits = {name: getattr(policy, name) for name in figures.LIMITS}
    if statements.says_all_are_reviewed(text) and policy.review_above_paise == 0:
        return ["review_above_paise"]
    if statements.says_none_is_reviewed(text) and all(limit is None for limit in limits.values()):
        paying = filter(can_pay, rules.values())
        if all(rule.route == Route.AUTOMATIC and rule.trust_paise is None and not rule.needs for rule in paying):
            return list(limits)
    stated = statements.review_limits_paise(text)
    return [name for name, limit in limits.items() if limit in stated]
