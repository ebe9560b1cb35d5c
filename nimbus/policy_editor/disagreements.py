"""Where a document tells customers one thing, and the rules or figures do another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list

from nimbus.policy_editor import figures
from nimbus.policy_editor.coverage import clauses, statements
from refunds.claims.kinds import CLAIMS
from refunds.claims.rules import Pays, Route, Rule, window_days
from refunds.ledger import assessments
from refunds.models import Policy, Region
from tenants.rupees import display

_RUNNING_TOTAL_DAYS = {assessments.CUSTOMER_TOTAL_SPAN.days, assessments.COURTESY_TOTAL_SPAN.days}
_WITH_SHIPPING = (Pays.SHIPPING, Pays.ITEMS_AND_SHIPPING, Pays.ORDER)


def find(markdown: str, region: str, citing: Sequence[Policy]) -> list[str]:
    """For a document of this region, and the policies that cite it."""
    if not citing:
        return []
    texts = {clause.number: clause.text for clause in clauses.of(markdown, [])}
    comparisons = [_Comparison(texts, policy) for policy in citing]
    found = [clauses.naming(each.policy, citing, warning) for each in comparisons for warning in each.warnings(region)]
    return [*found, *_elsewhere(texts, comparisons)]


class _Comparison:
    """A document beside one policy. It notes which numbers it has warned of, so that none is named twice."""

    def __init__(self, texts: dict[str, str], policy: Policy) -> None:
        self.texts, self.policy, self.rules = texts, policy, clauses.rules_of(policy)
        self.paying = {claim: rule for claim, rule in self.rules.items() if clauses.can_pay(rule)}
        self.limits = {getattr(policy, name) for name in figures.LIMITS}
        self.days_reported_in: set[str] = set()
        self.sums_reported_in: set[str] = set()

    def warnings(self, region: str) -> Iterator[str]:
        if region not in (self.policy.region, Region.ANY):
            yield f"The document is for {Region(region).label} only, so other customers’ questions won’t find it."
        yield from self._missing_clauses()
        yield from self._windows()
        for number in self.texts:
            if rules := self._paying_under(number):
                yield from self._rules_days(number, rules)
                yield from self._rules_sums(number, rules)
        yield from self._rules_with_no_clause()
        yield from self._blanket_claims()

    @property
    def days(self) -> set[int | None]:
        """Every period that the policy goes by."""
        windows = {getattr(self.policy, name) for name in figures.WINDOWS}
        return windows | self._windows_of(self.paying) | self._waits_of(self.paying)

    @property
    def sums(self) -> set[int | None]:
        return self.limits | _sums_of(self.paying)

    @property
    def left_to_a_person(self) -> set[str | None]:
        return {rule.clause for rule in self.rules.values() if rule.route == Route.PERSON and rule.clause}

    def _paying_under(self, number: str) -> dict[str, Rule]:
        return {claim: rule for claim, rule in self.paying.items() if number and rule.clause == number}

    def _windows_of(self, rules: dict[str, Rule]) -> set[int | None]:
        return {window_days(self.policy, claim, rule) for claim, rule in rules.items()}

    def _waits_of(self, rules: dict[str, Rule]) -> set[int | None]:
        """The periods that a clause may give besides the time to ask."""
        graces = {rule.grace_days for claim, rule in rules.items() if CLAIMS[claim].has_grace}
        return {self.policy.promised_within_days, *graces}

    def _days_in(self, number: str) -> set[int]:
        text = self.texts.get(number, "")
        is_about_totals = statements.review_limits_paise(text) & self.limits
        windows = {self.policy.window_days, self.policy.evidenced_window_days, *self._windows_of(self.paying)}
        return statements.days(text) - (_RUNNING_TOTAL_DAYS - windows if is_about_totals else set())

    def _says_days(self, number: str, truth: str) -> str:
        self.days_reported_in.add(number)
        return f"Clause {number} says {_in_days(self._days_in(number))}, but {truth}."

    def _missing_clauses(self) -> Iterator[str]:
        for name, label in figures.CLAUSES.items():
            if (number := getattr(self.policy, name)) not in self.texts:
                yield f"Clause {number} is cited {label.removeprefix('Clause ')}, and the text has no such clause."
        for number, names in _grouped({claim: rule.clause for claim, rule in self.rules.items() if rule.clause}):
            if number not in self.texts:
                yield f"Clause {number} is cited for {names}, and the text has no such clause."

    def _windows(self) -> Iterator[str]:
        policy = self.policy
        is_shown = any(
            (rule.clause or policy.window_clause) == policy.window_clause and _inherits_its_window(claim, rule)
            for claim, rule in self.paying.items()
        )
        for number, days, what, must_be_stated in [
            (policy.window_clause, policy.window_days, "refund window", is_shown),
            (policy.duplicate_clause, policy.evidenced_window_days, "window for double charges", False),
        ]:
            stated, rules = self._days_in(number), self._paying_under(number)
            others = self._waits_of(rules) | (set() if must_be_stated else self._windows_of(rules))
            if days not in stated and stated - others:
                yield self._says_days(number, f"the {what} is {days}")
        if policy.window_clause in self.texts and not self._days_in(policy.window_clause):
            yield f"Clause {policy.window_clause} does not give the refund window as a number of days."

    def _rules_days(self, number: str, rules: dict[str, Rule]) -> Iterator[str]:
        policy, stated, is_reported = self.policy, self._days_in(number), number in self.days_reported_in
        as_windows = stated - self._waits_of(rules)
        cited = {policy.window_clause: policy.window_days, policy.duplicate_clause: policy.evidenced_window_days}
        unexplained = as_windows - self._windows_of(rules) - {cited.get(number)}
        truths = {}
        for claim, rule in rules.items():
            days = window_days(policy, claim, rule)
            is_the_policys = number == policy.window_clause and _inherits_its_window(claim, rule)
            if days is None and unexplained and not is_reported:
                grace = f", after {_in_days({rule.grace_days})} of grace" if CLAIMS[claim].has_grace else ""
                truths[claim] = f"there is no time limit{grace}"
            elif days is not None and days not in stated and as_windows and not is_the_policys:
                truths[claim] = f"the window is {days}"
        for truth, names in _grouped(truths):
            yield self._says_days(number, f"for {names} {truth}")

    def _rules_sums(self, number: str, rules: dict[str, Rule]) -> Iterator[str]:
        text = self.texts[number]
        stated = statements.amounts_paise(text)
        unexplained = stated - _sums_of(rules) - (statements.review_limits_paise(text) & self.limits)
        # A fee may have a clause of its own, as long as this one does not give another.
        told = stated if unexplained else statements.amounts_paise(" ".join(self.texts.values()))
        truths = {}
        for claim, rule in rules.items():
            wrong = [f"the fee is {display(rule.fee_paise)}"] if rule.fee_paise and rule.fee_paise not in told else []
            if rule.fixed_paise and rule.fixed_paise not in stated and stated - {rule.fee_paise}:
                wrong.append(f"the fixed sum is {display(rule.fixed_paise)}")
            if wrong:
                truths[claim] = " and ".join(wrong)
        may_be_the_shipping = statements.ABOUT_SHIPPING.search(text) and any(
            rule.pays in _WITH_SHIPPING for rule in rules.values()
        )
        if unexplained and not truths and not may_be_the_shipping:
            stated, truths = unexplained, dict.fromkeys(rules, "there is no such fee, fixed sum or limit")
        said = (
            f"says {get_text_list([display(paise) for paise in sorted(stated)], 'and')}" if stated else "names no sum"
        )
        for truth, names in _grouped(truths):
            self.sums_reported_in.add(number)
            yield f"Clause {number} {said}, but for {names} {truth}."

    def _rules_with_no_clause(self) -> Iterator[str]:
        """Their customers are shown the clause for the refund window, which may not be the terms that they get."""
        number = self.policy.window_clause
        if number not in self.texts:
            return
        days, sums = (
            {None, self.policy.window_days, *self._days_in(number)},
            statements.amounts_paise(self.texts[number]),
        )
        unsaid = {}
        for claim, rule in self.paying.items():
            terms = [] if rule.window_days in days else [_in_days({rule.window_days or 0})]
            terms += [display(paise) for paise in (rule.fixed_paise, rule.fee_paise) if paise and paise not in sums]
            if terms and not rule.clause:
                unsaid[claim] = " or ".join(terms)
        for missing, names in _grouped(unsaid):
            yield f"No clause is named for {names}, so customers see clause {number}, which does not say {missing}."

    def _blanket_claims(self) -> Iterator[str]:
        threshold = self.policy.review_above_paise
        truth = "the threshold is off" if threshold is None else f"review starts above {display(threshold)}"
        for number, text in self.texts.items():
            if statements.says_all_are_reviewed(text) and threshold != 0:
                yield f"{_where(number)} says that every refund is reviewed, but {truth}."
            if statements.says_none_is_reviewed(text) and threshold is not None:
                yield f"{_where(number)} says that no refund is reviewed, but {truth}."


def _elsewhere(texts: dict[str, str], comparisons: Sequence[_Comparison]) -> Iterator[str]:
    """Periods and limits that none of these policies goes by, such as one left over from the last version."""
    known_days = {days for each in comparisons for days in each.days}
    known_sums = {paise for each in comparisons for paise in each.sums}
    passed_over = {number for each in comparisons for number in each.days_reported_in | each.left_to_a_person}
    for number, text in texts.items():
        limits = statements.review_limits_paise(text)
        if number not in passed_over:
            for days in sorted(statements.days(text) - known_days - (_RUNNING_TOTAL_DAYS if limits else set())):
                yield f"{_where(number)} mentions {_in_days({days})}, which no rule or figure goes by."
        if not any(number in each.sums_reported_in for each in comparisons):
            for paise in sorted(limits - known_sums):
                yield f"{_where(number)} mentions {display(paise)}, which is neither the threshold nor a cap."


def _inherits_its_window(claim: str, rule: Rule) -> bool:
    return rule.window_days is None and CLAIMS[claim].has_window


def _sums_of(rules: dict[str, Rule]) -> set[int | None]:
    return {paise for rule in rules.values() for paise in (rule.fee_paise, rule.fixed_paise, rule.trust_paise)}


def _grouped(by_claim: dict[str, str]) -> Iterable[tuple[str, str]]:
    """Each value, with the names of the claims that share it."""
    names = defaultdict(list)
    for claim, value in by_claim.items():
        names[value].append(f"“{CLAIMS[claim].label}”")
    return [(value, str(get_text_list(labels, "and"))) for value, labels in names.items()]


def _in_days(counts: set[int]) -> str:
    return f"{' and '.join(map(str, sorted(counts)))} day{pluralize(max(counts))}"


def _where(number: str) -> str:
    return f"Clause {number}" if number else "The unnumbered text"
