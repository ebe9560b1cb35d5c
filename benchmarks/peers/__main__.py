"""Measures one refund on Nimbus, two LangGraph agents and a bare SDK loop. They take turns, so all share the noise."""

import argparse
import itertools
import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import mean, median
from typing import Any

import psycopg

from benchmarks.peers import contenders
from benchmarks.peers.contenders import Case, Contender, Sample, Services
from benchmarks.peers.model import Model
from tests import servers

AGENTS = {
    "Nimbus": "benchmarks.peers.ours.start",
    "LangGraph, tuned": "benchmarks.peers.others.TunedLangGraph",
    "LangGraph, plain": "benchmarks.peers.others.LangGraph",
    "Bare loop": "benchmarks.peers.others.BareLoop",
}
BLOCK, WARM_UP, SLOW_REFUNDS = 5, 10, 5
LONG_CHAT, SHORT_CHAT = 104, 14  # turns: four past the 100th and the 10th, for a median of nine
QUESTIONS = {
    "faq": "How many days do I have to ask for a refund?",
    "standard": "My order {order} arrived very late. I'd like a refund.",
    "multi_step": "I was charged twice for order {order}. Please refund it.",
    "status": "Where is my refund for order {order}?",
}

Figures = dict[str, Any]
_orders = map(str, itertools.count(700_001))


def new_case(rupees: int = 6_400, *, chat: str = "", needs_approval: bool = False) -> Case:
    order = next(_orders)
    return Case(chat or f"customer{order}", order, rupees, needs_approval)


def take_turns(field: dict[str, Contender], model: Model, cases: list[Case], title: str) -> dict[str, Figures]:
    for contender in field.values():
        contender.ask("prepare", cases)
    stored = {name: contender.stored_bytes() for name, contender in field.items()}
    samples: dict[str, list[Sample]] = {name: [] for name in field}
    traffic: dict[str, list[tuple[int, int]]] = {name: [] for name in field}
    for first in range(0, len(cases), BLOCK):
        print(f"\r{title}: {first} of {len(cases)}\033[K", end="", file=sys.stderr, flush=True)
        for name, contender in field.items():
            samples[name] += map(contender.refund, cases[first : first + BLOCK])
            traffic[name].append(model.take_traffic())
    return {
        name: {
            "model_calls": sum(calls for calls, _ in traffic[name]) / len(cases),
            "sent_kb": sum(sent for _, sent in traffic[name]) / len(cases) / 1000,
            "wall_ms": median(sample.wall_ms for sample in samples[name]),
            "cpu_ms": mean(sample.cpu_ms for sample in samples[name]),
            # The others have no web process: they do all their work in the thread that asks for it.
            "web_cpu_ms": mean(sample.callers_cpu_ms for sample in samples[name]) if name == "Nimbus" else 0,
            "stored_kb": (contender.stored_bytes() - stored[name]) / len(cases) / 1000,
            "cpu_ms_each": [round(sample.cpu_ms, 1) for sample in samples[name]],
        }
        for name, contender in field.items()
    }


def grow_a_chat(field: dict[str, Contender], model: Model) -> dict[str, Figures]:
    """The long chat's last turns alternate with a short one's, since a machine's speed drifts over a hundred turns."""
    long, short = ([new_case(400, chat=chat) for _ in range(LONG_CHAT)] for chat in ("regular", "newcomer"))
    for contender in field.values():
        contender.ask("prepare", short[SHORT_CHAT:])  # so that both customers have as many orders
    alone = LONG_CHAT - SHORT_CHAT
    cases = [*long[:alone], *itertools.chain(*zip(long[alone:], short, strict=False))]
    chats = {}
    for name, found in take_turns(field, model, cases, "One chat").items():
        each = found["cpu_ms_each"]
        of_long, of_short = each[:alone] + each[alone::2], each[alone + 1 :: 2]
        chats[name] = {"cpu_ms_each": of_long, "growth": median(of_long[-9:]) / median(of_short[-9:])}
    return chats


def price_turns(nimbus: Contender) -> Figures:
    priced = {}
    for (kind, question), _ in itertools.product(QUESTIONS.items(), ("to fill the prompt cache", "to keep")):
        case = new_case()
        nimbus.ask("prepare", [case])
        priced[kind] = nimbus.ask("price", case.chat, question.format(order=case.order))
    return priced


