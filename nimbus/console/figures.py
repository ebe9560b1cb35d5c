"""The overview's numbers: the tallies of a period's days, added up."""

import math
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import accumulate, pairwise

from nimbus.console.tallies import Tally
from refunds.models import Reason, Status
from tenants.models import TrafficClass
from tenants.rupees import MICROS_PER_PAISA

WAIT_BANDS = {"Under 5 min": 5, "5 to 15 min": 15, "15 min to 1 h": 60, "1 to 4 h": 240, "Over 4 h": math.inf}


@dataclass(frozen=True)
class ClassFigures:
    targets: TrafficClass
    turns: int
    mean_micros: float
    p95_s: float

    @property
    def target_micros(self) -> int:
        return self.targets.cost_target_paise * MICROS_PER_PAISA

    @property
    def target_s(self) -> float:
        return self.targets.p95_target_ms / 1000


@dataclass(frozen=True)
class Figures:
    days: dict[date, Tally]

    def paid_totals(self) -> dict[str, int]:
        automatic_count, automatic_paise = self._total("paid", "automatic")
        reviewed_count, reviewed_paise = self._total("paid", "reviewed")
        return {
            "count": automatic_count + reviewed_count,
            "paise": automatic_paise + reviewed_paise,
            "automatic_count": automatic_count,
            "automatic_paise": automatic_paise,
            "reviewed_paise": reviewed_paise,
        }

    def paid_by_day(self, route: str) -> dict[date, int]:
        return {day: tally.refunds["paid", route] for day, tally in self.days.items()}

    def handoffs_by_day(self) -> dict[date, int]:
        return {day: tally.handoffs for day, tally in self.days.items()}

    def rehearsals(self) -> int:
        return sum(tally.rehearsals for tally in self.days.values())

    def requests_by(self, field: str, choices: type[Reason | Status]) -> list[tuple[str, int, int | None]]:
        rows = [(str(choice.label), *self._total(field, choice.value)) for choice in choices]
        return sorted((row for row in rows if row[1]), key=lambda row: -row[1])

    @cached_property
    def waits_s(self) -> list[float]:
        """From the gate to the final decision, for each packet that has had one. Shortest first."""
        return sorted(wait for tally in self.days.values() for wait in tally.waits_s)

    def waits_in_bands(self) -> list[tuple[str, int, int | None]]:
        edges = [0, *(bisect_left(self.waits_s, minutes * 60) for minutes in WAIT_BANDS.values())]
        return [(name, end - start, None) for name, (start, end) in zip(WAIT_BANDS, pairwise(edges), strict=True)]

    def by_class(self) -> list[ClassFigures]:
        return [self._of_class(targets) for targets in TrafficClass.objects.order_by("cost_target_paise")]

    def _of_class(self, targets: TrafficClass) -> ClassFigures:
        took: Counter[int] = Counter()
        for tally in self.days.values():
            took.update(tally.turns.get(targets.name, {}))
        if not (turns := took.total()):
            return ClassFigures(targets, 0, 0, 0)
        micros = sum(tally.micros[targets.name] for tally in self.days.values())
        tenths = sorted(took)
        p95 = tenths[bisect_left(list(accumulate(took[each] for each in tenths)), turns - turns // 20)]
        return ClassFigures(targets, turns, micros / turns, p95 / 10)

    def _total(self, by: str, value: str) -> tuple[int, int]:
        """How many refunds, and their paise."""
        days, key = self.days.values(), (by, value)
        return sum(tally.refunds.get(key, 0) for tally in days), sum(tally.paise.get(key, 0) for tally in days)
