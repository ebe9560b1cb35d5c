"""One pass through the phases: what has happened so far, and so what may happen next."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from agent.phases.calls import Call, Reason, Refusal
from agent.phases.errors import ContractError
from agent.phases.invariants import first_breach
from agent.phases.preconditions import PriorCall
from agent.phases.schema import Contracts


class Run:
    def __init__(self, contracts: Contracts) -> None:
        self._session = contracts.session
        self._tools = contracts.tools
        self._fill_in = contracts.fill_in
        self._phase = contracts.session.initial_phase
        self._history: list[PriorCall] = []
        self._forbidden_by: dict[str, str] = {}
        self._steps = 0
        self._calls = 0

    @property
    def phase(self) -> str:
        return self._phase

    @property
    def is_over(self) -> bool:
        return self._session.is_terminal(self._phase)

    def hidden(self, tools: Iterable[str]) -> dict[str, Refusal]:
        """Those of `tools` that no arguments could make valid in the next step, and why."""
        return {
            tool: refusal
            for tool in tools
            if (
                refusal := self._state_refusal(tool, self._forbidden_by)
                or self._precondition_refusal(tool, args=None)
                or self._limit_refusal(tool, place_in_step=0)
            )
        }

    def check(self, calls: Sequence[Call], *, counted: bool = True) -> list[Refusal | None]:
        """Judge one step: every entry is None, or every entry is a refusal.

        The session's limits neither count nor bar a step with `counted=False`, which the host's code runs.
        """
        forbidden_by = dict(self._forbidden_by)
        verdicts: list[Refusal | None] = []
        for place, call in enumerate(map(self._fill_in, calls)):
            refusal = (
                self._state_refusal(call.tool, forbidden_by)
                or self._precondition_refusal(call.tool, call.args)
                or (self._limit_refusal(call.tool, place) if counted else None)
                or self._argument_refusal(call)
            )
            verdicts.append(refusal)
            if refusal is None:
                forbidden_by |= self._bans_of(call.tool)
        if counted:
            self._steps += 1
            self._calls += len(calls)
        return _all_or_nothing(calls, verdicts)

    def record(self, call: Call, result: Mapping[str, Any] | None, *, ok: bool) -> str | None:
        """Take note of a call that ran, and say so if its result breaks an output invariant.

        Give a failure its error as `result`. None means that no answer came, and it may have taken effect.
        """
        contract = self._tools.get(call.tool)
        if contract is None:
            raise ContractError(f"{call.tool} has no contract, so a call of it can't be recorded.")
        breach = first_breach(contract.assertions.output_invariants, result) if ok else None
        committed = (ok and breach is None) or contract.commits_on_failure
        args = self._fill_in(call).args
        self._history.append(PriorCall(call.tool, deepcopy(dict(args)), deepcopy(dict(result or {})), committed))

        # Only a definite error shows that nothing happened. After silence, a retry could do it twice.
        if ok or result is None:
            self._forbidden_by |= self._bans_of(call.tool)

        # An earlier call of the same step may have moved on to a phase with no way to this one's target.
        target = contract.transitions.advances_to
        if committed and target and not self.is_over and self._session.allows_move(self._phase, target):
            self._phase = target
        return f"The result of {call.tool} breaks its contract: {breach}." if breach else None

    def move_to(self, phase: str) -> None:
        """Follow something that happened outside any tool call."""
        if not self._session.allows_move(self._phase, phase):
            raise ContractError(f"session.yaml does not declare the transition {self._phase} -> {phase}.")
        self._phase = phase

    def _bans_of(self, tool: str) -> dict[str, str]:
        return dict.fromkeys(self._tools[tool].forbids_after, tool)

    def _state_refusal(self, tool: str, forbidden_by: Mapping[str, str]) -> Refusal | None:
        contract = self._tools.get(tool)
        if contract is None:
            return Refusal(Reason.NO_CONTRACT, f"{tool} has no contract.")
        if self.is_over:
            return Refusal(Reason.WRONG_PHASE, f"The phase {self._phase} is terminal, and allows no tool.")
        if contract.is_blocked_by(self._session.risk_defaults):
            return Refusal(Reason.RISK_BLOCKED, f"{tool} is a {contract.side_effect} tool with no gate.")
        if tool in forbidden_by:
            return Refusal(Reason.FORBIDDEN_IN_STATE, f"{tool} is forbidden after {forbidden_by[tool]}.")
        if not contract.is_valid_in(self._phase):
            return Refusal(Reason.WRONG_PHASE, f"{tool} is not valid in the phase {self._phase}.")
        return None

    def _precondition_refusal(self, tool: str, args: Mapping[str, Any] | None) -> Refusal | None:
        for rule in self._tools[tool].preconditions:
            if not (rule.could_be_met(self._history) if args is None else rule.is_met(self._history, args)):
                return Refusal(Reason.PRECONDITION_NOT_MET, f"{tool} first needs {rule.describe()}.")
        return None

    def _limit_refusal(self, tool: str, place_in_step: int) -> Refusal | None:
        if self._tools[tool].exempt_from_limits:
            return None
        limits = self._session.session_limits
        for key, used, limit in (
            ("max_steps", self._steps, limits.max_steps),
            ("max_tool_calls", self._calls + place_in_step, limits.max_tool_calls),
        ):
            if limit is not None and used >= limit:
                return Refusal(Reason.SESSION_LIMIT_EXCEEDED, f"{tool} would go past {key} ({limit}).")
        return None

    def _argument_refusal(self, call: Call) -> Refusal | None:
        if breach := first_breach(self._tools[call.tool].argument_invariants, call.args):
            return Refusal(Reason.ARGUMENT_INVALID, f"In the arguments of {call.tool}, {breach}.")
        return None


def _all_or_nothing(calls: Sequence[Call], verdicts: list[Refusal | None]) -> list[Refusal | None]:
    for offender, refusal in zip(calls, verdicts, strict=True):
        if refusal:
            detail = f"Not run, because {offender.tool} was refused in the same batch: {refusal.detail}"
            return [verdict or Refusal(refusal.reason, detail) for verdict in verdicts]
    return verdicts
