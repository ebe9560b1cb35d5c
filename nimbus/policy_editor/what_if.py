"""What a draft would have done to past cases, beside the policy in force. It calls no model and writes nothing."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from typing import NamedTuple

from django.utils import timezone

from approvals import triggers
from nimbus.console.overview import charts
from nimbus.policy_editor import replay
from nimbus.policy_editor.replay import REFUNDING, Case, Lack, Outcome, Replay, Review, Route
from refunds.claims.kinds import CLAIMS
from refunds.models import Policy
from refunds.policy import versions as policy_versions
from tenants.rupees import display

STEPS_PAISE = [0, 5_000_00, 10_000_00, 25_000_00, 50_000_00, 1_00_000_00, 2_00_000_00, 5_00_000_00]
_OFF = float("inf")


@dataclass
class Total:
    count: int = 0
    paise: int = 0

    def add(self, paise: int) -> None:
        self.count += 1
        self.paise += paise


@dataclass
class Flow:
    count: int = 0
    paise: int = 0
    was_paise: int = 0

    def add(self, paise: int, *, was_paise: int) -> None:
        self.count += 1
        self.paise += paise
        self.was_paise += was_paise


@dataclass
class ClaimTotal:
    """The rupees are those that would be paid automatically or put before a reviewer."""

    count: int = 0
    moved: int = 0
    before_paise: int = 0
    after_paise: int = 0

    def add(self, before: Outcome, after: Outcome) -> None:
        self.count += 1
        self.before_paise += before.amount_paise if before.route in REFUNDING else 0
        self.after_paise += after.amount_paise if after.route in REFUNDING else 0


class _Ending(NamedTuple):
    """An outcome without its facts and verdict, which would fill the memory if most of a long history moved."""

    route: Route
    amount_paise: int
    why: str = ""
    is_a_guess: bool = False


class Move(NamedTuple):
    case: Case
    before: _Ending
    after: _Ending


class Report:
    def __init__(self, in_force: Sequence[Policy], draft: Policy) -> None:
        self.draft = draft
        self._old_policy = cache(partial(policy_versions.closest, in_force))
        self._new_policy = cache(partial(policy_versions.closest, [*in_force, draft]))
        self._old = self._old_policy(draft.region, draft.tier)
        marked = {_threshold(policy) for policy in (draft, self._old) if policy}
        self._thresholds = sorted({*STEPS_PAISE, *marked, _OFF})

        self.count = self.covered = 0
        self.first_at = timezone.now()
        self.recorded = {route: Total() for route in Route}
        self.before = {route: Total() for route in Route}
        self.after = {route: Total() for route in Route}
        self.moves: list[Move] = []
        self.flows: dict[tuple[Route, Route], Flow] = defaultdict(Flow)
        self.lowered, self.raised = Total(), Total()  # by how much, of the cases that are refunded either way
        self.unguarded = Total()  # what reviewers withheld, of the cases that would no longer reach them
        self._claims: dict[str, ClaimTotal] = defaultdict(ClaimTotal)
        self._lacking: Counter[tuple[Lack, str]] = Counter()
        self._reviews: dict[int, Counter[Review]] = defaultdict(Counter)
        # By the first of the thresholds at which they are automatic. Past the end, none makes them so.
        self._freed_at = [Total() for _ in range(len(self._thresholds) + 1)]

    def add(self, case: Case) -> None:
        again, is_covered = Replay(case), self._new_policy(case.region, case.tier) is self.draft
        before = again.under(self._old_policy(case.region, case.tier))
        after = again.under(self.draft) if is_covered else before
        self.count += 1
        self.covered += is_covered
        self.first_at = min(self.first_at, case.at)
        self.recorded[case.route].add(case.amount_paise)
        self.before[before.route].add(before.amount_paise)
        self.after[after.route].add(after.amount_paise)
        of_claim = self._claims[again.facts.claim_name]
        of_claim.add(before, after)
        if (before.route, before.amount_paise) != (after.route, after.amount_paise):
            of_claim.moved += 1
            self._add_move(case, before, after)
        if is_covered and case.review:
            self._reviews[bisect_left(STEPS_PAISE, case.amount_paise)][case.review] += 1
        if after.route in REFUNDING:
            self._freed_at[self._first_automatic(after, is_covered)].add(after.amount_paise)
            if is_covered and after.quote:
                for fact in replay.lacks(self.draft, after.quote):
                    self._lacking[fact, again.facts.claim_name] += 1

    def _add_move(self, case: Case, before: Outcome, after: Outcome) -> None:
        self.moves.append(Move(case, _Ending(*before[:2]), _Ending(*after[:2], after.why, after.is_a_guess)))
        self.flows[before.route, after.route].add(after.amount_paise, was_paise=before.amount_paise)
        difference = after.amount_paise - before.amount_paise
        if difference and before.route in REFUNDING and after.route in REFUNDING and not after.is_a_guess:
            (self.raised if difference > 0 else self.lowered).add(abs(difference))
        unguarded_paise = min(after.amount_paise, case.amount_paise) - (case.amount_paise - case.withheld_paise)
        if after.route == Route.AUTOMATIC and unguarded_paise > 0:
            self.unguarded.add(unguarded_paise)

    def _first_automatic(self, outcome: Outcome, is_covered: bool) -> int:
        if not (is_covered and (quote := outcome.quote)):
            return 0 if outcome.route == Route.AUTOMATIC else -1
        earlier = triggers.counted_toward_threshold(quote.facts)
        if any(trigger.name not in earlier for trigger in quote.fired):
            return -1
        if triggers.is_above_evidence(self.draft, quote.facts, quote.amount_paise):
            return -1
        # These totals are all that the gate compares with the threshold, so one run serves the whole chart.
        return bisect_left(self._thresholds, max(earlier.values()) + quote.amount_paise)

    @property
    def routes(self) -> list[tuple[Route, Total, Total, Total]]:
        """The two rare routes are listed only if a case takes them."""
        rows = [(route, self.recorded[route], self.before[route], self.after[route]) for route in Route]
        return [row for row in rows if row[0] in (*REFUNDING, Route.DECLINED) or any(each.count for each in row[1:])]

    @property
    def movements(self) -> list[tuple[Route, Route, Flow]]:
        return [(*routes, flow) for routes, flow in sorted(self.flows.items(), key=lambda each: -each[1].count)]

    @property
    def claims(self) -> list[tuple[str, ClaimTotal]]:
        return [(kind.label, self._claims[name]) for name, kind in CLAIMS.items() if name in self._claims]

    @property
    def lacking(self) -> list[tuple[str, Lack, int]]:
        """How many cases of a claim lack each fact that the draft's rule for it needs."""
        return [(CLAIMS[claim].label, fact, count) for (fact, claim), count in self._lacking.most_common()]

    @property
    def reviews_a_week(self) -> tuple[float, float]:
        """Before and after. A history of less than a week counts as one."""
        weeks = max((timezone.now() - self.first_at).days / 7, 1)
        return self.before[Route.REVIEWED].count / weeks, self.after[Route.REVIEWED].count / weeks

    @property
    def load(self) -> list[tuple[charts.Bar, bool, bool]]:
        """At each threshold: the reviews and the rupees paid without one, and if it is the draft's or in force."""
        rows = [
            (
                "Off" if threshold == _OFF else display(int(threshold)),
                sum(total.count for total in self._freed_at[place:]),
                sum(total.paise for total in self._freed_at[:place]),
            )
            for place, threshold in enumerate(self._thresholds, start=1)
        ]
        return [
            (bar, threshold == _threshold(self.draft), self._old is not None and threshold == _threshold(self._old))
            for bar, threshold in zip(charts.bars(rows), self._thresholds, strict=False)  # no bars if all are zero
        ]

    @property
    def sizes(self) -> list[tuple[str, int, int, int, int]]:
        """For each size of refund: how many reviewers decided, approved unchanged, edited and rejected."""
        return [
            (_size(step), reviews.total(), reviews[Review.UNCHANGED], reviews[Review.EDITED], reviews[Review.REJECTED])
            for step, reviews in sorted(self._reviews.items())
        ]


def run(in_force: Sequence[Policy], draft: Policy, *, since: datetime | None = None) -> Report:
    report = Report(in_force, draft)
    for case in replay.cases(since):
        report.add(case)
    return report


def _threshold(policy: Policy) -> float:
    return _OFF if policy.review_above_paise is None else policy.review_above_paise


def _size(step: int) -> str:
    if step == len(STEPS_PAISE):
        return f"Above {display(STEPS_PAISE[-1])}"
    return f"{display(STEPS_PAISE[step - 1])} to {display(STEPS_PAISE[step])}"
