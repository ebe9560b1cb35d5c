from approvals import escalation
from approvals.models import ApprovalPacket
from tenants.jobs.leases import leased_task


@leased_task(ApprovalPacket)
def escalate_packet(packet_id: str) -> None:
    escalation.escalate_if_overdue(packet_id)
