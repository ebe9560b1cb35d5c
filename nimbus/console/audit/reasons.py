"""What a person typed with an event. Words may name a customer, so they live in erasable rows beside the chain."""

from collections.abc import Iterable, Iterator

from approvals.models import Decision, Note
from refunds.models import Refund, Settlement
from refunds.models.ledger import RAISED_BY_HAND
from tenants.models import AuditEvent, SwitchReason

_DECISIONS = {
    "approval.approved": Decision.Kind.APPROVE,
    "approval.first_approved": Decision.Kind.FIRST_APPROVAL,
    "approval.edited": Decision.Kind.EDIT,
    "approval.rejected": Decision.Kind.REJECT,
}


def by_seq(events: Iterable[AuditEvent]) -> dict[int, str]:
    """At most one query for each kind of event, however many there are."""
    events = list(events)
    found = dict(_of_decisions([event for event in events if event.action in _DECISIONS]))
    for action, id_name, rows, column in [
        ("refund.proposed", "refund_id", Refund.objects.filter(RAISED_BY_HAND), "rationale"),
        ("approval.noted", "note_id", Note.objects.all(), "text"),
        ("settlement.recorded", "settlement_id", Settlement.objects.all(), "note"),
        ("switch.set", "reason_id", SwitchReason.objects.all(), "text"),
    ]:
        seqs = {event.data[id_name]: event.seq for event in events if event.action == action and id_name in event.data}
        found |= {seqs[pk]: text for pk, text in rows.filter(pk__in=list(seqs)).values_list("pk", column)}
    return found


def _of_decisions(events: list[AuditEvent]) -> Iterator[tuple[int, str]]:
    seqs = {(e.data.get("packet_id"), e.data.get("revision"), _DECISIONS[e.action], e.actor): e.seq for e in events}
    made = Decision.objects.filter(revision__packet__in={packet_id for packet_id, *_ in seqs})
    names = ["revision__packet", "revision__number", "kind", "reviewer__email"]
    for *name, note, customer_reason in made.values_list(*names, "note", "customer_reason"):
        if seq := seqs.get(tuple(name)):
            yield seq, "\n".join(filter(None, [note, customer_reason and f"Told the customer: {customer_reason}"]))
