"""What staff are told when a conversation comes to them: what is wanted, on which order, and where that order is."""

from agent.dialogue.answers import tracking
from agent.dialogue.interpretation import Interpretation
from agent.reading import Remark, Topic
from refunds.claims import goods
from refunds.claims.kinds import Claim
from refunds.models import Order, Status

LONGEST_QUOTED = 1000

_WANTS = {
    Topic.EXCHANGE: "The customer wants an exchange or a replacement",
    Topic.CHANGE_ORDER: "The customer wants to change an order or its address",
    Topic.PAID_NO_ORDER: "The customer has paid, and says that no order came of it",
    Topic.POLICY_QUESTION: "No clause of the policy answers the customer's question",
}


def of_request(interpretation: Interpretation) -> str:
    wants = "The customer appeals a decision" if is_an_appeal(interpretation) else _WANTS.get(interpretation.said.topic)
    state = interpretation.state
    item_ids = dict.fromkeys(state.picks.to_count) | state.picks.units
    return _summary(
        wants or "The customer asks for a person", order_in_question(interpretation), item_ids, interpretation
    )


def of_claim(interpretation: Interpretation, order: Order, claim: Claim) -> str:
    return _summary(f"The policy leaves the claim “{claim.name}” to a person", order, dict(claim.items), interpretation)


def of_misses(interpretation: Interpretation) -> str:
    return _summary("The agent kept failing to understand the customer", interpretation.order, {}, interpretation)


def of_addition(interpretation: Interpretation) -> str:
    return f"They added: “{interpretation.conversation.text[:LONGEST_QUOTED]}”"


def is_an_appeal(interpretation: Interpretation) -> bool:
    last, remark = interpretation.conversation.last_refund, interpretation.said.remark
    return remark == Remark.APPEAL or bool(remark == Remark.YES and last and last.status == Status.DENIED)


def order_in_question(interpretation: Interpretation) -> Order | None:
    """An appeal may come in a new conversation, days after the decision."""
    conversation, last = interpretation.conversation, interpretation.conversation.last_refund
    if interpretation.order or interpretation.said.topic in (Topic.PAID_NO_ORDER, Topic.POLICY_QUESTION):
        return interpretation.order
    if is_an_appeal(interpretation):
        declined = conversation.session.customer.refunds.filter(status__in=[Status.DENIED, Status.REJECTED])
        last = declined.select_related("order").order_by("created_at").last() or last
    is_about_goods = interpretation.said.topic != Topic.HUMAN and len(conversation.orders) == 1
    return last.order if last else next(iter(conversation.orders.values())) if is_about_goods else None


def _summary(what: str, order: Order | None, units: dict[str, int | None], interpretation: Interpretation) -> str:
    told = [f"{what} (order {order.number})." if order else f"{what}."]
    if order:
        names = goods.names_of(order)
        if listed := [f"{count} × {names[id]}" if count else names[id] for id, count in units.items() if id in names]:
            told.append(f"Items: {', '.join(listed)[:300]}.")
        if progress := tracking.progress_of(order):
            told.append(f"Parcel: {', '.join(sorted(progress)).replace('_', ' ')}.")
    if interpretation.said.summary:
        told.append(f"Claude's note: {interpretation.said.summary}")
    return " ".join([*told, f"They wrote: “{interpretation.conversation.text[:LONGEST_QUOTED]}”"])
