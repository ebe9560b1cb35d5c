from agent import retention
from agent.inbox import handoffs
from agent.models import Retention, StaffReply, Takeover, Turn
from agent.turn import turns
from tenants.jobs.leases import leased_task


@leased_task(Turn)
def answer_turn(turn_id: int) -> None:
    turns.answer(turn_id)


@leased_task(Retention)
def purge_old_chats(retention_id: int) -> None:
    retention.apply(retention_id)


@leased_task(StaffReply)
def email_if_unread(message_id: int) -> None:
    handoffs.email_if_unread(message_id)


@leased_task(Takeover)
def end_idle_takeover(case_id: str) -> None:
    handoffs.end_idle_takeover(case_id)
