"""The two checks on a model's own words. They are shown only if both pass, and only where an owner allows it."""

from dataclasses import dataclass

from agent import output_check
from agent.dialogue.conversation import Conversation
from agent.planners.base import Planner, PlannerUnavailable, SecondOpinion
from agent.planners.meter import Meter
from refunds.claims import goods
from tenants.scope import current_tenant

ORDERS_WHOSE_NAMES_COUNT = 20


@dataclass(frozen=True)
class Verdict:
    objection: str | None
    cost_micros: int = 0


def check(words: str, conversation: Conversation, planner: Planner, meter: Meter) -> Verdict:
    if not current_tenant().shows_own_words:
        return Verdict("this tenant shows templates only")
    if objection := output_check.objection(words, _known(conversation)):
        return Verdict(f"the check in code refused them ({objection})")
    if not isinstance(planner, SecondOpinion):
        return Verdict("there is no model for the second check")
    try:
        answer, cost_micros = planner.ask_if_promising(words, meter)
    except PlannerUnavailable as cause:
        return Verdict(f"the second check failed ({cause})")
    is_a_no = answer.strip().rstrip(".").lower() == "no"
    return Verdict(None if is_a_no else f"the second check answered {answer[:20]!r}", cost_micros)


def _known(conversation: Conversation) -> output_check.Known:
    name = conversation.session.customer.name
    newest = list(conversation.orders.values())[:ORDERS_WHOSE_NAMES_COUNT]
    names = {name, *name.split()[:1], *(item.name for order in newest for item in goods.items_of(order))}
    return output_check.Known(order_ids=frozenset(conversation.orders), names=frozenset(filter(None, names)))
