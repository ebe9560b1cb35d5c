"""Runs real processes under load on loopback, breaks them, and checks that every promise about money was kept."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.chaos import faults, stories
from tests.chaos.run import Run
from tests.chaos.stack import ROOT, OneProcess, Production, exiting_cleanly

MODEL_S = 0.3  # long enough that a fault usually finds a turn in the middle of a call
MOST_SHOWN = 10


def main():
    options = _options()
    runs = list(_runs(options))
    with exiting_cleanly(), ThreadPoolExecutor() as pool:  # side by side, since each spends minutes waiting for leases
        try:
            outcomes = list(pool.map(Run.carry_out, runs))
        finally:
            for run in runs:
                run.is_cancelled = True
    for run, outcome in zip(runs, outcomes, strict=True):
        print(f"\n{run.name.capitalize()}, seed {options.seed}\n{report(outcome)}")
    sys.exit(0 if all(outcome.has_passed for outcome in outcomes) else 1)


def report(outcome):
    totals = {**dict(sorted(outcome.faults.items())), "faults in all": outcome.faults.total()}
    tables = ["\n".join(f"{n:8,}  {name}" for name, n in table.items()) for table in (totals, outcome.figures)]
    lines = []
    for promise, breaches in outcome.breaches.items():
        lines.append(f"  BROKEN  {promise}: {len(breaches):,}" if breaches else f"    kept  {promise}")
        lines += [f"{'':12}{breach}" for breach in breaches[:MOST_SHOWN]]
    return "\n\n".join([*tables, "\n".join(lines)])


def _runs(options):
    production = (Production, {"copies": {"turns": 2, "payments": 2}}, faults.IN_PRODUCTION, 16)
    one_process = (OneProcess, {}, faults.IN_ONE_PROCESS, 4)
    for name, refunds, count, (stack, shape, kinds, at_once) in [
        ("production", options.refunds, options.faults, production),
        ("one process", options.one_process_refunds, options.kills, one_process),
    ]:
        if refunds:
            planned, logs = stories.plan(refunds, seed=options.seed), options.logs / name.replace(" ", "-")
            yield Run(
                name,
                stack(logs, orders=planned, model_s=MODEL_S, seed=options.seed, **shape),
                planned=planned,
                planned_faults=faults.plan(kinds, count, seed=options.seed),
                at_once=at_once,
            )


def _options():
    def count(text):
        if not text.isdecimal():
            raise argparse.ArgumentTypeError("give a whole number, 0 or more")
        return int(text)

    parser = argparse.ArgumentParser(
        "python -m tests.chaos", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--refunds", type=count, default=2000, help="to pay on PostgreSQL and Redis; 0 skips this")
    parser.add_argument("--faults", type=count, default=105, help="to cause meanwhile")
    parser.add_argument("--one-process-refunds", type=count, default=150, help="to pay on SQLite; 0 skips this")
    parser.add_argument("--kills", type=count, default=10, help="of the one-process server")
    parser.add_argument("--seed", type=count, default=1, help="fixes the stories and the order of the faults")
    parser.add_argument("--logs", type=Path, default=ROOT / "build" / "chaos", help="where each process's log goes")
    options = parser.parse_args()
    if not options.refunds and not options.one_process_refunds:
        parser.error("with no refunds there is nothing to check")
    return options


if __name__ == "__main__":
    main()
