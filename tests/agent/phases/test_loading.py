import pytest

from agent.phases import ContractError, Run, load
from tests.agent.phases.library import SEARCH, SESSION, reasons, write


def complaint(folder):
    with pytest.raises(ContractError) as raised:
        load(folder)
    assert "\n" not in str(raised.value)
    return str(raised.value)


def test_the_smallest_folder_runs_and_has_defaults(tmp_path):
    (tmp_path / "session.yml").write_text("phases: [{name: only, initial: true}]")
    (tmp_path / "any name.YML").write_text("tool: search\npreconditions:\ntransitions: {advances_to: null}")
    (tmp_path / "._session.yaml").write_bytes(b"\x00\x05")
    (tmp_path / "notes.txt").write_text("not a contract")

    contracts = load(tmp_path)

    search = contracts.tools["search"]
    assert (search.side_effect, search.timeouts.total_ms, search.retries.max_attempts) == ("write", 30_000, 1)
    assert search.rate_limits.on_429.respect_retry_after
    assert reasons(Run(contracts), SEARCH) == [None]


def test_values_that_the_format_leaves_open_are_accepted(tmp_path):
    write(
        tmp_path,
        session={"schema_version": 1.0, "transitions": SESSION["transitions"] | {"closed": None}},
        search={"evidence_class": "hearsay", "retries": {"retry_on": [429, "5xx"]}, "allowed_errors": [404]},
    )

    search = load(tmp_path).tools["search"]

    assert search.evidence_class == "hearsay"
    assert (search.retries.retry_on, search.allowed_errors) == (["429", "5xx"], ["404"])


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"forbid_after": None}, "forbid_after is not a known key"),
        ({"preconditions": [{"requires": "search"}]}, "preconditions[0].requires is not a known key"),
        ({"tool": None}, "tool is missing"),
        ({"timeouts": {"total_ms": "5s"}}, "timeouts.total_ms should be a valid integer, not '5s'"),
        ({"timeouts": 5}, "timeouts should be a mapping"),
        ({"side_effect": "reed"}, "side_effect should be 'read', 'write' or 'destructive'"),
        ({"forbids_after": "lend"}, "forbids_after should be a valid list"),
        ({"forbids_after": ["burn"]}, "forbids_after names burn, which has no contract"),
        ({"preconditions": [{"requires_prior_tool": "x"}]}, "preconditions[0].requires_prior_tool names x"),
        ({"transitions": {"valid_in_phases": ["attic"]}}, "transitions.valid_in_phases names attic"),
        ({"transitions": {"advances_to": "attic"}}, "transitions.advances_to names attic"),
        (
            {"transitions": {"advances_to": "lent"}},
            "transitions.advances_to needs the transition desk -> lent",
        ),
        ({"golden_cases": [{"name": "x", "expect": "no"}]}, "golden_cases[0].expect should be one of"),
        ({"tool": "lend"}, "tool names lend, as lend.yaml already does"),
    ],
)
def test_a_mistake_in_a_tool_names_the_file_and_the_key(tmp_path, keys, expected):
    assert f"search.yaml: {expected}" in complaint(write(tmp_path, search=keys))


@pytest.mark.parametrize(
    ("invariant", "expected"),
    [
        ({"path": "$.a["}, "path is not a valid JSONPath"),
        ({"path": "$[?@.a =~ /(/]"}, "path has a filter that is not a valid regular expression"),
        ({"path": "days"}, "path should be a JSONPath"),
        ({"path": "$.a", "regex": "("}, "regex is not a valid regular expression"),
        ({"path": "$.a", "gte": "1"}, "gte should be a number"),
        ({"path": "$.a", "lte": float("nan")}, "lte should be a number"),
    ],
)
def test_a_mistake_in_an_invariant_is_found_at_load(tmp_path, invariant, expected):
    write(tmp_path, search={"argument_value_invariants": [invariant]})

    assert f"search.yaml: argument_value_invariants[0].{expected}" in complaint(tmp_path)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"schema_version": "2.0"}, 'schema_version should be "1.0"'),
        ({"phases": []}, "phases needs exactly one initial phase, and has 0"),
        ({"phases": [*SESSION["phases"], {"name": "door", "initial": True}]}, "phases needs exactly one"),
        ({"phases": [*SESSION["phases"], {"name": "lent"}]}, "phases lists lent more than once"),
        (
            {"phases": [*SESSION["phases"], {"name": "attic"}]},
            "transitions leaves the phase attic unreachable",
        ),
        ({"transitions": {"attic": []}}, "transitions names attic"),
        ({"transitions": {"desk": ["attic"]}}, "transitions.desk names attic"),
    ],
)
def test_a_mistake_in_the_session_names_the_file_and_the_key(tmp_path, keys, expected):
    assert f"session.yaml: {expected}" in complaint(write(tmp_path, session=keys))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"", "the top level should be a mapping"),
        (b"tool: [search", "line 1: not valid YAML"),
        (b"tool: search\ngate: block\ngate: none", "line 3: not valid YAML (the key gate appears twice)"),
        (b"tool: caf\xe9 au lait", "not plain UTF-8"),
        (b"tool: 2026-13-45", "not valid YAML"),
    ],
)
def test_a_file_that_is_no_contract_is_named(tmp_path, content, expected):
    (write(tmp_path) / "search.yaml").write_bytes(content)

    assert "search.yaml" in complaint(tmp_path)
    assert expected in complaint(tmp_path)


def test_a_missing_folder_or_session_is_named(tmp_path):
    assert "nowhere can't be read" in complaint(tmp_path / "nowhere")
    assert "has no session.yaml" in complaint(tmp_path)
