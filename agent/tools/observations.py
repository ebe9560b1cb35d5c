"""What came of a tool call, and what a list of them adds up to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

RETRIEVAL = "retrieve_refund_policy_chunks"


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


def clauses_found(observations: Iterable[Observation]) -> tuple[str, ...]:
    """A superseded rule is not the policy."""
    chunks = (chunk for search in results_of(RETRIEVAL, observations) for chunk in search["chunks"])
    return tuple(dict.fromkeys(chunk["clause"] for chunk in chunks if chunk.get("is_current")))
