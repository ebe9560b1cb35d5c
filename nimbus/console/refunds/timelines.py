"""One refund's story, from the first message to the payout: the chat, the audit log and the mail, in one order."""

from dataclasses import dataclass
from datetime import datetime

from agent.dialogue import transcripts
from agent.models import Message
from nimbus.console.audit.events import EventText, describe
from nimbus.console.refunds.conversations import session_of
from refunds.claims import goods
from refunds.models import UNFINISHED, Refund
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
    its_keys = [key for key in queued if key in notice_keys or refund.pk in key or (packet_id and packet_id in key)]
    emails = {email.key: email for email in Email.objects.filter(key__in=its_keys)}
    subjects = [refund.pk, session.pk] if session else [refund.pk]
    cases = set(WorkItem.objects.filter(subject_id__in=subjects).values_list("pk", flat=True))

    def is_about_it(event: AuditEvent) -> bool:
        changed_the_order = event.action.startswith(("order.", "payment.")) and event.at >= refund.created_at
        return changed_the_order or event.data.get("refund_id") == refund.pk or event.data.get("case_id") in cases

    mailed = {event.seq: emails.get(event.data["key"]) for event in events if event.action == "email.queued"}
    its_events = [event for event in events if mailed.get(event.seq) or is_about_it(event)] + _switch_events(refund)
    done = [
        Moment(text.event.at, description=text, email=mailed.get(text.event.seq))
        for text in describe(sorted(its_events, key=lambda event: event.seq), item_names=goods.names_of(refund.order))
    ]
    return sorted([*said, *done], key=lambda moment: moment.at)


def _switch_events(refund: Refund) -> list[AuditEvent]:
    """The tenant's switches that were set when it was asked for, and those set or cleared while it was open."""
    events = AuditEvent.objects.filter(action__in=["switch.set", "switch.cleared"]).order_by("seq")
    if refund.status not in UNFINISHED:
        events = events.filter(at__lte=refund.updated_at)
    last_before = {event.data.get("kind"): event for event in events if event.at < refund.created_at}
    in_force = [event for event in last_before.values() if event.action == "switch.set"]
    return in_force + [event for event in events if event.at >= refund.created_at]
