"""The whole stack under load, for the release and for the present code, with a model that takes 1 s a call.

Each has the processes of its deploy/Procfile, with two `turns` workers, on its own PostgreSQL (fsync on) and Redis.
They take turns, so that the machine's drift falls on both. Arrivals are random, and a slow answer delays none.
"""

import argparse
import random
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from benchmarks import release, visits
from benchmarks.visits import Crowd, Widget
from tests import servers
from tests.chaos.callers import Caller, Record
from tests.chaos.stack import SHOPS, Production, exiting_cleanly
from tests.fakes.receiver import Receiver

MODEL_S = 1
RATE, QUIET_RATE = 6, 2  # turns a second, shared by four tenants
FLOODER, *OTHERS = SHOPS
FLOOD = 10  # times its share of the quiet rate
WARM_UP_S = 12
FLAT_OUT_CUSTOMERS = 80  # more than two workers have threads
MOST_TURNS_A_SECOND = 30  # for which orders are seeded
DRIVER = "driver and fakes"

UNSETTLED = "SELECT count(*) FROM refunds_refund WHERE status IN ('queued', 'unknown')"
ANSWERED = "SELECT count(*) FROM agent_turn WHERE finished_at BETWEEN to_timestamp({}) AND to_timestamp({})"
PAYOUTS_S = """
    SELECT extract(epoch FROM updated_at - confirmed_at) FROM refunds_refund
    WHERE released_by = 'system' AND confirmed_at >= to_timestamp({})
"""

Samples = dict[str, list[float]]


