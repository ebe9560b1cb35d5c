"""What a planner asks for, and the ways of saying no."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any


@dataclass(frozen=True)
class Call:
    tool: str
    args: Mapping[str, Any]


class Reason(StrEnum):
    NO_CONTRACT = "no_contract"
    RISK_BLOCKED = "risk_blocked"
    FORBIDDEN_IN_STATE = "forbidden_in_state"
    WRONG_PHASE = "wrong_phase"
    PRECONDITION_NOT_MET = "precondition_not_met"
    SESSION_LIMIT_EXCEEDED = "session_limit_exceeded"
    ARGUMENT_INVALID = "argument_invalid"


@dataclass(frozen=True)
class Refusal:
    reason: Reason
    detail: str
