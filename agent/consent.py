"""The customer's yes, no and "withdraw it". These move money, so no model has any part in them."""

from django.db.models import QuerySet

from agent import phrases
from agent.endings import Ending, ReachedLedger, Reoffered, Replied
from agent.models import Message, Session, Turn
from agent.planners import Reply
from agent.reading import Act
from agent.wishes import Heard
from approvals import gate
from refunds import notices, proposals
from refunds.models import ACCEPTED, OPEN, Refund, Status
from tenants import leases
from tenants.errors import Conflict, NotFound


def answer_proposal(session: Session, refund_id: str, *, accept: bool) -> Refund:
    """A tap on the card and a typed yes or no both come here."""
    if not _proposed_in(session).filter(pk=refund_id).exists():
        raise NotFound("not_found", "This conversation has no such proposal.")
    return (gate.confirm if accept else proposals.turn_down)(refund_id, actor=session.customer_id)


def settle(turn: Turn, heard: Heard) -> Ending | None:
    """End the turn if its message is such an answer."""
    match heard.reading.act:
        case Act.YES | Act.NO as act:
            return _answer(turn, accept=act == Act.YES)
        case Act.WITHDRAW if heard.reading.sure:
            return _withdraw(turn, heard)
    return None


def _answer(turn: Turn, *, accept: bool) -> Ending | None:
    session = turn.session
    # What the customer had in front of them as they typed, not what has been said since.
    last_seen = session.messages.filter(pk__lt=turn.message_id).exclude(role=Message.Role.CUSTOMER).last()
    if last_seen is None or last_seen.proposal is None:
        waiting = _proposed_in(session).filter(status=Status.AWAITING_CUSTOMER).order_by("created_at").last()
        return Reoffered(waiting) if waiting else None
    refund = last_seen.proposal
    if refund.status == Status.AWAITING_CUSTOMER:
        try:
            with leases.holding(Turn, turn.pk, turn.lease):
                return ReachedLedger(answer_proposal(session, refund.pk, accept=accept).pk)
        except Conflict as refusal:
            return Replied(Reply(refusal.message))
    return Replied(Reply(notices.standing(refund)))


def _withdraw(turn: Turn, heard: Heard) -> Ending:
    refunds = turn.session.customer.refunds.select_related("order").order_by("created_at")
    if heard.named_order_ids or heard.reading.unknown_order_id:
        refunds = refunds.filter(order__number__in=heard.named_order_ids)
    in_progress = list(refunds.filter(status__in=[Status.AWAITING_CUSTOMER, *OPEN]))
    if len(in_progress) > 1:
        orders = ", ".join(refund.order.number for refund in in_progress)
        return Replied(Reply(phrases.say("which_to_withdraw", orders=orders)))
    refund = in_progress[0] if in_progress else refunds.filter(status__in=ACCEPTED).last()
    if refund is None:
        return Replied(Reply(phrases.say("nothing_to_withdraw")))
    try:
        with leases.holding(Turn, turn.pk, turn.lease):
            refund = proposals.withdraw(refund.pk, actor=refund.customer_id)
    except Conflict:
        refund.refresh_from_db()
        return Replied(Reply(phrases.say("too_late", standing=notices.standing(refund))))
    is_from_here = _proposed_in(turn.session).filter(pk=refund.pk).exists()
    return ReachedLedger(refund.pk) if is_from_here else Replied(Reply(notices.standing(refund)))


def _proposed_in(session: Session) -> QuerySet[Refund]:
    return Refund.objects.filter(origin__session=session)
