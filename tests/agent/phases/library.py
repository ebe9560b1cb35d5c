"""A lending library's contracts: the engine must work for any domain."""

import yaml

from agent.phases import Call, Run, load

SESSION = {
    "schema_version": "1.0",
    "agent": "librarian",
    "phases": [
        {"name": "desk", "initial": True},
        {"name": "identified"},
        {"name": "lent"},
        {"name": "closed", "terminal": True},
    ],
    "transitions": {"desk": ["identified", "closed"], "identified": ["lent", "closed"], "lent": ["closed"]},
    "session_limits": {"max_steps": 10, "max_tool_calls": 8},
    "risk_defaults": {"write": "block", "destructive": "block"},
}

TOOLS = {
    "search": {"side_effect": "read"},
    "scan_card": {
        "side_effect": "read",
        "transitions": {"valid_in_phases": ["desk"], "advances_to": "identified"},
    },
    "check_shelf": {"side_effect": "read", "transitions": {"valid_in_phases": ["identified"]}},
    "lend": {
        "side_effect": "destructive",
        "gate": "block",
        "transitions": {"valid_in_phases": ["identified"], "advances_to": "lent"},
        "preconditions": [
            {
                "requires_prior_tool": "check_shelf",
                "same_arguments": ["book"],
                "with_output": [{"path": "$.available", "equals": True}],
            }
        ],
        "forbids_after": ["lend"],
        "argument_value_invariants": [{"path": "$.days", "gte": 1, "lte": 28}],
    },
    "ring_bell": {
        "side_effect": "write",
        "gate": "block",
        "exempt_from_limits": True,
        "transitions": {"advances_to": "closed"},
    },
    "shred": {"side_effect": "destructive"},
}

SEARCH = Call("search", {})
SCAN_CARD = Call("scan_card", {})
CHECK_SHELF = Call("check_shelf", {"book": "emma"})
LEND = Call("lend", {"book": "emma", "days": 14})
RING_BELL = Call("ring_bell", {})


def write(folder, **changes):
    """Write the folder. Each keyword names a file, and gives top-level keys to replace in it."""
    files = {"session": SESSION} | {tool: {"tool": tool} | keys for tool, keys in TOOLS.items()}
    for name in files | changes:
        (folder / f"{name}.yaml").write_text(yaml.safe_dump(files.get(name, {}) | changes.get(name, {})))
    return folder


def start(folder, **changes):
    return Run(load(write(folder, **changes)))


def ready_to_lend(folder, **changes):
    run = start(folder, **changes)
    run.record(SCAN_CARD, {}, ok=True)
    run.record(CHECK_SHELF, {"available": True}, ok=True)
    return run


def reasons(run, *calls, counted=True):
    return [refusal and refusal.reason for refusal in run.check(calls, counted=counted)]
