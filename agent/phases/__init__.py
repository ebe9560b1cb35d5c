"""Phase contracts: which tools an agent may call now, and why not. The format is in docs/contracts.md."""

from agent.phases.calls import Call
from agent.phases.errors import ContractError
from agent.phases.golden import check_golden_cases
from agent.phases.loading import load
from agent.phases.recordings import replay
from agent.phases.run import Run
from agent.phases.schema import Contracts

__all__ = [
    "Call",
    "ContractError",
    "Contracts",
    "Run",
    "check_golden_cases",
    "load",
    "replay",
]
