"""The dialogue state: the slots of a refund request, filled across messages, and the question that is open."""

from django.utils import translation
from pydantic import BaseModel

from agent.dialogue import phrases, quick_replies, transcripts
from agent.dialogue.items import Picks
from agent.dialogue.replies import Offer, Reply, Slot, TemplateReply
from agent.models import Message, Session
from agent.reading import Reading
from refunds.claims.kinds import CLAIMS, MEANT_BY, Claim
from refunds.models import Reason, Refund, Status
from tenants import rupees


class OrderRequest(BaseModel):
    """What is wanted on one order."""

    order_id: str | None = None
    amount_paise: int | None = None
    amount_is_unclear: bool = False
    wants_everything: bool = False
    reason: Reason | None = None
    reason_is_sure: bool = False
    claim: str | None = None  # only when it was tapped, or said in so many words
    picks: Picks = Picks()

    def as_claim(self) -> Claim:
        name = self.claim or MEANT_BY[self.reason or Reason.COURTESY]
        return Claim(name, self.picks.units if self.picks.is_done else {})

    def take_amount(self, said: Reading) -> None:
        if said.names_amount:
            is_payable = said.amount_paise is None or said.amount_paise >= Refund.SMALLEST_PAISE
            self.amount_paise = said.amount_paise if is_payable else None
            self.wants_everything = said.wants_everything and said.amount_paise is None
            self.amount_is_unclear = said.amount_is_unclear or not is_payable

    def take_reason(self, said: Reading) -> None:
        if said.claim:
            if self.claim not in (None, said.claim):  # the items were picked for the other
                self.picks = Picks()
            self.claim, self.reason, self.reason_is_sure = said.claim, CLAIMS[said.claim].reason, True
        elif said.reason and (said.reason_is_sure or not self.reason_is_sure):
            if said.reason != self.reason:
                self.claim, self.picks = None, Picks()
            self.reason, self.reason_is_sure = Reason(said.reason), said.reason_is_sure


class DialogueState(OrderRequest):
    is_for_refund: bool = False
    queue: list[OrderRequest] = []  # orders that were named with this one, and wait their turn

    refund_id: str | None = None  # what came of it
    last_refund_id: str | None = None  # what came of the one before
    expecting: Slot | None = None  # what we last asked for
    offer: Offer | None = None  # or what a plain yes would agree to
    listed_order_ids: list[str] = []  # as we last listed them, for "the second one"
    misses: int = 0  # messages running that got us no further

    @property
    def goal(self) -> str:
        if not self.is_for_refund:
            return "answer the customer"
        amount = rupees.display(self.amount_paise) if self.amount_paise else "all" if self.wants_everything else None
        parts = {"order": self.order_id, "amount": amount, "reason": self.reason, "claim": self.claim}
        return ", ".join(["refund", *(f"{name} {value}" for name, value in parts.items() if value)])

    @property
    def missing(self) -> tuple[Slot, ...]:
        lacks: dict[Slot, bool] = {
            "order": self.order_id is None,
            "reason": self.reason is None,
            "amount": self.amount_is_unclear,
        }
        return tuple(slot for slot, is_missing in lacks.items() if is_missing and self.is_for_refund)

    def turned_to(self, ask: OrderRequest, *, is_for_refund: bool = True) -> "DialogueState":
        """The state once the conversation moves to another order."""
        moved_on = {
            "is_for_refund": is_for_refund,
            "queue": [queued for queued in self.queue if queued.order_id != ask.order_id],
            "refund_id": None,
            "last_refund_id": self.refund_id or self.last_refund_id,
        }
        return self.model_copy(update=dict(ask) | moved_on)

    def closed(self) -> "DialogueState":
        return self.turned_to(OrderRequest(), is_for_refund=False)


def load(session: Session) -> tuple[DialogueState, Refund | None]:
    """The state, and the latest refund. A request can be amended only while its proposal is open."""
    state = DialogueState.model_validate(session.wish)
    refund_id = state.refund_id or state.last_refund_id
    last = Refund.objects.select_related("order").filter(pk=refund_id).first() if refund_id else None
    is_closed = state.refund_id and last and last.status != Status.AWAITING_CUSTOMER
    return state.closed() if is_closed else state, last


def remember(session: Session, state: DialogueState, *, reply: Reply, refund_id: str | None) -> None:
    """Save what a turn leaves for the next message: the question that is open, or the refund that it led to."""
    template = reply if isinstance(reply, TemplateReply) else TemplateReply("")
    if template.closes_request or template.offer == "withdrawal":
        state = state.closed()
    elif template.offer in ("refund", "keeping") or (template.order_id and not state.is_for_refund):
        state = state.turned_to(OrderRequest(order_id=template.order_id), is_for_refund=False)
    keeps_the_list = template.offer != "withdrawal"
    left_open = {
        "expecting": reply.asks_for,
        "offer": template.offer,
        "listed_order_ids": list(reply.listed_order_ids) or (state.listed_order_ids if keeps_the_list else []),
        "misses": state.misses + 1 if reply.is_a_miss else 0,
        "refund_id": refund_id or state.refund_id,
    }
    _save(session, state.model_copy(update=left_open))
    if state.queue and (template.closes_request or refund_id):
        offer_next_order(session)


def offer_next_order(session: Session) -> None:
    """Of several orders named at once, each is taken up when the one before it is done."""
    if not Session.objects.filter(pk=session.pk, wish__has_key="queue").exists():
        return
    with transcripts.writing_to(session), translation.override(session.customer.language):
        session.refresh_from_db(fields=["wish"])
        state, _ = load(session)
        if state.queue and not (state.is_for_refund or state.offer or session.is_with_person()):
            Message.objects.create(
                session=session,
                role=Message.Role.AGENT,
                author="ledger",
                text=phrases.say("next_order", order=state.queue[0].order_id),
                choices=quick_replies.buttons("yes", "no"),
            )
            _save(session, state.model_copy(update={"offer": "next_order"}))


def _save(session: Session, state: DialogueState) -> None:
    session.wish = state.model_dump(mode="json", exclude_defaults=True)
    session.save(update_fields=["wish"])
