"""Mistakes that no single key shows: names that lead nowhere, and moves that nobody declared."""

from collections.abc import Iterable, Iterator

from agent.phases.schema import Contracts, Session, ToolContract

Problems = Iterator[tuple[str, str]]  # the key, and what is wrong with it


def session_problems(session: Session) -> Problems:
    names = [phase.name for phase in session.phases]
    for name in names:
        if names.count(name) > 1:
            yield "phases", f"lists {name} more than once"

    initial_count = sum(phase.initial for phase in session.phases)
    if initial_count != 1:
        yield "phases", f"needs exactly one initial phase, and has {initial_count}"
        return

    yield from _undeclared_phases("transitions", session.transitions, session)
    for origin in session.transitions:
        yield from _undeclared_phases(f"transitions.{origin}", session.successors(origin), session)

    reachable = _reachable_phases(session)
    for name in names:
        if name not in reachable:
            yield "transitions", f"leaves the phase {name} unreachable from {session.initial_phase}"


def tool_problems(contract: ToolContract, contracts: Contracts) -> Problems:
    yield from _transition_problems(contract, contracts.session)
    for index, precondition in enumerate(contract.preconditions):
        key = f"preconditions[{index}].requires_prior_tool"
        yield from _unknown_tools(key, [precondition.requires_prior_tool], contracts)
    yield from _unknown_tools("forbids_after", contract.forbids_after, contracts)


def _transition_problems(contract: ToolContract, session: Session) -> Problems:
    origins, target = contract.transitions.valid_in_phases, contract.transitions.advances_to
    if origins is None:
        origins = [phase.name for phase in session.phases if not phase.terminal]
    yield from _undeclared_phases("transitions.valid_in_phases", origins, session)
    if target is None:
        return
    key = "transitions.advances_to"
    yield from _undeclared_phases(key, [target], session)
    for origin in origins:
        if not session.allows_move(origin, target):
            yield key, f"needs the transition {origin} -> {target}, which session.yaml does not declare"


def _reachable_phases(session: Session) -> set[str]:
    reached: set[str] = set()
    frontier = {session.initial_phase}
    while frontier:
        reached |= frontier
        frontier = {target for origin in frontier for target in session.successors(origin)} - reached
    return reached


def _undeclared_phases(key: str, names: Iterable[str], session: Session) -> Problems:
    declared = {phase.name for phase in session.phases}
    return ((key, f"names {name}, which is not a declared phase") for name in names if name not in declared)


def _unknown_tools(key: str, names: Iterable[str], contracts: Contracts) -> Problems:
    return ((key, f"names {name}, which has no contract") for name in names if name not in contracts.tools)
