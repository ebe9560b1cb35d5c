"""What came of a tool call, and what a list of them adds up to."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from agent.output_check import Known


@dataclass(frozen=True)
class Observation:
    tool: str
    args: Mapping[str, Any]
    result: dict[str, Any]
    was_refused: bool = False  # by the contracts, so it never ran

    @property
    def error_code(self) -> str | None:
        code: str | None = self.result.get("error", {}).get("code")
        return code

    @property
    def ok(self) -> bool:
        return "error" not in self.result


def results_of(tool: str, observations: Iterable[Observation]) -> list[dict[str, Any]]:
    return [seen.result for seen in observations if seen.tool == tool and seen.ok]


def known(observations: Iterable[Observation]) -> Known:
    """The figures that a model may repeat: those that a tool returned."""
    amounts, order_ids, days = set(), set(), set()
    clauses: dict[str, str] = {}
    for record in (record for seen in observations if seen.ok for record in _records(seen.result)):
        if record.get("is_current") and record.get("clause"):  # a superseded rule is not the policy
            clauses[record["clause"]] = f"{clauses.get(record['clause'], '')} {record['text']}".strip()
        for name, value in record.items():
            if name == "order_id":
                order_ids.add(value)
            elif type(value) is int and name.endswith(("_paise", "_inr")):
                amounts.add(value if name.endswith("_paise") else value * 100)
            elif type(value) is int and "days" in name:
                days.add(value)
    return Known(frozenset(amounts), frozenset(order_ids), frozenset(days), clauses)


def _records(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _records(inner)
