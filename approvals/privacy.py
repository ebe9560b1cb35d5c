"""What reviewers wrote about a customer. Packets themselves hold only ids and figures, and stay as they are."""

from django.db.models import F

from approvals.models import Decision, Note
from refunds.models import Customer
from tenants.privacy import Export, redact


def export(customer: Customer) -> Export:
    decisions = Decision.objects.filter(revision__packet__refund__customer=customer)
    notes = Note.objects.filter(packet__refund__customer=customer)
    fields = ["kind", "amount_paise", "note", "customer_reason", "created_at"]
    return {
        "review_decisions": list(decisions.values(*fields, refund_id=F("revision__packet__refund_id"))),
        "review_notes": list(notes.values("text", "created_at", refund_id=F("packet__refund_id"))),
    }


def erase(customer: Customer) -> None:
    redact(Decision.objects.filter(revision__packet__refund__customer=customer), "note", "customer_reason")
    redact(Note.objects.filter(packet__refund__customer=customer), "text")