def measure(field: dict[str, Contender], model: Model, refunds: int) -> Figures:
    def plain(count: int) -> list[Case]:
        return [new_case() for _ in range(count)]

    def reviewed(count: int) -> list[Case]:
        return [new_case(60_000, needs_approval=True) for _ in range(count)]

    with_a_gate = {name: contender for name, contender in field.items() if name != "Bare loop"}
    take_turns(field, model, plain(WARM_UP), "Warming up")
    take_turns(with_a_gate, model, reviewed(WARM_UP), "Warming up")
    figures = {
        "plain": take_turns(field, model, plain(refunds), "Plain refunds"),
        "reviewed": take_turns(with_a_gate, model, reviewed(refunds // 2), "Reviewed refunds"),
        "long_chat": grow_a_chat(field, model),
        "prices": price_turns(field["Nimbus"]),
    }
    model.take_traffic()
    model.delay_s = 1
    return figures | {"slow_model": take_turns(field, model, plain(SLOW_REFUNDS), "With a 1 s model")}


def table(figures: Figures) -> str:
    rows = [
        ("Model calls", "plain", lambda found: found["model_calls"]),
        ("Seconds to refund, with a 1 s model", "slow_model", lambda found: found["wall_ms"] / 1000),
        ("kB sent to the model", "plain", lambda found: found["sent_kb"]),
        ("Workers' CPU ms", "plain", lambda found: found["cpu_ms"] - found["web_cpu_ms"]),
        ("Workers' CPU ms, with an approval", "reviewed", lambda found: found["cpu_ms"] - found["web_cpu_ms"]),
        ("CPU ms, with the web's", "plain", lambda found: found["cpu_ms"]),
        ("CPU ms, with the web's and an approval", "reviewed", lambda found: found["cpu_ms"]),
        ("kB stored", "plain", lambda found: found["stored_kb"]),
        ("kB stored, with an approval", "reviewed", lambda found: found["stored_kb"]),
        ("CPU at turn 100 against turn 10", "long_chat", lambda found: found["growth"]),
    ]
    lines = [f"| One refund | {' | '.join(AGENTS)} | Nimbus / tuned |", "| --- " * (len(AGENTS) + 2) + "|"]
    for title, run, read in rows:
        values = {name: read(found) for name, found in figures[run].items()}
        cells = [f"{values[name]:.3g}" if name in values else "" for name in AGENTS]
        lines.append(f"| {title} | {' | '.join(cells)} | {values['Nimbus'] / values['LangGraph, tuned']:.2f}× |")
    lines += ["", "| One turn | Class | Model calls | ₹ | ₹ with no prompt cache |", "| --- " * 5 + "|"]
    for kind, turn in figures["prices"].items():
        costs = f"{turn['rupees']:.3f} | {turn['uncached_rupees']:.3f}"
        lines.append(f"| {kind} | {turn['class']} | {turn['model_calls']} | {costs} |")
    mix = [
        sum(share * figures["prices"][kind][cost] for kind, share in zip(QUESTIONS, (0.6, 0.3, 0.1), strict=False))
        for cost in ("rupees", "uncached_rupees")
    ]
    return "\n".join([*lines, f"| 60/30/10 mix | | | {mix[0]:.3f} | {mix[1]:.3f} |"])


@contextmanager
def lined_up(model: Model) -> Iterator[dict[str, Contender]]:
    with ExitStack() as stack:
        postgres_url = stack.enter_context(servers.postgres(servers.free_port(), durable=True))
        redis_url = stack.enter_context(servers.redis(servers.free_port()))
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        field = {}
        for number, (name, agent_class) in enumerate(AGENTS.items()):
            with psycopg.connect(postgres_url, autocommit=True) as database:
                database.execute(f"CREATE DATABASE contender{number}")
            database_url = f"{postgres_url.rpartition('/')[0]}/contender{number}"
            services = Services(model.url, model.key, database_url, redis_url, folder)
            field[name] = stack.enter_context(contenders.started(agent_class, services))
        yield field


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--refunds", type=int, default=100)
    if (refunds := parser.parse_args().refunds) < 2:
        parser.error("--refunds must be at least 2.")
    with Model() as model, lined_up(model) as field:
        figures = measure(field, model, refunds)
    print("\r\033[K", end="", file=sys.stderr)
    print(table(figures))
    Path("build/bench").mkdir(parents=True, exist_ok=True)
    Path("build/bench/peers.json").write_text(json.dumps(figures))


if __name__ == "__main__":
    main()
