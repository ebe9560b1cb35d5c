"""Charts as SVG from the server. Every length is a percentage, so they fit any width and need no script."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    percent: float
    paise: int | None = None


@dataclass(frozen=True)
class Block:
    """All text, because a template takes far longer over a number, and a quarter has hundreds of these."""

    series: str
    x: str
    y: str
    height: str
    title: str


@dataclass(frozen=True)
class Columns:
    """A count for each day, stacked by series."""

    days: Sequence[date]
    totals: dict[str, int]
    top: int
    width: str
    blocks: list[Block]


def bars(rows: Sequence[tuple[str, int, int | None]]) -> list[Bar]:
    """From (label, count, paise). Empty if there is nothing to draw."""
    most = max((count for _, count, _ in rows), default=0)
    return [Bar(label, count, round(100 * count / most, 1), paise) for label, count, paise in rows] if most else []


def columns(days: Sequence[date], series: Mapping[str, Mapping[date, int]]) -> Columns:
    tallest = max(sum(counts.get(day, 0) for counts in series.values()) for day in days)
    top, slot = 2 * math.ceil(tallest / 2), 100 / len(days)  # even, so that the middle line is a whole number
    blocks = []
    for place, day in enumerate(days):
        y = 100.0
        for number, (name, counts) in enumerate(series.items(), start=1):
            if count := counts.get(day, 0):
                y -= (height := 100 * count / top)
                title = f"{day.day} {day:%b}: {count:,} {name.lower()}"
                blocks.append(Block(str(number), f"{(place + 0.15) * slot:.2f}", f"{y:.2f}", f"{height:.2f}", title))
    totals = {name: sum(counts.values()) for name, counts in series.items()}
    return Columns(days, totals, top, f"{0.7 * slot:.2f}", blocks)
