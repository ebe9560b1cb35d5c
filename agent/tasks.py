from agent import turns
from tenants.leases import leased_task


@leased_task
def answer_turn(turn_id: int) -> None:
    turns.answer(turn_id)
