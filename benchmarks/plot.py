"""Draws build/bench/performance.png from whichever figures the other benchmarks have left in that folder."""

import json
import sys
from pathlib import Path
from statistics import median
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

FOLDER = Path("build/bench")
COLOURS = {"Nimbus": "#4338ca", "LangGraph, tuned": "#0f766e", "LangGraph, plain": "#d97706", "Bare loop": "#6b7280"}


def long_chat(axes: Axes, peers: Any) -> None:
    for name, found in peers["long_chat"].items():
        each = found["cpu_ms_each"]
        turns = range(5, len(each) - 3)
        axes.plot(turns, [median(each[turn - 5 : turn + 4]) for turn in turns], color=COLOURS[name], label=name)
    axes.set(title="CPU for a refund, as one chat grows", xlabel="turn", ylabel="ms")
    axes.legend(frameon=False)


def cards(axes: Axes, load: Any) -> None:
    for name, colour in [("release", COLOURS["Bare loop"]), ("present", COLOURS["Nimbus"])]:
        if seconds := load["cards_s"].get(name):
            axes.ecdf(seconds, color=colour, label=name)
    axes.set(title="From a request to its card, with a 1 s model", xlabel="seconds", ylabel="share of requests")
    axes.legend(frameon=False)


def pages(axes: Axes, figures: Any) -> None:
    with_a_goal = [page for page in figures["pages"] if page["meets_goal"] is not None]
    for size, shift, alpha in [("tenth", -0.2, 0.4), ("full", 0.2, 1)]:
        label = f"{figures['rows'][size]['Refund']:,} refunds"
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
    panels = {"peers": long_chat, "load": cards, "pages": pages, "memory": memory}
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
