"""Resident memory of the one-process server, with the embedding model, as it answers turn after turn.

The model answers at once. The turns are the usual mix, and both gateways' libraries and Claude's are loaded.
"""

import argparse
import math
import statistics
import sys
import time
from pathlib import Path
from typing import Any

from benchmarks import visits
from benchmarks.visits import Crowd
from tests.chaos.stack import OneProcess, exiting_cleanly

CUSTOMERS = 10  # at once: more would only queue for SQLite's one writer
SAMPLE_EVERY_S = 0.5
PROGRESS_EVERY_S = 15


def measure(turns: int) -> dict[str, Any]:
    planned = visits.plan(turns, in_one_chat=True)
    print("Starting the server…", flush=True)
    with OneProcess(visits.logs("memory"), orders=[visit.order for visit in planned]) as stack:
        server, crowd = stack.processes["server"], Crowd(stack, planned)
        if "onnxruntime" not in Path(f"/proc/{server.pids[0]}/maps").read_text():
            sys.exit("The server has no embedding model, so its memory would be understated. See docs/retrieval.md.")
        samples, began, shown_at = [(0, server.resident_mb)], time.monotonic(), time.monotonic()
        for _ in range(CUSTOMERS):
            crowd.start(crowd.keep_visiting, math.inf)
        while crowd.is_busy:
            time.sleep(SAMPLE_EVERY_S)
            samples.append((len(crowd.record.messages), server.resident_mb))
            if time.monotonic() - shown_at > PROGRESS_EVERY_S:
                shown_at = time.monotonic()
                print(f"{samples[-1][0]:,} of {turns:,} turns, {samples[-1][1]:.0f} MB", flush=True)
        crowd.wait()
        planners = dict(stack.query("SELECT planner, count(*) FROM agent_turn GROUP BY 1"))
        seconds = round(time.monotonic() - began)

    done = samples[-1][0]
    later = [sample for sample in samples if sample[0] >= done / 2]
    is_enough = len({turn for turn, _ in later}) > 1
    slope = statistics.linear_regression(*zip(*later, strict=True)).slope if is_enough else 0
    return {
        "turns": done,
        "seconds": seconds,
        "planners": planners,
        "start_mb": round(samples[0][1]),
        "halfway_mb": round(later[0][1]),
        "end_mb": round(samples[-1][1]),
        "peak_mb": round(max(mb for _, mb in samples)),
        "second_half_mb_a_thousand_turns": round(slope * 1000, 2),
        "series": {"turns": [turn for turn, _ in samples], "resident_mb": [round(mb, 1) for _, mb in samples]},
    }


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.memory", description=__doc__)
    parser.add_argument("--turns", type=int, default=10_000, help="to answer (default: 10,000)")
    turns = parser.parse_args().turns
    if not 100 <= turns <= 1_000_000:
        parser.error("--turns is from 100 to 1,000,000")
    with exiting_cleanly():
        figures = measure(turns)
    print(f"\n{figures['turns']:,} turns in {figures['seconds']:,} s")
    for moment in ("start", "halfway", "end", "peak"):
        print(f"{moment:8}{figures[f'{moment}_mb']:5} MB")
    print(f"In the second half it grew by {figures['second_half_mb_a_thousand_turns']} MB for each 1,000 turns.")
    visits.write("memory", figures)


if __name__ == "__main__":
    main()
