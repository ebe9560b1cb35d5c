"""Checks on refunds, from the customer's message to the gateway's book."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import timedelta
from typing import Any
from unittest import mock

from django.utils import timezone

from approvals import decisions
from approvals.models import ApprovalPacket
from nimbus.acceptance.harness import (
    KARTHIK_ASKS,
    PRIYA_ASKS,
    SURESH_ASKS,
    Chat,
    Evidence,
    emails_to_customers,
    events,
    expect,
    gateway_that,
    paid,
    reviewer,
)
from refunds.gateways import Instruction, OutcomeUnknown, Report
from refunds.gateways.sandbox import Sandbox
from refunds.models import Refund
from tenants import audit
from tenants.jobs import leases
from tenants.models import Role

NOTE = "The bank's statement shows both charges."


def priya() -> Evidence:
    chat = Chat("priya")
    chat.say(PRIYA_ASKS)
    expect("paid before she confirms", paid(), [])
    expect("her key", chat.confirm().idempotency_key, "refund_448100_delay")
    expect("paid", paid(), [6_400_00])
    expect("emails", list(emails_to_customers()), ["notify_refund_448100"])
    return _in_class("standard", chat)


def karthik() -> Evidence:
    chat = Chat("karthik")
    reply = chat.say(KARTHIK_ASKS)
    expect("his refund, and what was paid", (chat.refund.status, paid()), ("denied", []))
    expect("the reply gives the age, the clause and an appeal", all(w in reply for w in ("25 days", "4.1", "appeal")))
    return _in_class("standard", chat)


def suresh() -> Evidence:
    chat, _ = _waiting()
    expect("his key", chat.refund.idempotency_key, "refund_882741_duplicate")
    expect("he is given an estimate", "within 15 minutes" in chat.replies[-1])
    return _in_class("multi_step", chat)


def pays_then_times_out() -> Evidence:
    """The gateway's list lags too, so the lookup misses and only the key prevents a second payout."""
    sends: list[dict[str, Any]] = []

    def lose_the_first_reply(send: Callable[[Instruction], Report], instruction: Instruction) -> Report:
        report = send(instruction)
        sends.append({"sent": asdict(instruction), "gateway_refund_id": report.gateway_refund_id})
        if len(sends) == 1:
            raise OutcomeUnknown("the reply was lost")
        return report

    chat = Chat("priya")
    chat.say(PRIYA_ASKS)
    with gateway_that(lose_the_first_reply), mock.patch.object(Sandbox, "find", return_value=None):
        expect("after the timeout", (chat.confirm().status, emails_to_customers()), ("unknown", {}))
        Refund.objects.update(due_at=timezone.now())  # as if the back-off had passed
        leases.sweep()
    expect("the retry is the first request, and returns the first refund", sends, [sends[0]] * 2)
    expect("paid, and emails", (paid(), len(emails_to_customers())), ([6_400_00], 1))
    return {"sends": sends, "gateway_book_paise": paid(), **chat.evidence()}


def approved() -> Evidence:
    chat, packet = _waiting()
    decisions.approve(packet, reviewer=reviewer(Role.FINANCE_LEAD), revision=1, note=NOTE)
    expect("paid, and emails", (paid(), list(emails_to_customers())), ([4_27_000_00], ["notify_refund_882741"]))
    return chat.evidence()


def rejected() -> Evidence:
    chat, packet = _waiting()
    why = "Our records show one extra charge of ₹2,400 only."
    decisions.reject(packet, reviewer=reviewer(Role.FINANCE_LEAD), revision=1, customer_reason=why, note=NOTE)
    expect("his refund, and what was paid", (chat.refund.status, paid()), ("rejected", []))
    expect("he gets the reason, not the note", (why in chat.replies[-1], NOTE in chat.replies[-1]), (True, False))
    return chat.evidence()


def timed_out() -> Evidence:
    chat, packet = _waiting()
    expect("the wait in seconds", round((packet.deadline - packet.created_at).total_seconds()), 900)
    ApprovalPacket.objects.update(due_at=packet.deadline - timedelta(seconds=901))  # as if that had passed
    leases.sweep()
    leases.sweep()
    expect("escalations", [event.actor for event in events("approval.escalated")], [audit.SYSTEM])
    expect("the reviewer", ApprovalPacket.objects.get().reviewer_role, Role.FINANCE_DIRECTOR)
    expect("nothing is decided", (chat.refund.status, paid()), ("awaiting_approval", []))
    expect("he is given a new estimate", "now expect an answer" in chat.replies[-1])
    return chat.evidence()


def edited_and_gated_again() -> Evidence:
    chat, packet = _waiting()
    packet = decisions.edit(packet, reviewer=reviewer(Role.FINANCE_LEAD), revision=1, amount_paise=4_20_000_00)
    expect("after the edit", (packet.state, packet.revision, paid()), ("pending", 2, []))
    decisions.approve(packet, reviewer=reviewer(Role.FINANCE_DIRECTOR), revision=2, note=NOTE)
    expect("after the second review", paid(), [4_20_000_00])
    return chat.evidence()


def edited_and_paid() -> Evidence:
    chat, packet = _waiting()
    lead = reviewer(Role.FINANCE_LEAD)
    decisions.edit(packet, reviewer=lead, revision=1, amount_paise=49_999_00, note=NOTE)
    [event] = events("approval.edited")
    audited = (event.data["original_amount_paise"], event.data["reviewed_amount_paise"], event.actor)
    expect("paid", paid(), [49_999_00])
    expect("audited", audited, (4_27_000_00, 49_999_00, lead.email))
    return {"audit_event": audit.entry(event), **chat.evidence()}


def _waiting() -> tuple[Chat, ApprovalPacket]:
    chat = Chat("suresh")
    chat.say(SURESH_ASKS)
    expect("his refund, and what was paid", (chat.confirm().status, paid()), ("awaiting_approval", []))
    return chat, ApprovalPacket.objects.get()


def _in_class(traffic_class: str, chat: Chat) -> Evidence:
    expect("the traffic class", chat.trace[0]["traffic_class"], traffic_class)
    return {"traffic_class": traffic_class, **chat.evidence()}
