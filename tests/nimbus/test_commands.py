import io
import json
import stat
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from agent.tools import TOOLS, dispatch, safeguards
from nimbus.acceptance import checks
from refunds import notices
from refunds.ledger import transitions
from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS
from tests.installs import ROOT, Install


def run(*args):
    out = io.StringIO()
    call_command(*args, stdout=out, stderr=io.StringIO())
    return out.getvalue()


def chat(name, *args, tenant="nimbuspay"):
    return run("chat", "--tenant", tenant, "--customer", f"{name}@example.com", *args)


def test_chat_pays_only_with_a_yes(shop, monkeypatch):
    assert [r["status"] for r in json.loads(chat("priya", "--json", PRIYA_ASKS))["refunds"]] == ["awaiting_customer"]
    assert "clause 4.1" in chat("karthik", "--yes", KARTHIK_ASKS)
    assert shop.paid() == []

    monkeypatch.setattr("sys.stdin", io.StringIO(f"{PRIYA_ASKS}\n\nyes\n"))
    assert "We have refunded ₹6,400" in chat("priya")
    assert shop.paid() == [6_400_00]


@pytest.mark.parametrize(
    ("attempt", "sentence"),
    [
        (lambda: chat("priya", "hi", tenant="nobody"), "There is no tenant “nobody”"),
        (lambda: chat("nobody", "hi"), "no customer with the address nobody@example.com"),
        (lambda: chat("priya", " "), "The message is empty"),
        (lambda: chat("priya", "a" * 100_000), "4,000 characters at most"),
        (lambda: chat("priya", "caf\udce9"), "not text"),
        (lambda: run("verify_audit", "--tenant", "nobody"), "There is no tenant"),
        (lambda: run("mcp"), "Say whom to serve"),
        (lambda: run("serve", "--port", "70000"), "70000 is not a port"),
        (lambda: run("check_contracts", "nowhere"), "nowhere"),
    ],
)
def test_bad_input_is_one_clear_sentence(db, attempt, sentence):
    with pytest.raises(CommandError, match=sentence):
        attempt()


def test_check_contracts_replays_runs_against_our_own_contracts(tmp_path):
    calls = [
        {"tool": "issue_refund", "args": {}},
        {"tool": "find_customer_by_email", "args": {}, "result": {"customer_id": "cus_a"}},
    ]
    (tmp_path / "runs.jsonl").write_text(json.dumps({"calls": calls}))

    [replayed] = json.loads(run("check_contracts", "--replay", tmp_path / "runs.jsonl", "--json"))["runs"]

    assert replayed["phase"] == "customer_identified"
    assert [(call["allowed"], call["reason"]) for call in replayed["calls"]] == [(False, "wrong_phase"), (True, None)]
    assert replayed["calls"][0]["offered"] == ["find_customer_by_email", "hand_off"]


def test_a_broken_contract_stops_start_up_naming_the_file_and_the_key(tmp_path, monkeypatch):
    for contract in dispatch.CONTRACTS_DIR.iterdir():
        (tmp_path / contract.name).write_text(contract.read_text().replace("forbids_after", "forbid_after"))
    monkeypatch.setattr(dispatch, "CONTRACTS_DIR", tmp_path)
    monkeypatch.setattr(dispatch, "contracts", dispatch.contracts.__wrapped__)

    with pytest.raises(ImproperlyConfigured, match=r"issue_refund\.yaml.*forbid_after"):
        apps.get_app_config("agent").ready()


def test_classify_reads_one_message_a_line(monkeypatch):
    monkeypatch.setattr(
        "sys.stdin", io.TextIOWrapper(io.BytesIO(b"refund Rs 6,400/- it came late\r\n\nWhere is my refund?\n"))
    )

    first, blank, last = json.loads(run("classify", "--json"))

    assert first == {
        "intent": "refund_request",
        "reason": "delay",
        "amount_paise": 6_400_00,
        "language": "en",
        "topic": "late",
    }
    assert (blank["intent"], last["intent"]) == ("other", "refund_status")


@pytest.mark.slow
def test_demo_json_is_private_and_loading_again_changes_nothing(install):
    before = install.demo

    assert install.run("load_demo").returncode == 0
    assert install.demo == before
    assert stat.S_IMODE((install.folder / "demo.json").stat().st_mode) == 0o600
    assert len(before["tenants"]["acme"]["staff"]) == 6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("env", "sentence"),
    [
        ({}, "The database is not set up"),
        ({"REDIS_URL": "redis://127.0.0.1:1"}, "Set NIMBUS_SECRET_KEY, NIMBUS_VAULT_KEYS, NIMBUS_BASE_URL"),
        ({"DATABASE_URL": "mysql://127.0.0.1/nimbus"}, "DATABASE_URL must be a URL that starts with postgres://"),
        ({"NIMBUS_VAULT_KEYS": "hunter2"}, "NIMBUS_VAULT_KEYS must be Fernet keys"),
    ],
)
def test_a_fault_in_the_set_up_is_one_sentence(tmp_path, env, sentence):
    done = Install(tmp_path).run("verify_audit", **env)

    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert sentence in done.stderr


def test_an_acceptance_case_that_does_not_hold_is_reported(monkeypatch, db):
    monkeypatch.setattr("approvals.triggers.fired", lambda policy, facts: [])

    assert "expected ('awaiting_approval', [])" in checks.run_case(checks.money.suresh)["failure"]


@pytest.mark.parametrize(
    ("case", "target", "broken"),
    [
        ("hand_off: audit", "agent.tools.safeguards.audit", SimpleNamespace(AGENT="", record=lambda *_, **__: None)),
        ("issue_refund: idempotency key", "tenants.jobs.idempotency.once", lambda key, action: action()),
        ("send_customer_email: rate cap", "tenants.access.rate_limits.Rate.spend", lambda *_: None),
        ("issue_refund: dry run", "django.db.transaction.set_rollback", lambda _: None),
        ("send_customer_email: kill switch", "tenants.jobs.switches.set_switch", lambda kind, **_: None),
        ("issue_refund: kill switch", "tenants.jobs.switches.set_switch", lambda kind, **_: None),
        ("issue_refund: approval gate", "approvals.triggers.fired", lambda policy, facts: []),
    ],
)
def test_the_matrix_check_notices_a_missing_safeguard(monkeypatch, db, case, target, broken):
    monkeypatch.setattr(target, broken)

    assert "expected True, found False" in checks.run_case(checks.matrix.CASES[case])["failure"]


def test_the_schedule_check_notices_a_confirmation_that_does_not_wait_for_the_gateway(monkeypatch, db):
    release = transitions.release
    monkeypatch.setattr(transitions, "release", lambda r, **by: (notices.notify(r, "paid"), release(r, **by)))

    failure = checks.run_case(checks.schedule.CASES["one after the other, and the gateway pays"])["failure"]
    assert "while the gateway had the request" in failure


def test_the_docs_hold_a_passing_trace_of_each_check_and_the_codes_own_safeguard_matrix():
    for check in checks.CHECKS:
        trace = json.loads((ROOT / "docs/traces" / f"{check.name}.json").read_text())
        assert (trace["passed"], list(trace["cases"])) == (True, list(check.cases))

    assert safeguards.matrix(TOOLS.values()) in (ROOT / "docs/design-notes.md").read_text()
