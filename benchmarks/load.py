"""Turns a second that the whole stack holds, with a model that takes 1 s a call, and what idle widgets cost it.

The stack is deploy/Procfile on PostgreSQL (fsync on) and Redis. Overhead is the time from a message being stored to its
reply being stored, less the model's seconds. Arrivals are random and open-loop: a slow answer delays no later message.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from benchmarks import visits
from benchmarks.visits import POLL_S, Crowd, Widget
from tests import servers
from tests.chaos.run import UNSETTLED
from tests.chaos.stack import Production, exiting_cleanly

MODEL_S = 1
GOAL_MS = 300
WARM_UP_S = 12
FLAT_OUT_CUSTOMERS = 80  # more than two workers have threads
MOST_TURNS_A_SECOND = 60  # for which orders are seeded
DRIVER = "driver and fakes"

TURNS = """
    SELECT extract(epoch FROM m.created_at), extract(epoch FROM finished_at), model_calls, traffic_class, planner
    FROM agent_turn JOIN agent_message m ON m.id = message_id WHERE m.created_at >= to_timestamp({since}) ORDER BY 1
"""

Figures = dict[str, Any]


class Bench:
    def __init__(self, stack: Production, crowd: Crowd) -> None:
        self.stack, self.crowd = stack, crowd

    def at_a_rate(self, rate: float, seconds: float) -> Figures:
        chance = random.Random(1)

        def arrive() -> None:
            began = time.monotonic()
            for offset_s in sorted(chance.uniform(0, seconds) for _ in range(round(rate * seconds))):
                time.sleep(max(began + offset_s - time.monotonic(), 0))
                self.crowd.start(self.crowd.visit)

        figures = self._turns(arrive, seconds)
        is_held = figures["overhead_ms"]["p95"] < GOAL_MS and not figures["requests_resent"]
        return {"offered_a_second": rate, "is_held": is_held, **figures}

    def flat_out(self, seconds: float, customers: int = FLAT_OUT_CUSTOMERS) -> Figures:
        def arrive() -> None:
            until = time.monotonic() + seconds
            for _ in range(customers):
                self.crowd.start(self.crowd.keep_visiting, until)
                time.sleep(1 / customers)
            time.sleep(max(until - time.monotonic(), 0))

        return self._turns(arrive, seconds)

    def idle_widgets(self, count: int, pause_s: float, seconds: float) -> Figures:
        """They are the chats of earlier visits, so each has a history."""
        while len(self.crowd.widgets) < count:
            self.crowd.widgets.append(Widget(self.stack, self.crowd.record, visits.plan(1)[0].order))
        widgets, took_s = self.crowd.widgets[-count:], []
        for widget in widgets:
            widget.poll()  # takes in whatever happened after its visit

        def poll(widget: Widget, after_s: float, until: float) -> None:
            time.sleep(after_s)
            while (began := time.monotonic()) < until:
                widget.poll()
                took_s.append(time.monotonic() - began)
                time.sleep(min(pause_s, max(until - time.monotonic(), 0)))
            widget.http.close()

        def arrive() -> None:
            until = time.monotonic() + seconds
            for nth, widget in enumerate(widgets):
                self.crowd.start(poll, widget, pause_s * nth / count, until)
            time.sleep(max(until - time.monotonic(), 0))

        cores = self._cores_used(arrive)
        self.crowd.wait()
        return {"polls_a_second": round(len(took_s) / seconds, 1), "poll_ms": _spread(took_s), "cores": cores}

    def _turns(self, arrive: Callable[[], None], seconds: float) -> Figures:
        since, visited, counts = time.time(), len(self.crowd.widgets), self.crowd.record.counts
        counts.clear()
        cores = self._cores_used(arrive)
        self.crowd.wait()
        servers.wait_until(lambda: time.sleep(0.5) or self.stack.query(UNSETTLED) == [(0,)], "all is paid", 300)

        rows = self.stack.query(TURNS.format(since=since))
        turns = [(float(asked) - since, float(answered) - since, calls) for asked, answered, calls, *_ in rows]
        overheads_s = [answered - asked - calls * MODEL_S for asked, answered, calls in turns]
        ramp_s = seconds / 5
        answered = sum(ramp_s <= answered < seconds for _, answered, _ in turns)
        return {
            "seconds": seconds,
            "turns": len(turns),
            "answered_a_second": round(answered / (seconds - ramp_s), 1),
            "overhead_ms": _spread(overheads_s),
            "accept_ms": _spread([took for widget in self.crowd.widgets[visited:] for took in widget.accept_s]),
            "requests_resent": counts["requests resent"],
            "classes": Counter(row[3] for row in rows),
            "planners": Counter(row[4] for row in rows),
            "cores": cores,
            "series": {
                "at_s": [round(asked, 2) for asked, *_ in turns],
                "overhead_ms": [round(overhead * 1000) for overhead in overheads_s],
            },
        }

    def _cores_used(self, work: Callable[[], None]) -> dict[str, float]:
        def spent_s() -> dict[str, float]:
            return {name: each.cpu_s for name, each in self.stack.processes.items()} | {DRIVER: time.process_time()}

        before, began = spent_s(), time.monotonic()
        work()
        took_s = time.monotonic() - began
        return {name: round((after - before[name]) / took_s, 3) for name, after in spent_s().items()}


def _spread(seconds: Sequence[float]) -> dict[str, int]:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return {f"p{percent}": round(cuts[percent - 1] * 1000) for percent in (50, 95, 99)}


def measure(*, rate: float, seconds: float, widgets: int) -> dict[str, Figures]:
    short_s = max(seconds / 10, 10)
    planned = visits.plan(round(rate * (seconds + short_s) + MOST_TURNS_A_SECOND * (2 * short_s + WARM_UP_S)))
    orders, phases = [visit.order for visit in planned], {}

    def phase(name: str, work: Callable[..., Figures], *arguments: float) -> None:
        print(f"{name}, for {arguments[-1]:g} s…", flush=True)
        phases[name] = work(*arguments)

    print("Starting the stack…", flush=True)
    with Production(visits.logs("load"), orders=orders, model_s=MODEL_S, copies={"turns": 2}) as stack:
        bench = Bench(stack, Crowd(stack, planned))
        bench.flat_out(WARM_UP_S, customers=20)  # each process imports its SDKs and loads the embedding model
        stack.query("ANALYZE")  # as autovacuum has, in any database that is more than minutes old
        phase("two workers, at the rate", bench.at_a_rate, rate, seconds)
        phase("two workers, flat out", bench.flat_out, short_s)
        stack.processes["turns.2"].stop()
        phase("one worker, at the rate", bench.at_a_rate, rate, short_s)
        phase("one worker, flat out", bench.flat_out, short_s)
        phase(f"{widgets} open widgets, in their first minute", bench.idle_widgets, widgets, POLL_S["open"], short_s)
        phase(f"{widgets} open widgets, idle", bench.idle_widgets, widgets, POLL_S["idle"], short_s)
    return phases


def show(phases: dict[str, Figures]) -> None:
    print(f"\n{'':42}{'a second':>9}{'p50 ms':>8}{'p95 ms':>8}  cores used")
    for name, figures in phases.items():
        rate = figures.get("answered_a_second", figures.get("polls_a_second"))
        took = figures.get("overhead_ms") or figures["poll_ms"]
        by_kind: Counter[str] = Counter()
        for process, cores in figures["cores"].items():
            by_kind[process.partition(".")[0]] += cores
        busiest = ", ".join(f"{kind} {cores:.2f}" for kind, cores in by_kind.most_common() if cores >= 0.01)
        print(f"{name:42}{rate:9}{took['p50']:8}{took['p95']:8}  {by_kind.total():.2f}: {busiest}")
    held = phases["two workers, at the rate"]
    print(
        f"\n{held['offered_a_second']:g} turns a second {'were' if held['is_held'] else 'were NOT'} held for "
        f"{held['seconds']:g} s with p95 of the overhead under {GOAL_MS} ms. Accepting a message took "
        f"{held['accept_ms']['p95']} ms at p95. Classes: {dict(held['classes'])}. Planners: {dict(held['planners'])}."
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.load", description=__doc__)
    parser.add_argument("--rate", type=float, default=6, help="turns a second to offer (default: 6)")
    parser.add_argument("--seconds", type=float, default=300, help="to hold it; each other phase takes a tenth")
    parser.add_argument("--widgets", type=int, default=500, help="to leave open and idle (default: 500)")
    options = parser.parse_args()
    if not (1 <= options.rate <= 1000 and 10 <= options.seconds <= 3600 and 2 <= options.widgets <= 5000):
        parser.error("--rate is from 1 to 1,000, --seconds from 10 to 3,600, and --widgets from 2 to 5,000")
    with exiting_cleanly():
        phases = measure(**vars(options))
    show(phases)
    visits.write("load", {"model_s": MODEL_S, "phases": phases})


if __name__ == "__main__":
    main()
