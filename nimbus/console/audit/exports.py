"""Streamed downloads. Each is itself an audit event."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django import forms
from django.db.models import Exists, F, OuterRef, Prefetch, Subquery
from django.utils import timezone

from approvals import packets
from approvals.models import Decision, Note, Revision
from nimbus.console.audit import views as audit_page
from nimbus.console.audit.events import describe
from nimbus.console.refunds import views as refunds_page
from refunds.models import Consent, Settlement
from tenants import audit, spreadsheets
from tenants.access.staff import Permission
from tenants.audit import exports as audit_exports
from tenants.console import ConsoleRequest, console_view
from tenants.database import BATCH_SIZE, in_batches, release_connection
from tenants.errors import Refused
from tenants.models import AuditEvent
from tenants.spreadsheets import Download, rupees

JSONL = "application/jsonl; charset=utf-8"


def _begin(request: ConsoleRequest, name: str, filters: forms.Form | None = None) -> str:
    """Record the export, and give its file's name. A search may hold a customer's name, so only its field is kept."""
    if filters and not filters.is_valid():
        errors = " ".join(f"{filters[name].label}: {errors[0]}" for name, errors in filters.errors.items())
        raise Refused("invalid", f"These filters can't be read. {errors}")
    audit.record("export.made", actor=request.staff.email, file=name, filtered_by=filters and filters.changed_data)
    return f"{request.staff.tenant.slug}-{timezone.localdate()}-{name}"


@console_view(Permission.READ_AUDIT)
def chain_jsonl(request: ConsoleRequest) -> Download:
    return Download(_begin(request, "audit.jsonl"), audit_exports.lines(), content_type=JSONL)


@console_view(Permission.READ_AUDIT)
def events_csv(request: ConsoleRequest) -> Download:
    filters = audit_page.Filters(request.GET)
    name = _begin(request, "audit.csv", filters)
    header = ["Event", "Time", "Action", "Actor", "Order", "Amount (₹)", "Data", "Hash", "Reason given"]
    return spreadsheets.download(name, header, _event_rows(in_batches(filters.events(), "seq")))


def _event_rows(events: Iterator[AuditEvent]) -> Iterator[list[Any]]:
    while batch := describe(islice(events, BATCH_SIZE)):
        release_connection()
        for text in batch:
            event = text.event
            amount, data = rupees(event.data.get("amount_paise")), json.dumps(event.data, ensure_ascii=False)
            yield [
                *(event.seq, event.at, event.action, event.actor, event.order_number),
                *(amount, data, event.hash, text.reason),
            ]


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
        "First approval by",
        "Why it was raised",
        "Why it was closed unpaid",
    ]
    firsts = Decision.objects.filter(
        revision__packet__refund=OuterRef("pk"),
        revision__number=F("revision__packet__revision"),
        kind=Decision.Kind.FIRST_APPROVAL,
    )
    closings = Settlement.objects.filter(kind=Settlement.Kind.CANCELLATION, state=Settlement.State.APPROVED)
    refunds = filters.refunds().annotate(first_approver=Subquery(firsts.order_by("-pk").values("reviewer__email")[:1]))
    refunds = refunds.prefetch_related(Prefetch("settlements", closings))
    rows = (
        [
            *(refund.pk, refund.created_at, refund.order.number, refund.customer.name, refund.customer.email),
            *(rupees(refund.amount_paise), refund.reason, refund.status, refund.raised_by, refund.released_by),
            "yes" if refund.is_rehearsal else "",
            refund.first_approver or "",
            refund.rationale if refund.consent in (Consent.STAFF, Consent.EXCEPTION) else "",
            "\n".join(closing.note for closing in refund.settlements.all()),
        ]
        for refund in in_batches(refunds, "-created_at", "pk")
    )
    return spreadsheets.download(name, header, rows)


@console_view(Permission.READ_AUDIT)
def packets_csv(request: ConsoleRequest) -> Download:
    header = ["Packet", "Revision", "Frozen", "Order", "Amount (₹)", "Evidence (₹)", "Why it was gated", "Warnings"]
    header += ["Decision", "Reviewer", "Decided", "Decided amount (₹)", "Internal note", "Reason given to the customer"]
    header += ["Released the money", "Notes on the packet", "Claim", "The rule gives (₹)", "Past the rule"]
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
        decided: list[list[object]] = [
            [
                made.kind,
                made.reviewer.email,
                made.created_at,
                rupees(made.amount_paise),
                made.note,
                made.customer_reason,
                "yes" if _released_the_money(revision, made) else "",
            ]
            for made in revision.decisions.all()
        ]
        notes = "\n".join(f"{note.author.email}: {note.text}" for note in _notes(revision))
        amounts = [made.amount_paise for made in revision.decisions.all()] or [revision.amount_paise]
        undecided: list[object] = [""] * 7
        for decision, paise in zip(decided or [undecided], amounts, strict=True):
            is_past = "yes" if contents.is_past_the_rule(paise) else ""
            yield [*shown, *decision, notes, contents.facts.claim_name, rupees(contents.due_paise), is_past]


def _released_the_money(revision: Any, made: Decision) -> bool:
    """The last decision of a packet that was released, be it an approval or an edit."""
    is_last = not revision.was_decided_later and made == list(revision.decisions.all())[-1]
    return is_last and bool(revision.released_by)


def _notes(revision: Revision) -> list[Note]:
    """They belong to the whole packet, so they go with its latest revision."""
    return list(revision.packet.notes.all()) if revision.number == revision.packet.revision else []


@console_view(Permission.READ_AUDIT)
def packets_jsonl(request: ConsoleRequest) -> Download:
    lines = (f"{json.dumps(_frozen(revision))}\n" for revision in _revisions())
    return Download(_begin(request, "packets.jsonl"), lines, content_type=JSONL)


def _frozen(revision: Revision) -> dict[str, Any]:
    contents = packets.contents_of(revision)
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
                "released_the_money": _released_the_money(revision, made),
                "past_the_rule": contents.is_past_the_rule(made.amount_paise),
            }
            for made in revision.decisions.all()
        ],
        "notes": [
            {"author": note.author.email, "at": note.created_at.isoformat(), "text": note.text}
            for note in _notes(revision)
        ],
    }


def _revisions() -> Iterator[Revision]:
    decisions = Prefetch("decisions", Decision.objects.select_related("reviewer"))
    notes = Prefetch("packet__notes", Note.objects.select_related("author"))
    later = Decision.objects.filter(revision__packet=OuterRef("packet"), revision__number__gt=OuterRef("number"))
    revisions = Revision.objects.annotate(was_decided_later=Exists(later), released_by=F("packet__refund__released_by"))
    return in_batches(revisions.select_related("packet").prefetch_related(decisions, notes), "pk")
