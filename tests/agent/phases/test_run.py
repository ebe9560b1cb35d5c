import pytest

from agent.phases import Call, ContractError
from tests.agent.phases.library import (
    CHECK_SHELF,
    LEND,
    RING_BELL,
    SCAN_CARD,
    SEARCH,
    TOOLS,
    ready_to_lend,
    reasons,
    start,
)

NEEDS_A_RECEIPT = {"assertions": {"output_invariants": [{"path": "$.receipt"}]}}


def test_hidden_tools_come_with_their_reasons(tmp_path):
    hidden = start(tmp_path).hidden([*TOOLS, "juggle"])

    assert {tool: refusal.reason for tool, refusal in hidden.items()} == {
        "check_shelf": "wrong_phase",
        "lend": "wrong_phase",
        "shred": "risk_blocked",
        "juggle": "no_contract",
    }


@pytest.mark.parametrize(("setting", "reason"), [("allow", None), ("blokc", "risk_blocked")])
def test_only_allow_lifts_a_risk_default(tmp_path, setting, reason):
    run = start(tmp_path, session={"risk_defaults": {"destructive": setting}})

    assert reasons(run, Call("shred", {})) == [reason]


def test_an_empty_list_of_phases_means_none(tmp_path):
    run = start(tmp_path, search={"transitions": {"valid_in_phases": []}})

    assert reasons(run, SEARCH) == ["wrong_phase"]


def test_a_loan_advances_and_forbids_another(tmp_path):
    run = ready_to_lend(tmp_path)

    assert reasons(run, LEND) == [None]
    assert run.record(LEND, {}, ok=True) is None
    assert run.phase == "lent"
    assert reasons(run, LEND) == ["forbidden_in_state"]


def test_a_terminal_phase_allows_nothing(tmp_path):
    run = start(tmp_path)
    run.record(RING_BELL, {}, ok=True)

    assert run.is_over
    assert reasons(run, RING_BELL, Call("shred", {}), Call("juggle", {})) == [
        "wrong_phase",
        "wrong_phase",
        "no_contract",
    ]


def test_input_invariants_are_checked_like_argument_invariants(tmp_path):
    run = start(tmp_path, search={"assertions": {"input_invariants": [{"path": "$.title"}]}})

    assert reasons(run, SEARCH) == ["argument_invalid"]


def test_a_definite_error_allows_a_corrected_retry(tmp_path):
    run = ready_to_lend(tmp_path)
    run.record(LEND, {"error": "too_long"}, ok=False)

    assert reasons(run, LEND) == [None]


def test_a_call_with_no_answer_is_not_tried_again(tmp_path):
    run = ready_to_lend(tmp_path)
    run.record(LEND, None, ok=False)

    assert (run.phase, reasons(run, LEND)) == ("identified", ["forbidden_in_state"])


def test_a_broken_result_does_not_advance_but_may_have_taken_effect(tmp_path):
    run = ready_to_lend(tmp_path, lend=NEEDS_A_RECEIPT)

    assert run.record(LEND, {}, ok=True) == "The result of lend breaks its contract: $.receipt is missing."
    assert (run.phase, reasons(run, LEND)) == ("identified", ["forbidden_in_state"])


@pytest.mark.parametrize(("requirement", "phase"), [("acknowledged", "desk"), ("none", "identified")])
def test_a_failure_advances_only_with_no_commit_requirement(tmp_path, requirement, phase):
    run = start(tmp_path, scan_card={"commit_requirement": requirement})
    run.record(SCAN_CARD, {"error": "smudged"}, ok=False)

    assert run.phase == phase


def test_the_host_moves_only_along_declared_transitions(tmp_path):
    run = start(tmp_path)
    run.move_to("identified")

    with pytest.raises(ContractError, match="identified -> desk"):
        run.move_to("desk")
    assert run.phase == "identified"


def test_a_tool_with_no_contract_cannot_be_recorded(tmp_path):
    with pytest.raises(ContractError, match="juggle has no contract"):
        start(tmp_path).record(Call("juggle", {}), {}, ok=True)


