from approvals import escalation
from tenants.leases import leased_task


@leased_task
def escalate_packet(packet_id: str) -> None:
    escalation.escalate_if_overdue(packet_id)
