"""What a message is read against: the dialogue state, the open card, and the customer's orders and refunds."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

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

    @property
    def order(self) -> Order | None:
        return self.orders.get(self.state.order_id or "")

    @cached_property
    def unfinished(self) -> list[Refund]:
        """From any of the customer's conversations, and on orders of any age. Oldest first."""
        found = self.session.customer.refunds.filter(status__in=UNFINISHED, is_rehearsal=False)
        return list(found.prefetch_related("order").order_by("created_at"))

    @cached_property
    def policy(self) -> Policy | None:
        """For wording and routing. Whatever judges a refund reads it again."""
        try:
            return policy_versions.for_customer(self.session.customer)
        except NotFound:
            return None

    @cached_property
    def open_case_id(self) -> str | None:
        return self.session.handoff_cases().filter(closed_at=None).values_list("pk", flat=True).first()


def load(session: Session, text: str, *, first: Message) -> Conversation:
    # One that has come down since was open as they typed. An earlier try at this turn may have taken it down.
    was_open = Q(status=Status.AWAITING_CUSTOMER) | Q(status=Status.WITHDRAWN, updated_at__gt=first.created_at)
    cards = Refund.objects.filter(was_open, origin__session=session, confirmed_at=None)
    card_id = cards.order_by("-created_at").values_list("pk", flat=True).first()  # most messages have none
    card = Refund.objects.select_related("order").get(pk=card_id) if card_id else None
    state, last = dialogue_state.load(session, card=card)
    if (
        card
        and card.pk == state.refund_id
        and (state.order_id, state.claim) != (card.order.number, Claim.of(card).name)
    ):
        state = state.but(**dict(request_behind(card)), is_for_refund=True)  # a model proposed it by itself
    newest = session.customer.orders.order_by("-placed_at")[:ORDERS_RECOGNISED]
    orders = {order.number: order for order in newest}
    if len(orders) == ORDERS_RECOGNISED:
        older = session.customer.orders.filter(refunds__status__in=UNFINISHED)
        orders |= {order.number: order for order in older}
    return Conversation(session, text, state, card, last, orders, first.pk)


def request_behind(refund: Refund) -> OrderRequest:
    claim = Claim.of(refund)
    return OrderRequest(
        order_id=refund.order.number, claim=claim.name, picks=Picks(units=dict(claim.items), is_done=True)
    )
