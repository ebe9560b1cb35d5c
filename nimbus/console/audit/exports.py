"""Streamed downloads. Each is itself an audit event."""

import json
from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import Prefetch
from django.utils import timezone

from approvals import packets
from approvals.models import Decision, Revision
from nimbus.console.audit import views as audit_page
from nimbus.console.refunds import views as refunds_page
from tenants import audit, spreadsheets
from tenants.access.staff import Permission
from tenants.audit import exports as audit_exports
from tenants.console import ConsoleRequest, console_view
from tenants.database import in_batches
from tenants.errors import Refused
from tenants.models import AuditEvent
from tenants.spreadsheets import Download, rupees

JSONL = "application/jsonl; charset=utf-8"


def _begin(request: ConsoleRequest, name: str, filters: forms.Form | None = None) -> str:
    """Record the export, and give its file's name. A search may hold a customer's name, so only its field is kept."""
    if filters and not filters.is_valid():
        raise Refused("invalid", f"These filters can't be read: {', '.join(filters.errors)}.")
    audit.record("export.made", actor=request.staff.email, file=name, filtered_by=filters and filters.changed_data)
    return f"{request.staff.tenant.slug}-{timezone.localdate()}-{name}"


@console_view(Permission.READ_AUDIT)
def chain_jsonl(request: ConsoleRequest) -> Download:
    return Download(_begin(request, "audit.jsonl"), audit_exports.lines(), content_type=JSONL)


@console_view(Permission.READ_AUDIT)
def events_csv(request: ConsoleRequest) -> Download:
    filters = audit_page.Filters(request.GET)
    name = _begin(request, "audit.csv", filters)
    header = ["Event", "Time", "Action", "Actor", "Order", "Amount (₹)", "Data", "Hash"]
    return spreadsheets.download(name, header, map(_event_row, in_batches(filters.events(), "seq")))


def _event_row(event: AuditEvent) -> list[Any]:
    amount, data = rupees(event.data.get("amount_paise")), json.dumps(event.data, ensure_ascii=False)
    return [event.seq, event.at, event.action, event.actor, event.order_number, amount, data, event.hash]


@console_view(Permission.READ_AUDIT)
def refunds_csv(request: ConsoleRequest) -> Download:
    filters = refunds_page.Filters(request.GET)
    name = _begin(request, "refunds.csv", filters)
    header = [
        "Refund",
        "Asked",
        "Order",
        "Customer",
        "Email",
        "Amount (₹)",
        "Reason",
        "Status",
        "Raised by",
        "Released by",
        "Rehearsal",
    ]
    rows = (
        [
            *(refund.pk, refund.created_at, refund.order.number, refund.customer.name, refund.customer.email),
            *(rupees(refund.amount_paise), refund.reason, refund.status, refund.raised_by, refund.released_by),
            "yes" if refund.is_rehearsal else "",
        ]
        for refund in in_batches(filters.refunds(), "-created_at", "pk")
    )
    return spreadsheets.download(name, header, rows)


@console_view(Permission.READ_AUDIT)
def packets_csv(request: ConsoleRequest) -> Download:
    header = ["Packet", "Revision", "Frozen", "Order", "Amount (₹)", "Evidence (₹)", "Why it was gated", "Warnings"]
    header += ["Decision", "Reviewer", "Decided", "Decided amount (₹)", "Internal note", "Reason given to the customer"]
    return spreadsheets.download(_begin(request, "packets.csv"), header, _packet_rows())


def _packet_rows() -> Iterator[list[Any]]:
    """A row for each decision, and one for a revision that has none."""
    for revision in _revisions():
        contents = packets.contents_of(revision)
        shown = [
            *(revision.packet_id, revision.number, revision.created_at, contents.order_number),
            *(rupees(revision.amount_paise), rupees(contents.facts.evidence_paise)),
            *(" ".join(map(str, contents.triggers)), " ".join(contents.warnings)),
        ]
        decided = [
            [
                made.kind,
                made.reviewer.email,
                made.created_at,
                rupees(made.amount_paise),
                made.note,
                made.customer_reason,
            ]
            for made in revision.decisions.all()
        ]
        for decision in decided or [[""] * 6]:
            yield [*shown, *decision]


@console_view(Permission.READ_AUDIT)
def packets_jsonl(request: ConsoleRequest) -> Download:
    lines = (f"{json.dumps(_frozen(revision))}\n" for revision in _revisions())
    return Download(_begin(request, "packets.jsonl"), lines, content_type=JSONL)


def _frozen(revision: Revision) -> dict[str, Any]:
    return {
        "packet_id": revision.packet_id,
        "revision": revision.number,
        "frozen_at": revision.created_at.isoformat(),
        "contents": revision.contents,
        "sha256": revision.sha256,
        "decisions": [
            {
                "decision": made.kind,
                "reviewer": made.reviewer.email,
                "at": made.created_at.isoformat(),
                "amount_paise": made.amount_paise,
                "note": made.note,
                "customer_reason": made.customer_reason,
            }
            for made in revision.decisions.all()
        ],
    }


def _revisions() -> Iterator[Revision]:
    decisions = Prefetch("decisions", Decision.objects.select_related("reviewer"))
    return in_batches(Revision.objects.prefetch_related(decisions), "pk")
