from approvals import escalation
from approvals.models import ApprovalPacket
from approvals.waits import deadlines
from refunds.models import Wait
from tenants.jobs.leases import leased_task


@leased_task(ApprovalPacket)
def escalate_packet(packet_id: str) -> None:
    escalation.escalate_if_overdue(packet_id)


@leased_task(Wait)
def advance_wait(wait_id: str) -> None:
    deadlines.advance(wait_id)