class Bench:
    """One checkout's stack, and all that has been measured of it."""

    def __init__(self, running: ExitStack, name: str, code: Path, *, turns: int, flood_turns: int) -> None:
        plans = {
            "all": visits.plan(turns),
            "others": visits.plan(flood_turns // 2, shops=OTHERS, first=300_000),
            "flooder": visits.plan(flood_turns, shops=[FLOODER], first=500_000),
        }
        orders = [visit.order for planned in plans.values() for visit in planned]
        options: dict[str, Any] = {"model_s": MODEL_S, "copies": {"turns": 2}, "NIMBUS_PRIVATE_HOSTS": "127.0.0.1"}
        self.stack = running.enter_context(Production(visits.logs(f"load-{name}"), orders=orders, code=code, **options))
        self.crowds = {whose: Crowd(self.stack, planned) for whose, planned in plans.items()}
        self.samples: Samples = defaultdict(list)
        self.cores: dict[str, Counter[str]] = {}  # by phase and then process, in the last round
        self._flat_out(WARM_UP_S, customers=20)  # each process imports its SDKs and loads the embedding model
        self.stack.query("ANALYZE")  # as autovacuum has, in any database that is more than minutes old

    def at_a_rate(self, seconds: float, rate: float, phase: str) -> None:
        since = time.time()
        widgets = self._phase(phase, lambda: self._arrive(seconds, all=rate))
        self.samples[f"{phase} card"] += [s for each in widgets for s, is_card in each.answered_s if is_card]
        self.samples[f"{phase} others"] += [s for each in widgets if each.shop in OTHERS for s, _ in each.answered_s]
        self.samples[f"{phase} payout"] += [float(s) for (s,) in self.stack.query(PAYOUTS_S.format(since))]

    def flat_out(self, seconds: float) -> None:
        since = time.time()
        self._flat_out(seconds, FLAT_OUT_CUSTOMERS)
        [(answered,)] = self.stack.query(ANSWERED.format(since + seconds / 5, since + seconds))
        self.samples["turns a second"].append(answered / (seconds * 4 / 5))

    def in_a_flood(self, seconds: float) -> None:
        share = QUIET_RATE / len(SHOPS)
        widgets = self._phase("flood", lambda: self._arrive(seconds, others=QUIET_RATE - share, flooder=FLOOD * share))
        self.samples["flood others"] += [s for each in widgets if each.shop in OTHERS for s, _ in each.answered_s]

    def with_idle_widgets(self, seconds: float, count: int) -> None:
        """They are the chats of earlier visits, as far as those go, so that each has a history."""
        crowd, widgets = self.crowds["all"], [each for crowd in self.crowds.values() for each in crowd.widgets][-count:]
        for widget in widgets:
            widget.poll()
            widget.follow()
            widget.http.close()
        widgets += [Widget(self.stack, crowd.record, each.order) for each in visits.plan(count)[len(widgets) : count]]

        def poll(widget: Widget, after_s: float, until: float) -> None:
            time.sleep(after_s)
            while time.monotonic() < until:
                widget.poll()
                time.sleep(min(widget.poll_s["idle"], max(until - time.monotonic(), 0)))

        def stay() -> None:
            until = time.monotonic() + seconds
            for nth, widget in enumerate(widgets):
                if not widget.is_following:
                    crowd.start(poll, widget, widget.poll_s["idle"] * nth / count, until)
            time.sleep(seconds)

        self._phase(f"{count} idle", stay)
        self.samples[f"{count} idle"].append(self.cores[f"{count} idle"].total() - self.cores[f"{count} idle"][DRIVER])
        for widget in widgets:
            widget.close()

    def with_receivers_that_hang(self, seconds: float) -> None:
        """First they answer, since sending events at all takes CPU from the payouts on a machine this small."""
        with Receiver() as receiver:
            for shop in self.stack.shops.values():
                server = Caller(self.stack, Record(), {"Authorization": f"Api-Key {shop['api_key']}"})
                server.call("POST", "webhook_endpoints", {"url": receiver.url}, expecting=[201])
            self.at_a_rate(seconds, QUIET_RATE, "answering")
            receiver.may_answer.clear()
            self.at_a_rate(seconds, QUIET_RATE, "hanging")
            assert len(receiver.requests) > len(receiver.accepted)
            receiver.may_answer.set()

    def _arrive(self, seconds: float, **rates: float) -> None:
        chance, began = random.Random(1), time.monotonic()
        arrivals = [
            (chance.uniform(0, seconds), whose) for whose in rates for _ in range(round(rates[whose] * seconds))
        ]
        for offset_s, whose in sorted(arrivals):
            time.sleep(max(began + offset_s - time.monotonic(), 0))
            self.crowds[whose].start(self.crowds[whose].visit)

    def _flat_out(self, seconds: float, customers: int) -> None:
        def arrive() -> None:
            crowd, until = self.crowds["all"], time.monotonic() + seconds
            for _ in range(customers):
                crowd.start(crowd.keep_visiting, until)
                time.sleep(1 / customers)
            time.sleep(max(until - time.monotonic(), 0))

        self._phase("flat out", arrive)

    def _phase(self, name: str, work: Callable[[], None]) -> list[Widget]:
        """Notes the cores that it used, waits until all is paid, and gives the widgets of its visits."""

        def spent_s() -> dict[str, float]:
            return {name: each.cpu_s for name, each in self.stack.processes.items()} | {DRIVER: time.process_time()}

        visited = {crowd: len(crowd.widgets) for crowd in self.crowds.values()}
        before, began = spent_s(), time.monotonic()
        work()
        took_s, self.cores[name] = time.monotonic() - began, Counter()
        for process, after in spent_s().items():
            self.cores[name][process.partition(".")[0]] += (after - before[process]) / took_s  # type: ignore[assignment]
        for crowd in visited:
            crowd.wait()
        servers.wait_until(lambda: time.sleep(0.5) or self.stack.query(UNSETTLED) == [(0,)], "all is paid", 300)
        return [widget for crowd, count in visited.items() for widget in crowd.widgets[count:]]


def measure(*, seconds: float, rounds: int, widgets: int, only: str | None) -> dict[str, Bench]:
    half = seconds / 2
    in_a_round = (RATE + QUIET_RATE) * seconds + MOST_TURNS_A_SECOND * half
    turns = round(rounds * in_a_round + 2 * QUIET_RATE * seconds + 20 * WARM_UP_S)
    sizes = {"turns": turns, "flood_turns": round(rounds * seconds * FLOOD * QUIET_RATE / len(SHOPS)) + 30}
    phases: dict[str, Callable[[Bench], None]] = {
        f"{QUIET_RATE} turns a second": lambda bench: bench.at_a_rate(seconds, QUIET_RATE, "quiet"),
        f"{RATE} turns a second": lambda bench: bench.at_a_rate(seconds, RATE, "steady"),
        "flat out": lambda bench: bench.flat_out(half),
        "a flood": lambda bench: bench.in_a_flood(seconds),
    }
    with ExitStack() as running:
        print("Starting the stacks…", flush=True)
        checkouts = {name: code for name, code in release.both().items() if only in (None, name)}
        benches = {name: Bench(running, name, code, **sizes) for name, code in checkouts.items()}
        for title, phase in [*phases.items()] * rounds + [("idle", lambda b: b.with_idle_widgets(half, widgets))]:
            for name, bench in benches.items():
                print(f"{name}: {title}", flush=True)
                phase(bench)
        if present := benches.get("present"):
            print("present: receivers that hang", flush=True)
            present.with_receivers_that_hang(seconds)
    return benches


def figures_of(samples: Samples, widgets: int) -> dict[str, float]:
    figures = {
        f"To the card at {RATE} a second, p95 s": _p95(samples["steady card"]),
        f"To the card at {RATE} a second, median s": statistics.median(samples["steady card"]),
        f"To the card at {QUIET_RATE} a second, p95 s": _p95(samples["quiet card"]),
        f"To the card at {QUIET_RATE} a second, median s": statistics.median(samples["quiet card"]),
        "Turns a second, flat out": statistics.mean(samples["turns a second"]),
        f"Cores for {widgets} idle widgets": statistics.mean(samples[f"{widgets} idle"]),
        "Other tenants' p95 s": _p95(samples["quiet others"]),
        "Other tenants' p95 s, in a flood": _p95(samples["flood others"]),
        "From a tap to its payout, median s": statistics.median(samples["quiet payout"]),
    }
    if hanging := samples.get("hanging payout"):
        figures["The same, while webhooks answer"] = statistics.median(samples["answering payout"])
        figures["The same, while webhooks hang"] = statistics.median(hanging)
    return {name: round(figure, 3) for name, figure in figures.items()}


def _p95(seconds: Sequence[float]) -> float:
    return statistics.quantiles(seconds, n=20, method="inclusive")[-1]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.load", description=__doc__)
    parser.add_argument("--seconds", type=float, default=40, help="for a phase; flat out and idle take half")
    parser.add_argument("--rounds", type=int, default=2, help="of the rates, flat out and the flood (default: 2)")
    parser.add_argument("--widgets", type=int, default=500, help="to leave open and idle (default: 500)")
    parser.add_argument("--only", choices=["release", "present"])
    options = parser.parse_args()
    if not (10 <= options.seconds <= 3600 and 1 <= options.rounds <= 20 and 2 <= options.widgets <= 5000):
        parser.error("--seconds is from 10 to 3,600, --rounds from 1 to 20, and --widgets from 2 to 5,000")
    with exiting_cleanly():
        benches = measure(**vars(options))
    figures = {name: figures_of(bench.samples, options.widgets) for name, bench in benches.items()}
    print(f"\n{'':40}{''.join(f'{name:>10}' for name in figures)}")
    for row in [*figures.values()][-1]:
        print(f"{row:40}{''.join(f'{column.get(row, str()):>10}' for column in figures.values())}")
    print("\nCores used")
    for name, bench in benches.items():
        for phase, cores in bench.cores.items():
            busiest = ", ".join(f"{kind} {used:.2f}" for kind, used in cores.most_common() if used >= 0.005)
            print(f"{name}, {phase}: {cores.total():.2f} ({busiest})")
    cards_s = {name: bench.samples["steady card"] for name, bench in benches.items()}
    visits.write("load", {"figures": figures, "cores": {n: b.cores for n, b in benches.items()}, "cards_s": cards_s})


if __name__ == "__main__":
    main()
