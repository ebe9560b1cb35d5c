"""Draws build/bench/performance.png from whichever figures the other benchmarks have left in that folder."""

import json
import sys
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

FOLDER = Path("build/bench")
COLOURS = {"Nimbus": "#4338ca", "LangGraph": "#d97706", "Bare loop": "#6b7280"}
WINDOW_S = 15


def long_chat(axes: Axes, peers: Any) -> None:
    for name, found in peers["long_chat"].items():
        each = found["cpu_ms_each"]
        turns = range(5, len(each) - 3)
        axes.plot(turns, [median(each[turn - 5 : turn + 4]) for turn in turns], color=COLOURS[name], label=name)
    axes.set(title="CPU for a refund, as one chat grows", xlabel="turn", ylabel="ms")
    axes.legend(frameon=False)


def overhead(axes: Axes, load: Any) -> None:
    held = load["phases"]["two workers, at the rate"]
    windows: dict[float, list[int]] = {}
    for at_s, overhead_ms in zip(held["series"]["at_s"], held["series"]["overhead_ms"], strict=True):
        windows.setdefault(at_s // WINDOW_S * WINDOW_S, []).append(overhead_ms)
    cuts = {at_s: quantiles(found, n=20, method="inclusive") for at_s, found in windows.items() if len(found) > 20}
    for label, place, style in [("p95", 18, "-"), ("median", 9, ":")]:
        axes.plot(list(cuts), [each[place] for each in cuts.values()], style, color=COLOURS["Nimbus"], label=label)
    axes.set(title=f"Our overhead at {held['offered_a_second']:g} turns a second", xlabel="seconds", ylabel="ms")
    _limit(axes, 300)
    axes.legend(frameon=False)


def pages(axes: Axes, figures: Any) -> None:
    with_a_goal = [page for page in figures["pages"] if page["meets_goal"] is not None]
    for size, label, shift, alpha in [("tenth", "10,000 refunds", -0.2, 0.4), ("full", "100,000", 0.2, 1)]:
        worst: dict[str, float] = {}
        for page in with_a_goal:
            name = page["name"].split(",")[0]
            worst[name] = max(worst.get(name, 0), page[size]["p95_ms"])
        places = [place + shift for place in range(len(worst))]
        axes.bar(places, list(worst.values()), 0.4, color=COLOURS["Nimbus"], alpha=alpha, label=label)
    axes.set(title="Each page's slowest view, p95", ylabel="ms", xticks=range(len(worst)), xticklabels=list(worst))
    _limit(axes, 150)
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(0, 0.85))


def memory(axes: Axes, figures: Any) -> None:
    axes.plot(figures["series"]["turns"], figures["series"]["resident_mb"], color=COLOURS["Nimbus"])
    axes.set(title="Memory of the one-process server", xlabel="turns", ylabel="MB")
    _limit(axes, 400)


def _limit(axes: Axes, value: float) -> None:
    axes.axhline(value, color="#dc2626", linewidth=0.8, linestyle="--")


def main() -> None:
    panels = {"peers": long_chat, "load": overhead, "pages": pages, "memory": memory}
    if not (measured := [name for name in panels if (FOLDER / f"{name}.json").exists()]):
        sys.exit(f"There are no figures in {FOLDER}. Run `make bench` first.")
    rows = (len(measured) + 1) // 2
    figure = Figure(figsize=(11, 3.5 * rows), layout="constrained")
    for place, name in enumerate(measured, start=1):
        axes = figure.add_subplot(rows, 2, place)
        panels[name](axes, json.loads((FOLDER / f"{name}.json").read_text()))
        axes.set_ylim(0, axes.get_ylim()[1] * 1.05)
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(FOLDER / "performance.png", dpi=110)
    print(f"The plot is {FOLDER / 'performance.png'}.")


if __name__ == "__main__":
    main()
