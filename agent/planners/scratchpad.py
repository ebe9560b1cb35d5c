"""The agent's notes between steps and turns. They are bounded, and nothing that moves money reads them."""

import json
from dataclasses import dataclass, replace
from typing import Any

from agent.tools.observations import Observation

LONGEST_NOTE = 200
MOST_NOTES = 4

_NEXT_ACTION = {
    "find_customer_by_email": "read the orders and the policy",
    "check_eligibility": "propose the refund if it is eligible",
    "issue_refund": "wait for the customer or the reviewer",
    "hand_off": "wait for a person",
}


@dataclass(frozen=True)
class Scratchpad:
    goal: str = ""
    last_tool_result: str = ""
    open_questions: tuple[str, ...] = ()
    rejected_paths: tuple[str, ...] = ()
    next_action: str = ""

    @classmethod
    def restore(cls, stored: dict[str, Any]) -> "Scratchpad":
        return cls(**{name: tuple(v) if isinstance(v, list) else v for name, v in stored.items()})  # type: ignore[arg-type]

    def record_observation(
        self, observation: Observation, *, goal: str, open_questions: tuple[str, ...]
    ) -> "Scratchpad":
        """The only way in which a scratchpad changes."""
        rejected = self.rejected_paths
        if dead_end := observation.error_code or observation.result.get("denial"):
            path = _note(f"{observation.tool} {_compact(observation.args)}: {dead_end}")
            rejected = (*(earlier for earlier in rejected if earlier != path), path)[-MOST_NOTES:]
        return replace(
            self,
            goal=_note(goal),
            last_tool_result=_note(f"{observation.tool}: {_compact(observation.result)}"),
            open_questions=tuple(map(_note, open_questions[:MOST_NOTES])),
            rejected_paths=rejected,
            next_action="try another way, or hand off"
            if dead_end
            else _NEXT_ACTION.get(observation.tool, "act on the goal, or ask an open question"),
        )


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _note(text: str) -> str:
    return text if len(text) <= LONGEST_NOTE else f"{text[: LONGEST_NOTE - 1]}…"
