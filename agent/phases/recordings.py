"""Putting recorded calls through the contracts, with no tool and no model."""

import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from agent.phases.calls import Call, Refusal
from agent.phases.errors import ContractError
from agent.phases.run import Run
from agent.phases.schema import Contracts, RecordedCall
from agent.phases.section import Section


class Recording(Section):
    calls: list[RecordedCall]


def replay(contracts: Contracts, path: Path) -> dict[str, Any]:
    """Report what the contracts make of a file that has one run a line."""
    return {"runs": [_report(contracts, recording) for recording in _read(path)]}


def play(run: Run, recorded: RecordedCall) -> Refusal | None:
    """Take one recorded call as a step of its own."""
    call = Call(recorded.tool, recorded.args)
    [refusal] = run.check([call])
    if refusal is None:
        # A bare value is wrapped as MCP wraps it, so invariants find it at $.result.
        result = recorded.result if isinstance(recorded.result, dict | None) else {"result": recorded.result}
        run.record(call, result, ok=not _reports_failure(result or {}))
    return refusal


def _reports_failure(result: dict[str, Any]) -> bool:
    has_error = any(result.get(key) for key in ("error", "is_error"))
    return has_error or any(result.get(key) is False for key in ("ok", "success"))


def _report(contracts: Contracts, recording: Recording) -> dict[str, Any]:
    run = Run(contracts)
    calls = []
    for recorded in recording.calls:
        offered = sorted(contracts.tools.keys() - run.hidden(contracts.tools).keys())
        refusal = play(run, recorded)
        reason = refusal.reason.value if refusal else None
        calls.append({"tool": recorded.tool, "offered": offered, "allowed": not refusal, "reason": reason})
    return {"phase": run.phase, "calls": calls}


def _read(path: Path) -> list[Recording]:
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        raise ContractError(f"{path} can't be read ({error.strerror}).") from error
    parsed = (_parse(line, f"{path}, line {number}") for number, line in enumerate(lines, start=1))
    return [recording for recording in parsed if recording]


def _parse(line: bytes, place: str) -> Recording | None:
    try:
        text = line.decode("utf-8-sig").strip()
        # Recordings come from other programs, which add ids and timings of their own.
        return Recording.model_validate(json.loads(text), extra="ignore") if text else None
    except UnicodeDecodeError as error:
        raise ContractError(f"{place}: not UTF-8 text.") from error
    except ValidationError as error:
        raise ContractError.from_validation(place, error) from error
    except (ValueError, RecursionError) as error:
        problem = error.msg if isinstance(error, json.JSONDecodeError) else error
        raise ContractError(f"{place}: not one whole run in JSON ({problem}).") from error
