"""What has happened to a packet, for the people who review it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from approvals import packets
from approvals.models import ApprovalPacket, Decision
from tenants.rupees import display

_WORDING: dict[str, tuple[str, str]] = {
    Decision.Kind.APPROVE: ("Approved {amount}", "good"),
    Decision.Kind.FIRST_APPROVAL: ("First of two approvals, for {amount}", "good"),
    Decision.Kind.EDIT: ("Edited to {amount}", "info"),
    Decision.Kind.REJECT: ("Rejected", "bad"),
}


@dataclass(frozen=True)
class Entry:
    at: datetime
    title: str
    by: str = ""
    tone: str = ""
    revision: int | None = None  # the one that this step made
    changes: list[str] = field(default_factory=list)
    note: str = ""
    customer_reason: str = ""


def of(packet: ApprovalPacket) -> list[Entry]:
    return sorted(_entries(packet), key=lambda entry: entry.at)


def _entries(packet: ApprovalPacket) -> Iterator[Entry]:
    revisions = list(packet.revisions.all())
    yield Entry(packet.created_at, f"Sent for review at {display(revisions[0].amount_paise)}", revision=1)
    for seen in revisions:
        if seen.number > 1 and not revisions[seen.number - 2].was_edited:
            yield Entry(seen.created_at, f"Back for review at {display(seen.amount_paise)}", revision=seen.number)
        for decision in seen.decisions.all():
            title, tone = _WORDING[decision.kind]
            made = revisions[seen.number] if decision.kind == Decision.Kind.EDIT else None
            yield Entry(
                decision.created_at,
                title.format(amount=display(decision.amount_paise)),
                by=decision.reviewer.email,
                tone=tone,
                revision=made.number if made else None,
                changes=packets.contents_of(made).changes_since(packets.contents_of(seen)) if made else [],
                note=decision.note,
                customer_reason=decision.customer_reason,
            )
    if packet.escalated_at:
        yield Entry(packet.escalated_at, "Escalated to the finance director", tone="warn")
    for note in packet.notes.select_related("author"):
        yield Entry(note.created_at, "Note", by=note.author.email, note=note.text)
