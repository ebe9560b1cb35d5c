"""What a draft would have done to past cases, beside the policy in force. It calls no model and writes nothing."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from typing import NamedTuple

from django.utils import timezone

from approvals import triggers
from nimbus.console.overview import charts
from nimbus.policy_editor import replay
from nimbus.policy_editor.replay import Case, Outcome, Review, Route
from refunds.models import Policy
from refunds.policy import versions as policy_versions
from tenants.rupees import display

STEPS_PAISE = [0, 5_000_00, 10_000_00, 25_000_00, 50_000_00, 1_00_000_00, 2_00_000_00, 5_00_000_00]
_THRESHOLD_TRIGGERS = {"order_total", "customer_total"}
_OFF = float("inf")


@dataclass
class Total:
    count: int = 0
    paise: int = 0

    def add(self, paise: int) -> None:
        self.count += 1
        self.paise += paise


class Move(NamedTuple):
    case: Case
    before: Outcome
    after: Outcome


class Report:
    def __init__(self, in_force: Sequence[Policy], draft: Policy) -> None:
        self.draft = draft
        self._old_policy = cache(partial(policy_versions.closest, in_force))
        self._new_policy = cache(partial(policy_versions.closest, [*in_force, draft]))
        self._reviewing_all = copy(draft)
        self._reviewing_all.review_above_paise = 0
        self._old = self._old_policy(draft.region, draft.tier)
        marked = {_threshold(policy) for policy in (draft, self._old) if policy}
        self._thresholds = sorted({*STEPS_PAISE, *marked, _OFF})

        self.count = self.covered = 0
        self.first_at = timezone.now()
        self.recorded = {route: Total() for route in Route}
        self.before = {route: Total() for route in Route}
        self.after = {route: Total() for route in Route}
        self.moves: list[Move] = []
        self.flows: dict[tuple[Route, Route], Total] = defaultdict(Total)
        self.unguarded = Total()  # what reviewers withheld, of the cases that would no longer reach them
        self._reviews: dict[int, Counter[Review]] = defaultdict(Counter)
        # By the first of the thresholds at which they are automatic. Past the end, none makes them so.
        self._freed_at = [Total() for _ in range(len(self._thresholds) + 1)]

    def add(self, case: Case) -> None:
        is_covered = self._new_policy(case.region, case.tier) is self.draft
        before = replay.judge(self._old_policy(case.region, case.tier), case)
        after = replay.judge(self.draft, case) if is_covered else before
        self.count += 1
        self.covered += is_covered
        self.first_at = min(self.first_at, case.at)
        self.recorded[case.route].add(case.amount_paise)
        self.before[before.route].add(before.amount_paise)
        self.after[after.route].add(after.amount_paise)
        if (before.route, before.amount_paise) != (after.route, after.amount_paise):
            self.moves.append(Move(case, before, after))
            self.flows[before.route, after.route].add(after.amount_paise)
            if after.route == Route.AUTOMATIC and case.withheld_paise:
                self.unguarded.add(max(after.amount_paise - (case.amount_paise - case.withheld_paise), 0))
        if is_covered and case.review:
            self._reviews[bisect_left(STEPS_PAISE, case.amount_paise)][case.review] += 1
        if after.route != Route.DECLINED:
            self._freed_at[self._first_automatic(case, after, is_covered)].add(after.amount_paise)

    def _first_automatic(self, case: Case, outcome: Outcome, is_covered: bool) -> int:
        if not is_covered:
            return 0 if outcome.route == Route.AUTOMATIC else -1
        if triggers.is_above_evidence(self._reviewing_all, case.facts, outcome.amount_paise):
            return -1
        # At a threshold of nothing the gate names every total that it compares, so one run serves the whole chart.
        fired = replay.judge(self._reviewing_all, case).fired
        if any(trigger.name not in _THRESHOLD_TRIGGERS for trigger in fired):
            return -1
        return bisect_left(self._thresholds, max(trigger.total_paise for trigger in fired))

    @property
    def routes(self) -> list[tuple[Route, Total, Total, Total]]:
        return [(route, self.recorded[route], self.before[route], self.after[route]) for route in Route]

    @property
    def movements(self) -> list[tuple[Route, Route, Total]]:
        return [(*routes, total) for routes, total in sorted(self.flows.items())]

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
