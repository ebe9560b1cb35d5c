"""Tries every safeguard on every tool, and compares what happens with what the tool's class calls for."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from agent import tools
from agent.tools import Result
from nimbus.acceptance.harness import Chat, Evidence, error_code, events, expect, paid
from refunds.models import Refund
from tenants import audit
from tenants.jobs import leases, switches
from tenants.models import Email, IdempotencyRecord, Switch, WorkItem
from tenants.scope import current_tenant

# Written out here and not imported, so that the code can't vouch for itself.
CLASS_OF = {
    "find_customer_by_email": 1,
    "list_orders": 1,
    "get_order": 1,
    "get_refund_policy": 1,
    "retrieve_refund_policy_chunks": 1,
    "check_eligibility": 1,
    "get_refund_status": 1,
    "hand_off": 2,
    "send_customer_email": 3,
    "issue_refund": 4,
}
MOST_CALLS = 100  # more than twice any rate cap, so that one bites even if its window ends meanwhile


class Trial:
    """One tool, called for Suresh. Each probe says whether a safeguard acted."""

    def __init__(self, tool: str) -> None:
        self.tool, self.chat = tool, Chat("suresh")
        customer = self.chat.session.customer
        order = {"order_id": "882741"}
        arguments_for: dict[str, dict[str, Any]] = {
            "find_customer_by_email": {"email": customer.email},
            "list_orders": {"customer_id": customer.pk},
            "get_order": order,
            "get_refund_policy": {"region": "IN", "tier": "standard"},
            "retrieve_refund_policy_chunks": {"query": "refund window", "region_filter": "IN"},
            "check_eligibility": {**order, "reason": "delay"},
            "get_refund_status": order,
            "hand_off": {"summary": "He asks for a person."},
            "send_customer_email": {"customer_id": customer.pk, "body": "Is there anything else I can help with?"},
            "issue_refund": {**order, "reason": "delay", "amount_paise": 1_000_00},
        }
        self.arguments, self.attempts = arguments_for[tool], 0

    def call(self, *, again: bool = False, dry_run: bool = False, **changes: Any) -> Result:
        self.attempts += not again
        binding = self.chat.binding.model_copy(update={"attempt_id": f"try{self.attempts}", "dry_run": dry_run})
        return tools.call(binding, self.tool, self.arguments | changes)

    def is_typed(self) -> bool:
        wrong: list[dict[str, Any]] = [{"undeclared": 1}, *({name: [value]} for name, value in self.arguments.items())]
        return all(error_code(self.call(**change)) == "invalid_arguments" for change in wrong)

    def is_audited(self) -> bool:
        expect("a well-formed call", error_code(self.call()), None)
        return [event.data["tool"] for event in events("tool.called")] == [self.tool]

    def has_key(self) -> bool:
        first, effects = self.call(), _effects()
        return any(effects) and (self.call(again=True), _effects()) == (first, effects)

    def has_rate_cap(self) -> bool:
        return any(error_code(self.call()) == "rate_limited" for _ in range(MOST_CALLS))

    def has_dry_run(self) -> bool:
        return self.call(dry_run=True).get("dry_run") is True and not any(_effects())

    def has_kill_switch(self) -> bool:
        """Nothing leaves while the switches are set, and it leaves once when they are cleared."""
        kinds = [Switch.Kind.PAYOUTS, Switch.Kind.EMAIL]
        for kind in kinds:
            switches.set_switch(kind, tenant=current_tenant(), actor=audit.SYSTEM)
        self._call_and_confirm()
        while_set = self._what_left()
        for kind in kinds:
            switches.clear_switch(kind, tenant=current_tenant(), actor=audit.SYSTEM)
        for row in [*Refund.objects.exclude(due_at=None), *Email.objects.exclude(due_at=None)]:
            leases.reschedule(row, after=timedelta(0))
        leases.sweep()
        return (while_set, self._what_left()) == (0, 1)

    def is_gated(self) -> bool:
        paid_before = paid()
        self._call_and_confirm(amount_paise=60_000_00)
        return Refund.objects.filter(status="awaiting_approval").exists() and paid() == paid_before

    def _call_and_confirm(self, **changes: Any) -> None:
        if "refund_id" in self.call(**changes):
            self.chat.confirm()

    def _what_left(self) -> int:
        return len(paid()) if self.tool == "issue_refund" else Email.objects.exclude(sent_at=None).count()


# Each safeguard's probe, and the lowest class that must have it.
PROBES: dict[str, tuple[Callable[[Trial], bool], int]] = {
    "typed schema": (Trial.is_typed, 1),
    "audit": (Trial.is_audited, 2),
    "idempotency key": (Trial.has_key, 2),
    "rate cap": (Trial.has_rate_cap, 3),
    "dry run": (Trial.has_dry_run, 3),
    "kill switch": (Trial.has_kill_switch, 3),
    "approval gate": (Trial.is_gated, 4),
}


def _effects() -> tuple[int, ...]:
    return tuple(model.objects.count() for model in (Refund, Email, WorkItem, IdempotencyRecord))


def _acts(tool: str, safeguard: str) -> Evidence:
    probe, _ = PROBES[safeguard]
    expect(f"the {safeguard} acts on {tool}", probe(Trial(tool)))
    return {"class": CLASS_OF[tool], "acted": True}


def _reads_change_nothing() -> Evidence:
    expect("the tools", sorted(tools.TOOLS), sorted(CLASS_OF))
    reads = [tool for tool, its_class in CLASS_OF.items() if its_class == 1]
    expect("their errors", [error_code(Trial(tool).call()) for tool in reads], [None] * len(reads))
    expect("their effects and audit events", (any(_effects()), events("tool.called")), (False, []))
    return {"reads": reads}


CASES: dict[str, Callable[[], Evidence]] = {
    "reads change nothing": _reads_change_nothing,
    **{
        f"{tool}: {safeguard}": partial(_acts, tool, safeguard)
        for tool, its_class in CLASS_OF.items()
        for safeguard, (_, lowest) in PROBES.items()
        if its_class >= lowest
    },
}