class TestPreconditions:
    @pytest.mark.parametrize("args", [{"book": "dracula", "days": 14}, {"days": 99}])
    def test_the_check_must_be_of_the_same_book(self, tmp_path, args):
        run = ready_to_lend(tmp_path)

        assert run.hidden(["lend"]) == {}
        assert reasons(run, Call("lend", args)) == ["precondition_not_met"]

    def test_a_check_that_said_no_keeps_the_tool_hidden(self, tmp_path):
        run = start(tmp_path)
        run.record(SCAN_CARD, {}, ok=True)
        run.record(CHECK_SHELF, {"available": False}, ok=True)

        assert run.hidden(["lend"])["lend"].reason == "precondition_not_met"

    @pytest.mark.parametrize(("result", "ok"), [({"available": False}, True), ({"available": True}, False)])
    def test_the_latest_check_of_that_book_counts(self, tmp_path, result, ok):
        run = ready_to_lend(tmp_path)
        run.record(Call("check_shelf", {"book": "dracula"}), result, ok=ok)
        assert reasons(run, LEND) == [None]

        run.record(CHECK_SHELF, result, ok=ok)
        assert reasons(run, LEND) == ["precondition_not_met"]

    def test_a_plain_precondition_is_met_by_any_success(self, tmp_path):
        run = start(tmp_path, scan_card={"preconditions": [{"requires_prior_tool": "search"}]})
        run.record(SEARCH, {"error": "down"}, ok=False)
        assert reasons(run, SCAN_CARD) == ["precondition_not_met"]

        run.record(SEARCH, {}, ok=True)
        run.record(SEARCH, {"error": "down"}, ok=False)
        assert reasons(run, SCAN_CARD) == [None]


class TestBatches:
    def test_one_illegal_call_rejects_the_rest(self, tmp_path):
        innocent, offender = start(tmp_path).check([SCAN_CARD, CHECK_SHELF])

        assert innocent.reason == offender.reason == "wrong_phase"
        assert "check_shelf was refused in the same batch" in innocent.detail

    def test_calls_do_not_satisfy_each_other(self, tmp_path):
        run = start(tmp_path)
        run.record(SCAN_CARD, {}, ok=True)

        assert reasons(run, CHECK_SHELF, LEND) == ["precondition_not_met"] * 2

    def test_a_ban_applies_within_the_batch_and_is_then_forgotten(self, tmp_path):
        run = ready_to_lend(tmp_path)

        assert reasons(run, LEND, LEND) == ["forbidden_in_state"] * 2
        assert reasons(run, LEND) == [None]

    def test_a_later_result_does_not_reopen_a_finished_run(self, tmp_path):
        run = start(tmp_path)
        assert reasons(run, RING_BELL, SCAN_CARD) == [None, None]

        run.record(RING_BELL, {}, ok=True)
        run.record(SCAN_CARD, {}, ok=True)
        assert run.phase == "closed"


class TestLimits:
    def test_calls_are_limited_within_a_batch(self, tmp_path):
        assert reasons(start(tmp_path), *[SEARCH] * 8) == [None] * 8
        assert reasons(start(tmp_path), *[SEARCH] * 9) == ["session_limit_exceeded"] * 9

    @pytest.mark.parametrize("limit", ["max_steps", "max_tool_calls"])
    def test_a_refused_call_was_asked_for_and_so_counts(self, tmp_path, limit):
        run = start(tmp_path, session={"session_limits": {limit: 2}})

        assert [*reasons(run, LEND), *reasons(run, SEARCH)] == ["wrong_phase", None]
        assert limit in run.hidden(["search"])["search"].detail
        assert reasons(run, SEARCH) == ["session_limit_exceeded"]

    def test_the_hosts_steps_are_neither_counted_nor_barred(self, tmp_path):
        run = start(tmp_path, session={"session_limits": {"max_steps": 1}})

        assert [reasons(run, SEARCH, counted=counted) for counted in (False, True, False)] == [[None]] * 3

    def test_an_exempt_tool_is_never_barred(self, tmp_path):
        run = start(tmp_path, session={"session_limits": {"max_steps": 0, "max_tool_calls": 0}})

        assert TOOLS.keys() - run.hidden(TOOLS).keys() == {"ring_bell"}
        assert reasons(run, RING_BELL) == [None]
