"""What a message is read against: the dialogue state, the open card, and the customer's orders and refunds."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils.functional import cached_property

from agent.dialogue import state as dialogue_state
from agent.dialogue.items import Picks
from agent.dialogue.state import DialogueState
from agent.dialogue.understanding import OrderRequest
from agent.models import Message, Session
from refunds.claims.kinds import Claim
from refunds.models import UNFINISHED, Order, Policy, Refund, Status
from refunds.policy import versions as policy_versions
from tenants.errors import NotFound

ORDERS_RECOGNISED = 200


@dataclass(frozen=True)
class Conversation:
    session: Session
    text: str  # all that the customer has sent since our last reply
    state: DialogueState
    card: Refund | None
    last_refund: Refund | None  # this conversation's latest, whatever became of it
    orders: dict[str, Order]  # by number, newest first
    first_message_id: int  # of `text`
    unfinished: list[Refund]  # from any of the customer's conversations, and on orders of any age. Oldest first

    @property
    def order(self) -> Order | None:
        return self.orders.get(self.state.order_id or "")

    @cached_property
    def policy(self) -> Policy | None:
        """For wording, routing and advice. The ledger reads it again under its lock."""
        try:
            return policy_versions.for_customer(self.session.customer)
        except NotFound:
            return None

    @cached_property
    def open_case_id(self) -> str | None:
        return self.session.handoff_cases().filter(closed_at=None).values_list("pk", flat=True).first()


def load(session: Session, text: str, *, first: Message) -> Conversation:
    refunds = _refunds_in_play(session, first)
    card = next((refund for refund in reversed(refunds) if not refund.confirmed_at), None)
    unfinished = [refund for refund in refunds if refund.confirmed_at]
    state, last = dialogue_state.load(session, card=card)
    if (
        card
        and card.pk == state.refund_id
        and (state.order_id, state.claim) != (card.order.number, Claim.of(card).name)
    ):
        state = state.but(**dict(request_behind(card)), is_for_refund=True)  # a model proposed it by itself
    newest = session.customer.orders.order_by("-placed_at")[:ORDERS_RECOGNISED]
    orders = {order.number: order for order in newest}
    orders |= {refund.order.number: refund.order for refund in unfinished if refund.order.number not in orders}
    return Conversation(session, text, state, card, last, orders, first.pk, unfinished)


def _refunds_in_play(session: Session, first: Message) -> list[Refund]:
    """The customer's unfinished ones, and this conversation's cards. Most messages have none, which is cheap to ask."""
    # One that has come down since was open as they typed. An earlier try at this turn may have taken it down.
    was_open = Q(status=Status.AWAITING_CUSTOMER) | Q(status=Status.WITHDRAWN, updated_at__gt=first.created_at)
    is_a_card = was_open & Q(origin__session=session, confirmed_at=None)
    found = session.customer.refunds.filter(is_a_card | Q(status__in=UNFINISHED, is_rehearsal=False))
    return list(found.select_related("order").order_by("created_at")) if found.values_list("pk") else []


def request_behind(refund: Refund) -> OrderRequest:
    claim = Claim.of(refund)
    return OrderRequest(
        order_id=refund.order.number, claim=claim.name, picks=Picks(units=dict(claim.items), is_done=True)
    )
