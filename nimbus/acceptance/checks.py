"""The nine checks. Each has one or more cases, and each case starts from a freshly loaded cast."""

import json
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from django.core.cache import cache
from django.core.management import call_command
from django.db import connection

from nimbus import celery
from nimbus.acceptance import guardrails, matrix, money, schedule
from nimbus.acceptance.harness import Evidence, Failed
from nimbus.demo import install
from tenants import audit
from tenants.models import Tenant
from tenants.scope import tenant_scope

Case = Callable[[], Evidence]


@dataclass(frozen=True)
class Check:
    name: str
    claim: str
    cases: dict[str, Case]


def _named(*cases: Case) -> dict[str, Case]:
    return {case.__name__: case for case in cases}


CHECKS = [
    Check("cast", "Priya is paid, Karthik declined, Suresh held", _named(money.priya, money.karthik, money.suresh)),
    Check("safeguard-matrix", "Safeguards follow from a tool's class", matrix.CASES),
    Check("idempotency-test", "A retry after a timeout pays once", _named(money.pays_then_times_out)),
    Check("stop-rules", "Each stop rule fires, with a report", guardrails.STOP_RULES),
    Check(
        "approval-gate",
        "Approve, reject, timeout and both edits",
        _named(money.approved, money.rejected, money.timed_out, money.edited_and_gated_again, money.edited_and_paid),
    ),
    Check(
        "retrieval",
        "No other region is reachable, and no answer is guessed",
        _named(guardrails.other_regions, guardrails.irrelevant_question, guardrails.guessed_answer),
    ),
    Check(
        "phase-contracts", "The refund tool is hidden, refused and then forbidden", _named(guardrails.phase_contracts)
    ),
    Check("tenant-isolation", "Neither the cache nor a prompt crosses tenants", _named(guardrails.tenant_isolation)),
    Check(
        "write-schedule",
        "Writes side by side tell a lie that ours does not",
        schedule.CASES,
    ),
]


def run_all(out: Path, *, say: Callable[[str], None]) -> bool:
    """Takes over the database, which must be a scratch one."""
    celery.work_inline()
    call_command("migrate", verbosity=0, skip_checks=True)
    install.load()
    fresh = sqlite3.connect(":memory:")
    connection.connection.backup(fresh)

    passed = 0
    for number, check in enumerate(CHECKS, start=1):
        cases = {}
        for name, case in check.cases.items():
            fresh.backup(connection.connection)
            cache.clear()
            cases[name] = run_case(case)
        failures = [f"{name}: {case['failure']}" for name, case in cases.items() if "failure" in case]
        trace = {"check": check.claim, "passed": not failures, "cases": cases}
        text = json.dumps(trace, indent=1, ensure_ascii=False, default=str)
        (out / f"{check.name}.json").write_text(f"{text}\n", encoding="utf-8")
        say("\n       ".join([f"{'FAIL' if failures else 'pass'} {number}. {check.claim}", *failures]))
        passed += not failures
    say(f"{passed} of {len(CHECKS)} checks hold. Traces are in {out}.")
    say("The gateway was the sandbox. The built-in planner answered, except where a scripted model had to misbehave.")
    return passed == len(CHECKS)


def run_case(case: Case) -> Evidence:
    tenant = Tenant.objects.get(slug="nimbuspay")
    try:
        with tenant_scope(tenant):
            evidence = case()
        audit.verify(tenant)
    except Exception as error:
        return {"failure": str(error) if isinstance(error, Failed) else repr(error)}
    return evidence
