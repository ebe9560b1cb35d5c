from agent import retention, turns
from tenants.leases import leased_task


@leased_task
def answer_turn(turn_id: int) -> None:
    turns.answer(turn_id)


@leased_task
def purge_old_chats(retention_id: int) -> None:
    retention.apply(retention_id)
