"""The contract files as types. Attributes mirror the YAML keys.

Where the format leaves a value open, any text is accepted and only one word loosens the rule,
so a typing mistake errs on the side of refusing.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt

from agent.phases.calls import Call, Reason
from agent.phases.invariants import Invariant
from agent.phases.preconditions import Precondition
from agent.phases.section import Section

Name = Annotated[str, Field(min_length=1)]
# YAML reads the 429 in `[429, timeout]`, and an unquoted 1.0, as numbers.
Text = Annotated[str, Field(strict=False, coerce_numbers_to_str=True)]


def _supported_version(version: str) -> str:
    if version not in ("1", "1.0"):
        raise ValueError(f'should be "1.0", not "{version}"')
    return version


def _known_expectation(expect: str) -> str:
    choices = ["allowed", *Reason]
    if expect not in choices:
        raise ValueError(f"should be one of {', '.join(choices)}, not {expect!r}")
    return expect


class Phase(Section):
    name: Name
    initial: bool = False
    terminal: bool = False


class SessionLimits(Section):
    max_steps: NonNegativeInt | None = None
    max_tool_calls: NonNegativeInt | None = None


class RiskDefaults(Section):
    read: str = "allow"
    write: str = "allow"
    destructive: str = "allow"


class Session(Section):
    schema_version: Annotated[Text, AfterValidator(_supported_version)] = "1.0"
    agent: str = ""
    phases: list[Phase]
    transitions: dict[str, list[str] | None] = {}
    session_limits: SessionLimits = SessionLimits()
    risk_defaults: RiskDefaults = RiskDefaults()

    @property
    def initial_phase(self) -> str:
        return next(phase.name for phase in self.phases if phase.initial)

    def is_terminal(self, name: str) -> bool:
        return any(phase.terminal for phase in self.phases if phase.name == name)

    def successors(self, phase: str) -> list[str]:
        return self.transitions.get(phase) or []

    def allows_move(self, origin: str, target: str) -> bool:
        return target == origin or target in self.successors(origin)


class Timeouts(Section):
    total_ms: PositiveInt = 30_000


class Retries(Section):
    max_attempts: NonNegativeInt = 1
    retry_on: list[Text] = []


class On429(Section):
    respect_retry_after: bool = True
    max_sleep_seconds: Annotated[float, Field(ge=0)] = 30


class RateLimits(Section):
    on_429: On429 = On429()


class Assertions(Section):
    input_invariants: list[Invariant] = []
    output_invariants: list[Invariant] = []


class Transitions(Section):
    valid_in_phases: list[str] | None = None  # left out: every phase that is not terminal
    advances_to: str | None = None


class RecordedCall(Section):
    tool: Name
    args: dict[str, Any] = {}
    result: Any = None


class GoldenCase(Section):
    name: Name
    prior_calls: list[RecordedCall] = []
    phase: str | None = None
    args: dict[str, Any] = {}
    expect: Annotated[str, AfterValidator(_known_expectation)]


class ToolContract(Section):
    tool: Name
    side_effect: Literal["read", "write", "destructive"] = "write"
    evidence_class: str = "ack_only"
    commit_requirement: str = "acknowledged"
    timeouts: Timeouts = Timeouts()
    retries: Retries = Retries()
    rate_limits: RateLimits = RateLimits()
    assertions: Assertions = Assertions()
    golden_cases: list[GoldenCase] = []
    allowed_errors: list[Text] = []
    gate: str = "none"
    transitions: Transitions = Transitions()
    preconditions: list[Precondition] = []
    forbids_after: list[str] = []
    argument_value_invariants: list[Invariant] = []
    exempt_from_limits: bool = False

    @property
    def argument_invariants(self) -> list[Invariant]:
        return [*self.argument_value_invariants, *self.assertions.input_invariants]

    @property
    def commits_on_failure(self) -> bool:
        return self.commit_requirement == "none"

    def is_valid_in(self, phase: str) -> bool:
        phases = self.transitions.valid_in_phases
        return phases is None or phase in phases

    def is_blocked_by(self, risk_defaults: RiskDefaults) -> bool:
        return self.gate != "block" and getattr(risk_defaults, self.side_effect) != "allow"


@dataclass(frozen=True)
class Contracts:
    session: Session
    tools: Mapping[str, ToolContract]
    fill_in: Callable[[Call], Call] = lambda call: call  # the host's: it spells out what a call's arguments imply
