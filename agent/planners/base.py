"""The one interface behind which both planners sit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from mcp_types import Tool

from agent.dialogue.interpretation import Interpretation
from agent.dialogue.replies import Reply
from agent.dialogue.understanding import Understanding
from agent.phases import Call
from agent.planners.meter import Meter
from agent.planners.scratchpad import Scratchpad
from agent.tools.observations import Observation
from tenants.spend.prices import Usage


@dataclass(frozen=True)
class Situation:
    """All that a planner is shown. It is built from one customer's rows and no others."""

    interpretation: Interpretation
    recent_messages: Sequence[tuple[str, str]]  # role and text, before this message
    scratchpad: Scratchpad
    observations: Sequence[Observation]
    tools: Sequence[Tool]
    citation_rules: str
    meter: Meter


@dataclass(frozen=True)
class Plan:
    """Calls to make, a template, or a model's reading. With none, the step was wasted and `think` says why."""

    think: str
    calls: tuple[Call, ...] = ()
    reply: Reply | None = None
    has_read: bool = False  # the model is done
    understanding: Understanding | None = None  # if it gave none, the local reader's stands
    words: str = ""  # its own, which are not yet checked
    usage: Usage | None = None
    cost_micros: int = 0
    is_unusable: bool = False  # cut off or refused: it is paid for, and the built-in planner takes over


class PlannerUnavailable(Exception):
    """The built-in planner takes over. `problem` says why in our words, and the message adds any of the API's own."""

    def __init__(self, problem: str, api_text: str = "") -> None:
        super().__init__(f"{problem} {api_text}".strip())
        self.problem = problem


class Planner(Protocol):
    name: str
    is_a_model: bool

    def plan(self, situation: Situation) -> Plan: ...


@runtime_checkable
class SecondOpinion(Protocol):
    def ask_if_promising(self, words: str, meter: Meter) -> tuple[str, int]:
        """A model's answer, which should be yes or no, and its cost in micro-rupees."""
