"""One refund's story, from the first message to the payout: the chat, the audit log and the mail, in one order."""

from dataclasses import dataclass
from datetime import datetime

from agent.dialogue import transcripts
from agent.models import Message
from nimbus.console.audit.events import EventText
from nimbus.console.refunds.conversations import session_of
from refunds.models import Refund
from tenants.models import AuditEvent, Email, WorkItem


@dataclass(frozen=True)
class Moment:
    at: datetime
    message: Message | None = None
    description: EventText | None = None
    email: Email | None = None


def of(refund: Refund) -> list[Moment]:
    session = session_of(refund)
    said = [Moment(message.created_at, message=message) for message in transcripts.messages(session)] if session else []
    notice_keys = set(refund.notices.values_list("key", flat=True))
    packet_id = refund.packet.pk if hasattr(refund, "packet") else None
    events = AuditEvent.objects.filter(order_number=refund.order.number).order_by("seq")
    queued = [event.data["key"] for event in events if event.action == "email.queued"]
    its_keys = [key for key in queued if key in notice_keys or (packet_id and packet_id in key)]
    emails = {email.key: email for email in Email.objects.filter(key__in=its_keys)}
    subjects = [refund.pk, session.pk] if session else [refund.pk]
    cases = set(WorkItem.objects.filter(subject_id__in=subjects).values_list("pk", flat=True))

    done = []
    for event in events:
        email = emails.get(event.data.get("key")) if event.action == "email.queued" else None
        changed_the_order = event.action.startswith(("order.", "payment.")) and event.at >= refund.created_at
        if email or changed_the_order or event.data.get("refund_id") == refund.pk or event.data.get("case_id") in cases:
            done.append(Moment(event.at, description=EventText(event), email=email))
    return sorted([*said, *done], key=lambda moment: moment.at)
