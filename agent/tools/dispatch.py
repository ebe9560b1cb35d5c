"""One attempt at a refund: a run of the contracts, and the only path from a planner's calls to the tools."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from agent import phases
from agent.phases import Call, Contracts, Run
from agent.tools import Binding, Result, claim_arguments, failure, observations
from agent.tools.observations import Observation
from refunds.models import Refund, Status

CONTRACTS_DIR = Path(__file__).parent.parent / "contracts"

# Code runs these before any planner is asked, so offering them again would only invite a wasted call.
OPENING_READS = ("find_customer_by_email", "list_orders", "get_refund_policy")

PHASE_OF: dict[str, str] = {
    Status.AWAITING_CUSTOMER: "awaiting_customer",
    Status.AWAITING_APPROVAL: "awaiting_approval",
    Status.WAITING: "awaiting_approval",
    Status.QUEUED: "refund_issued",
    Status.UNKNOWN: "refund_issued",
    Status.PENDING: "refund_issued",
    Status.PROCESSED: "refund_issued",
    Status.FAILED: "escalated",
    Status.DENIED: "denied",
    Status.REJECTED: "denied",
    Status.WITHDRAWN: "denied",
}

CallAll = Callable[[Binding, Sequence[tuple[Call, float]]], list[Result]]


def load(folder: Path) -> Contracts:
    return replace(phases.load(folder), fill_in=claim_arguments.filled_in)


@cache
def contracts() -> Contracts:
    return load(CONTRACTS_DIR)


class Attempt:
    def __init__(
        self, binding: Binding, call_all: CallAll, *, seconds_left: Callable[[], float] = lambda: math.inf
    ) -> None:
        self.binding = binding
        self.run = Run(contracts())
        self.observations: list[Observation] = []
        self._call_all = call_all
        self._seconds_left = seconds_left

    def hidden(self, tools: Iterable[str]) -> dict[str, str]:
        """The one place that says which tools are not offered now, and why. All others are."""
        done = {seen.tool: "already_read" for seen in self.observations if seen.ok and seen.tool in OPENING_READS}
        return done | {tool: str(refusal.reason) for tool, refusal in self.run.hidden(tools).items()}

    def dispatch(self, calls: Sequence[Call], *, by_code: bool = False, dry_run: bool = False) -> list[Observation]:
        """Give every call a result, in order. Reads run together; then writes, one after another."""
        refusals = self.run.check(calls, counted=not by_code)
        if any(refusals):
            seen = {n: _refused(calls[n], r.reason, r.detail) for n, r in enumerate(refusals) if r}
        else:
            reads = {n: call for n, call in enumerate(calls) if contracts().tools[call.tool].side_effect == "read"}
            seen = dict(zip(reads, self._execute(list(reads.values())), strict=True))
            for n, call in enumerate(calls):
                if n not in reads:
                    seen[n] = self._write(call, after=seen.values(), dry_run=dry_run)
        in_order = [seen[n] for n in range(len(calls))]
        self.observations += in_order
        return in_order

    def follow_ledger(self) -> None:
        """After the proposal, it is the ledger that says which phase this is."""
        if self.binding.refund_id:
            self._move_to(Refund.objects.values_list("status", flat=True).get(pk=self.binding.refund_id))

    def _move_to(self, status: str) -> None:
        if not self.run.is_over:
            self.run.move_to(PHASE_OF[status])

    def _write(self, call: Call, *, after: Iterable[Observation], dry_run: bool) -> Observation:
        if failed := next((seen for seen in after if not seen.ok), None):
            return _refused(call, "not_run", f"Not run, because {failed.tool} failed before it.")
        [refusal] = self.run.check([call], counted=False)  # what ran just before it may have changed the phase
        if refusal:
            return _refused(call, refusal.reason, refusal.detail)
        extras = {"dry_run": dry_run, "clauses_found": observations.clauses_found(self.observations)}
        [seen] = self._execute([call], self.binding.model_copy(update=extras))
        if seen.ok and "refund_id" in seen.result and not dry_run:
            self.binding = self.binding.model_copy(update={"refund_id": seen.result["refund_id"]})
            self._move_to(seen.result["status"])
        return seen

    def _execute(self, calls: list[Call], binding: Binding | None = None) -> list[Observation]:
        binding = binding or self.binding
        results = self._call_all(binding, [(call, self._timeout_s(call)) for call in calls]) if calls else []
        seen = []
        for call, first_result in zip(calls, results, strict=True):
            observation = Observation(call.tool, call.args, self._retry(binding, call, first_result))
            answer = None if observation.error_code == "timeout" else observation.result
            if not binding.dry_run and (breach := self.run.record(call, answer, ok=observation.ok)):
                observation = Observation(call.tool, call.args, failure("bad_result", breach))
            seen.append(observation)
        return seen

    def _retry(self, binding: Binding, call: Call, result: Result) -> Result:
        """Safe for writes too: a retry carries the same key."""
        contract = contracts().tools[call.tool]
        on_429 = contract.rate_limits.on_429
        for _ in range(contract.retries.max_attempts - 1):
            error = result.get("error", {})
            wait_s = error.get("retry_after_s", 0) if on_429.respect_retry_after else 0
            too_long = wait_s > on_429.max_sleep_seconds or wait_s >= self._seconds_left()
            if error.get("code") not in contract.retries.retry_on or too_long:
                break
            time.sleep(wait_s)
            [result] = self._call_all(binding, [(call, self._timeout_s(call))])
        return result

    def _timeout_s(self, call: Call) -> float:
        return min(contracts().tools[call.tool].timeouts.total_ms / 1000, max(self._seconds_left(), 0))


def _refused(call: Call, code: str, message: str) -> Observation:
    return Observation(call.tool, call.args, failure(str(code), message), was_refused=True)
