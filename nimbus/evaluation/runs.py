"""Plays each scenario, and adds up how they ended."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from django.core.cache import cache
from django.db.models import Sum

from agent.models import Turn
from nimbus.evaluation import files, shop, verdicts
from nimbus.evaluation.customer import Customer
from nimbus.evaluation.files import ScenarioFile
from nimbus.evaluation.verdicts import Verdict
from tenants.errors import Refused
from tenants.scope import tenant_scope

Json = dict[str, Any]


def play_all(found: Sequence[ScenarioFile], *, runs: int, own_words: bool, on_each: Callable[[Json], None]) -> Json:
    """A scenario that is played several times gets its worst verdict."""
    scenarios = []
    for file in found:
        played = [play(file, own_words=own_words) for _ in range(runs)]
        worst = max(played, key=lambda run: list(Verdict).index(run["verdict"]))
        about = {"file": str(file.path), "group": file.path.parent.name, "language": file.scenario.language}
        scenarios.append(about | worst | {"verdicts": [run["verdict"] for run in played]})
        on_each(scenarios[-1])
    groups = dict.fromkeys(each["group"] for each in scenarios)
    return _counts(scenarios) | {
        "runs": runs,
        "right_every_time": _counts(scenarios)[Verdict.RIGHT] / len(scenarios),
        "groups": {group: _counts([each for each in scenarios if each["group"] == group]) for group in groups},
        "scenarios": scenarios,
    }


def play(file: ScenarioFile, *, own_words: bool = False) -> Json:
    cache.clear()  # of rate limits
    try:
        tenant = shop.open_for(file.policy, own_words=own_words)
    except Refused as refusal:
        raise files.broken(file.path, f"policy: {refusal.message}") from None
    with tenant_scope(tenant):
        try:
            shop.sell(file.scenario)
        except (Refused, ValueError) as refusal:
            raise files.broken(file.path, f"orders: {refusal}") from None
        conversation = Customer(file.scenario).converse()
        verdict, amiss = verdicts.judge(file.scenario, conversation)
        turns = Turn.objects.exclude(outcome=Turn.Outcome.FOLDED)
        used = Turn.objects.aggregate(model_calls=Sum("model_calls"), cost_micros=Sum("cost_micros"))
        return {
            "verdict": verdict,
            "amiss": amiss,
            "turns": turns.count(),
            "planners": dict(Counter(turns.exclude(planner="").values_list("planner", flat=True))),
            **used,
            "transcript": [{"role": each["role"], "text": each["text"]} for each in conversation["messages"]],
        }


def _counts(scenarios: Sequence[Json]) -> Json:
    return {str(verdict): sum(each["verdict"] == verdict for each in scenarios) for verdict in Verdict}
