"""What must have happened earlier in a run for a call to be allowed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agent.phases.invariants import Invariant, first_breach, same_value
from agent.phases.section import Section


@dataclass(frozen=True)
class PriorCall:
    tool: str
    args: Mapping[str, Any]
    result: Mapping[str, Any]
    committed: bool


class Precondition(Section):
    requires_prior_tool: str
    same_arguments: list[str] = []
    with_output: list[Invariant] = []

    def could_be_met(self, history: Sequence[PriorCall]) -> bool:
        """For deciding what to offer, when the arguments are not known yet."""
        return any(self._qualifies(prior) for prior in history if prior.tool == self.requires_prior_tool)

    def is_met(self, history: Sequence[PriorCall], args: Mapping[str, Any]) -> bool:
        if not self.same_arguments and not self.with_output:
            return self.could_be_met(history)
        # Only the latest answer counts, or an old yes would outlive a newer no.
        for prior in reversed(history):
            if prior.tool == self.requires_prior_tool and self._shares_arguments(prior, args):
                return self._qualifies(prior)
        return False

    def describe(self) -> str:
        description = f"a successful call of {self.requires_prior_tool}"
        if self.same_arguments:
            description += f" with the same {' and '.join(self.same_arguments)}"
        if self.with_output:
            description += f" whose result passes on {' and '.join(rule.path for rule in self.with_output)}"
        return description

    def _qualifies(self, prior: PriorCall) -> bool:
        return prior.committed and first_breach(self.with_output, prior.result) is None

    def _shares_arguments(self, prior: PriorCall, args: Mapping[str, Any]) -> bool:
        # Absent from both is no match, so that a misspelt name can't switch the rule off.
        return all(
            name in args and name in prior.args and same_value(args[name], prior.args[name])
            for name in self.same_arguments
        )
