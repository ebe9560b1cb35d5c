import json

import pytest

from agent.phases import ContractError, check_golden_cases, load, replay
from tests.agent.phases.library import write

UP_TO_THE_LOAN = [
    {"tool": "scan_card"},
    {"tool": "check_shelf", "args": {"book": "emma"}, "result": {"available": True}},
]


def replayed(folder, content):
    (folder / "runs.jsonl").write_bytes(content)
    return replay(load(write(folder)), folder / "runs.jsonl")["runs"]


def line(*calls):
    return json.dumps({"calls": calls}, ensure_ascii=False).encode()


def test_a_replay_reports_each_call_and_the_last_phase(tmp_path):
    [run] = replayed(tmp_path, line({"tool": "lend"}, {"tool": "ring_bell", "id": 7}, {"tool": "search"}))

    at_the_desk = ["ring_bell", "scan_card", "search"]
    assert run == {
        "phase": "closed",
        "calls": [
            {"tool": "lend", "offered": at_the_desk, "allowed": False, "reason": "wrong_phase"},
            {"tool": "ring_bell", "offered": at_the_desk, "allowed": True, "reason": None},
            {"tool": "search", "offered": [], "allowed": False, "reason": "wrong_phase"},
        ],
    }


@pytest.mark.parametrize("result", [{"error": "x"}, {"is_error": True}, {"ok": False}, {"success": False}])
def test_a_result_that_reports_failure_does_not_advance(tmp_path, result):
    assert replayed(tmp_path, line({"tool": "scan_card", "result": result}))[0]["phase"] == "desk"


@pytest.mark.parametrize("result", [None, {}, {"error": None, "ok": True}, [], "one\u2028two"])
def test_any_other_result_advances(tmp_path, result):
    assert replayed(tmp_path, line({"tool": "scan_card", "result": result}))[0]["phase"] == "identified"


def test_runs_start_afresh_in_a_file_saved_on_windows(tmp_path):
    runs = replayed(tmp_path, b"\xef\xbb\xbf" + line(*UP_TO_THE_LOAN) + b"\r\n \r\n" + line() + b"\r\n")

    assert [run["phase"] for run in runs] == ["identified", "desk"]


@pytest.mark.parametrize(
    ("bad_line", "expected"),
    [
        (b"{", "not one whole run in JSON"),
        (b"[]", "the top level should be a mapping"),
        (b"{}", "calls is missing"),
        (b'{"calls": [{"tool": "search", "args": 3}]}', r"calls\[0\].args should be a mapping"),
        (b"caf\xe9", "not UTF-8"),
    ],
)
def test_a_bad_line_is_named(tmp_path, bad_line, expected):
    with pytest.raises(ContractError, match=f"runs.jsonl, line 3: {expected}"):
        replayed(tmp_path, line() + b"\n\n" + bad_line)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ContractError, match=r"gone\.jsonl can't be read"):
        replay(load(write(tmp_path)), tmp_path / "gone.jsonl")


def golden_failures(folder, **case):
    return check_golden_cases(load(write(folder, lend={"golden_cases": [{"name": "a loan", **case}]})))


@pytest.mark.parametrize(
    "case",
    [
        {"expect": "wrong_phase"},
        {"phase": "identified", "expect": "precondition_not_met"},
        {"prior_calls": UP_TO_THE_LOAN, "args": {"book": "emma", "days": 7}, "expect": "allowed"},
        {"prior_calls": UP_TO_THE_LOAN, "args": {"book": "emma", "days": 99}, "expect": "argument_invalid"},
    ],
)
def test_a_true_golden_case_passes(tmp_path, case):
    assert golden_failures(tmp_path, **case) == []


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ({}, "expects risk_blocked, but gets wrong_phase"),
        ({"prior_calls": UP_TO_THE_LOAN, "args": {"book": "emma", "days": 7}}, "the call is allowed"),
        ({"prior_calls": [{"tool": "shred"}]}, "has a prior call that is refused"),
        ({"phase": "lent"}, "can't reach its phase"),
    ],
)
def test_a_false_golden_case_says_what_happened(tmp_path, case, expected):
    [failure] = golden_failures(tmp_path, expect="risk_blocked", **case)

    assert failure.startswith('The golden case "a loan" of lend')
    assert expected in failure
