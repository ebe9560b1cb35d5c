"""The examples that a contract gives of itself."""

from agent.phases.calls import Call
from agent.phases.errors import ContractError
from agent.phases.recordings import play
from agent.phases.run import Run
from agent.phases.schema import Contracts, GoldenCase


def check_golden_cases(contracts: Contracts) -> list[str]:
    """One sentence for each case that does not come out as it says."""
    return [
        f'The golden case "{case.name}" of {tool} {failure}'
        for tool, contract in contracts.tools.items()
        for case in contract.golden_cases
        if (failure := _failure(Run(contracts), tool, case))
    ]


def _failure(run: Run, tool: str, case: GoldenCase) -> str | None:
    for prior in case.prior_calls:
        if refusal := play(run, prior):
            return f"has a prior call that is refused as {refusal.reason}: {refusal.detail}"
    try:
        run.move_to(case.phase or run.phase)
    except ContractError as error:
        return f"can't reach its phase: {error}"

    [refusal] = run.check([Call(tool, case.args)])
    if refusal is None:
        return None if case.expect == "allowed" else f"expects {case.expect}, but the call is allowed."
    if refusal.reason != case.expect:
        return f"expects {case.expect}, but gets {refusal.reason}: {refusal.detail}"
    return None
