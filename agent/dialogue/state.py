"""The dialogue state: what is known of the request in hand, what waits its turn, and the question that is open."""

from typing import Any

from django.utils import translation
from pydantic import model_validator

from agent.dialogue import phrases, quick_replies, transcripts
from agent.dialogue.replies import Offer, Reply, Slot
from agent.dialogue.understanding import OrderRequest
from agent.models import Message, Session
from refunds.claims.kinds import MEANT_BY
from refunds.models import Refund, Status, WaitingFor
from tenants import rupees


class DialogueState(OrderRequest):
    is_for_refund: bool = False  # if not, `order_id` and `topic` are only what was last spoken of
    queue: list[OrderRequest] = []  # what was asked for along with this, and waits its turn

    refund_id: str | None = None  # what came of it
    last_refund_id: str | None = None  # what came of the one before
    expecting: Slot | None = None  # what we last asked for
    offer: Offer | None = None  # or what a plain yes would agree to
    offered_refund_id: str | None = None  # which a yes would withdraw
    listed_order_ids: list[str] = []  # as we last listed them, for "the second one"
    claims_as_read: dict[str, str] = {}  # by order, the last that was plainly made. It outlasts its request
    misses: int = 0  # messages running that got us no further
    awaits_person: bool = False  # for as long as the case is open

    @model_validator(mode="before")
    @classmethod
    def _claims_for_reasons(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """Release 0.1.0 stored a reason, where there is now a claim."""

        def upgraded(request: Any) -> Any:
            has_only_a_reason = isinstance(request, dict) and request.get("reason") and not request.get("claim")
            return request | {"claim": MEANT_BY[request["reason"]]} if has_only_a_reason else request

        return dict(upgraded(stored), queue=list(map(upgraded, stored.get("queue", ()))))

    @property
    def request(self) -> OrderRequest:
        return OrderRequest(**{name: getattr(self, name) for name in OrderRequest.model_fields})

    @property
    def goal(self) -> str:
        if not self.is_for_refund:
            return "answer the customer"
        amount = rupees.display(self.amount_paise) if self.amount_paise else "all" if self.wants_everything else None
        parts = {"order": self.order_id, "amount": amount, "claim": self.claim}
        return ", ".join(["refund", *(f"{name} {value}" for name, value in parts.items() if value)])

    def but(self, **changes: Any) -> "DialogueState":
        return self.model_copy(update=changes)

    def turned_to(self, request: OrderRequest, *, is_for_refund: bool = True) -> "DialogueState":
        """The state once the conversation moves to another request."""
        return self.but(
            **dict(request),
            is_for_refund=is_for_refund,
            queue=[queued for queued in self.queue if queued != request],
            refund_id=None,
            last_refund_id=self.refund_id or self.last_refund_id,
        )

    def closed(self) -> "DialogueState":
        return self.turned_to(OrderRequest(), is_for_refund=False)


def load(session: Session, *, card: Refund | None = None) -> tuple[DialogueState, Refund | None]:
    """The state, and the latest refund. A request can be amended only while its card is open."""
    state = DialogueState.model_validate(session.wish)
    refund_id = state.refund_id or state.last_refund_id
    if card and card.pk == refund_id:
        return state, card
    last = Refund.objects.select_related("order").filter(pk=refund_id).first() if refund_id else None
    is_closed = state.refund_id and last and last.status != Status.AWAITING_CUSTOMER
    return state.closed() if is_closed else state, last


def remember(session: Session, state: DialogueState, *, reply: Reply, refund_id: str | None) -> None:
    """Save what a turn leaves for the next message: the question that is open, or the refund that it led to."""
    if reply.closes_request:
        state = state.closed()
    if reply.order_id and not state.is_for_refund:
        state = state.but(order_id=reply.order_id)
    state = state.but(
        expecting=reply.asks_for,
        offer=reply.offer,
        offered_refund_id=reply.refund_id,
        listed_order_ids=list(reply.listed_order_ids) or ([] if reply.offer else state.listed_order_ids),
        misses=state.misses + 1 if reply.is_a_miss else 0,
        refund_id=refund_id or state.refund_id,
    )
    _save(session, state, "scratchpad")
    if state.queue and not (reply.asks_for or reply.offer):
        offer_next_order(session)


def offer_next_order(session: Session) -> None:
    """Of several things asked for at once, each is taken up when the one before it is done."""
    if not Session.objects.filter(pk=session.pk, wish__has_key="queue").exists():
        return
    with transcripts.writing_to(session) as chat, translation.override(session.customer.language):
        session.refresh_from_db(fields=["wish"])
        state, last = load(session)
        is_asked_for_a_photo = last and last.waiting_for == WaitingFor.PHOTO
        if state.queue and not (is_asked_for_a_photo or state.is_for_refund or state.offer or chat.is_with_person):
            order_id = state.queue[0].order_id
            Message.objects.create(
                session=session,
                role=Message.Role.AGENT,
                author="ledger",
                text=phrases.say(
                    "more_on_order" if last and last.order.number == order_id else "next_order", order=order_id
                ),
                choices=quick_replies.buttons("yes", "no"),
            )
            _save(session, state.but(offer="next_order"))


def _save(session: Session, state: DialogueState, *also: str) -> None:
    session.wish = state.model_dump(mode="json", exclude_defaults=True)
    session.save(update_fields=["wish", *also])
