"""A packet that waits past its deadline goes to the director, once. A timer never decides anything."""

from django.db import transaction
from django.utils import timezone

from approvals import alerts, rota
from approvals.models import ApprovalPacket
from refunds import notices
from refunds.ledger import locks, transitions
from tenants import audit, events
from tenants.events import Event
from tenants.jobs import leases
from tenants.models import Role
from tenants.scope import current_tenant


@transaction.atomic
def escalate_if_overdue(packet_id: str) -> None:
    now = timezone.now()
    packet = ApprovalPacket.objects.get(pk=packet_id)
    refund = locks.refund(packet.refund_id)
    packet.refresh_from_db()
    packet.refund = refund
    if packet.due_at is None or packet.due_at > now:
        return
    leases.reschedule(packet, after=None)
    if packet.state != ApprovalPacket.State.PENDING:
        return

    before = packet.reviewer_role
    packet.reviewer_role, packet.escalated_at = Role.FINANCE_DIRECTOR, now
    packet.save(update_fields=["reviewer_role", "escalated_at"])
    transitions.record(
        "approval.escalated",
        refund,
        actor=audit.SYSTEM,
        packet_id=packet.pk,
        before=before,
        after=packet.reviewer_role,
    )
    expected = rota.answer_expected_in_office_hours(current_tenant(), now)
    notices.notify(refund, "escalated", expected_at=expected.isoformat())
    alerts.call_reviewers(packet, "escalated")
    events.announce(Event.REFUND_ESCALATED, refund)
