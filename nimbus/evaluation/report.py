"""What `nimbus evaluate` prints for a person."""

from collections.abc import Iterator
from typing import Any

from nimbus.evaluation.verdicts import Verdict
from tenants import rupees
from tenants.models import TrafficClass
from tenants.spend import prices
from tenants.spend.prices import Usage

Json = dict[str, Any]

TYPICAL_CALLS = 3  # in a scenario
TYPICAL_USAGE = Usage(input_tokens=2_500, output_tokens=120)


def likely_cost(plays: int) -> str:
    """By each class's share, with nothing read from the cache."""
    tariffs = ((each.share_percent, prices.tariff(each.model)) for each in TrafficClass.objects.all())
    micros = sum(share * tariff.micros(TYPICAL_USAGE) for share, tariff in tariffs if tariff) / 100
    calls = plays * TYPICAL_CALLS
    return f"Claude will read about {calls:,} messages, for about {_rupees(micros * calls)}."


def of_scenario(played: Json) -> Iterator[str]:
    verdict = played["verdict"].replace("_", " ")
    yield f"{verdict:<15}{played['file']} ({played['turns']} turns, {_rupees(played['cost_micros'])})"
    if played["verdict"] != Verdict.RIGHT:
        yield from (f"    ! {complaint}" for complaint in played["amiss"])
        yield from (f"    {each['role']}: {' '.join(each['text'].split())}" for each in played["transcript"])


def of_all(result: Json) -> Iterator[str]:
    yield ""
    for name, counts in {**(result["groups"] if len(result["groups"]) > 1 else {}), "all": result}.items():
        yield f"{name}: " + ", ".join(f"{counts[verdict]} {verdict.replace('_', ' ')}" for verdict in Verdict)
    if result["runs"] > 1:
        yield f"Right in each of {result['runs']} runs: {result['right_every_time']:.1%}"
    turns, micros = (sum(each[name] for each in result["scenarios"]) for name in ("turns", "cost_micros"))
    yield f"{turns:,} turns, {_rupees(micros)}"


def _rupees(micros: float) -> str:
    return rupees.display(round(micros / rupees.MICROS_PER_PAISA))
