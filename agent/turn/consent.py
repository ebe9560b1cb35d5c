"""The customer's yes, no and "withdraw it". These move money, so no model has any part in them."""

from django.db.models import QuerySet

from agent.dialogue import awaited, phrases
from agent.dialogue import state as dialogue_state
from agent.dialogue.interpretation import Interpretation
from agent.dialogue.replies import Reply, TemplateReply
from agent.models import Message, Session, Turn
from agent.reading import Act, Cue, Intent
from agent.turn.outcomes import Outcome, ReachedLedger, Reoffered, Replied, order_status_text, reminder_of
from approvals import gate
from refunds import notices
from refunds.ledger import proposals
from refunds.models import ACCEPTED, UNFINISHED, Refund, Status
from tenants.errors import Conflict, NotFound
from tenants.jobs import leases

IN_PROGRESS = (Status.AWAITING_CUSTOMER, *UNFINISHED)


def answer_proposal(session: Session, refund_id: str, *, accept: bool) -> Refund:
    """A tap on the card."""
    refund = _decide(session, refund_id, accept=accept)
    dialogue_state.offer_next_order(session)
    return refund


def handle_message(turn: Turn, interpretation: Interpretation) -> Outcome | None:
    """End the turn if its message is such an answer."""
    said, offer = interpretation.reading, interpretation.before.offer
    is_asked = bool(offer or interpretation.before.expecting)  # so a yes or no is to that question
    agrees = offer == "withdrawal" and (said.act == Act.YES or _picks_from_the_list(interpretation))
    if agrees or (said.act == Act.WITHDRAW and said.sure and not _only_wonders(interpretation)):
        return _withdraw(turn, interpretation)
    if offer == "withdrawal" and said.act == Act.NO and Cue.CANCEL not in said.cues:
        return reminder_of(waiting) if (waiting := _waiting(turn.session)) else None
    if said.act in (Act.YES, Act.NO) and not is_asked:
        return _answer(turn, interpretation)
    if said.act == Act.NO and Cue.CANCEL in said.cues and not interpretation.before.expecting:
        return _withdraw(turn, interpretation)
    if said.act == Act.THANKS and (waiting := _waiting(turn.session)):
        return reminder_of(waiting)  # or they would leave, thinking that it is done
    return (
        _handle_second_thoughts(turn, interpretation, interpretation.last_refund)
        if interpretation.last_refund
        else None
    )


def _picks_from_the_list(interpretation: Interpretation) -> bool:
    """Only a bare number or "the first one" answers "which shall I withdraw?". "Keep the first" does not."""
    if (
        len(interpretation.named_order_ids) != 1
        or interpretation.named_order_ids[0] not in interpretation.before.listed_order_ids
    ):
        return False
    [number] = interpretation.named_order_ids
    words = interpretation.text.lower().strip(" .").split()
    if interpretation.reading.list_position:
        return len(set(words) - {"the", "one", "order", "wala", "वाला"}) == 1
    return " ".join(words) in (number.lower(), phrases.say("order", order=number).lower())


def _only_wonders(interpretation: Interpretation) -> bool:
    """With a confirmed refund at stake, "Can I withdraw it later?" gets a question in return."""
    return "?" in interpretation.text and bool(
        interpretation.last_refund and interpretation.last_refund.status in UNFINISHED
    )


def _decide(session: Session, refund_id: str, *, accept: bool) -> Refund:
    """A tap and a typed yes or no both come here."""
    if not _proposed_in(session).filter(pk=refund_id).exists():
        raise NotFound("not_found", "This conversation has no such proposal.")
    if not accept:
        return proposals.decline(refund_id, actor=session.customer_id)
    return gate.confirm(refund_id, actor=session.customer_id, photos=awaited.loose_photos(session))


def _answer(turn: Turn, interpretation: Interpretation) -> Outcome | None:
    session, cancels = turn.session, Cue.CANCEL in interpretation.reading.cues
    # What the customer had in front of them as they typed, not what has been said since.
    last_seen = session.messages.filter(pk__lt=turn.message_id).exclude(role=Message.Role.CUSTOMER).last()
    was_still_thinking = session.turns.filter(pk__lt=turn.pk, finished_at__gt=turn.message.created_at).exists()
    refund = last_seen.proposal if last_seen and not was_still_thinking else None
    if refund and refund.status == Status.AWAITING_CUSTOMER:
        try:
            with leases.holding(Turn, turn.pk, turn.lease):
                return ReachedLedger(_decide(session, refund.pk, accept=interpretation.reading.act == Act.YES).pk)
        except Conflict as refusal:
            return Replied(Reply(refusal.message))
    if refund and turn.attempts > 1 and refund.notices.filter(created_at__gte=turn.message.created_at).exists():
        return ReachedLedger(refund.pk)  # an earlier try got this far, and the ledger has already replied
    if cancels:
        return _withdraw(turn, interpretation)
    if refund:
        return Replied(Reply(order_status_text(refund.order)))  # a newer proposal may have replaced it, and been paid
    return Reoffered(waiting) if (waiting := _waiting(session)) else None


def _handle_second_thoughts(turn: Turn, interpretation: Interpretation, refund: Refund) -> Outcome | None:
    """Second thoughts about a refund in progress. A confirmed one is never withdrawn on a guess."""
    said, state = interpretation.reading, interpretation.state
    if refund.status not in IN_PROGRESS or interpretation.before.expecting:
        return None
    is_request, is_same_order = interpretation.intent == Intent.REFUND_REQUEST, state.order_id == refund.order.number
    wavers = Cue.SECOND_THOUGHTS in said.cues or said.act == Act.WITHDRAW
    is_clear = said.sure or said.names_amount or (is_request and interpretation.named_order_ids)
    if wavers and (not is_clear or (said.act == Act.WITHDRAW and _only_wonders(interpretation))):
        question = phrases.say("shall_i_withdraw", order=refund.order.number)
        return Replied(TemplateReply(question, offer="withdrawal"))
    if not is_request:
        return None

    meant_another = (
        refund.status == Status.AWAITING_CUSTOMER and not is_same_order and said.cues & {Cue.INSTEAD, Cue.DONT}
    )
    if meant_another or (interpretation.before.offer == "new_amount" and said.act == Act.YES):
        return _try_to_withdraw(turn, refund)  # and unless that fails, go on to the new request
    is_new_amount = said.amount_paise and state.amount_paise not in (None, refund.amount_paise, refund.proposed_paise)
    if refund.status == Status.AWAITING_APPROVAL and is_same_order and is_new_amount:
        question = phrases.say("shall_i_replace", status=notices.status_text(refund), amount_paise=state.amount_paise)
        return Replied(TemplateReply(question, offer="new_amount"))
    return None


def _withdraw(turn: Turn, interpretation: Interpretation) -> Outcome:
    refunds = turn.session.customer.refunds.filter(is_rehearsal=False).select_related("order").order_by("created_at")
    if interpretation.named_order_ids or interpretation.reading.unknown_order_id:
        refunds = refunds.filter(order__number__in=interpretation.named_order_ids)
    in_progress = list(refunds.filter(status__in=IN_PROGRESS))
    if (
        interpretation.before.offer == "withdrawal"
        and interpretation.reading.act == Act.YES
        and not interpretation.before.listed_order_ids
    ):
        in_progress = [refund for refund in in_progress if refund == interpretation.last_refund]
    if len({refund.order_id for refund in in_progress}) == 1:  # naming the order would not tell them apart
        in_progress = in_progress[-1:]
    if len(in_progress) > 1:
        orders = tuple(refund.order.number for refund in in_progress)
        question = phrases.say("which_to_withdraw", orders=", ".join(orders))
        return Replied(TemplateReply(question, offer="withdrawal", listed_order_ids=orders))
    refund = in_progress[0] if in_progress else refunds.filter(status__in=ACCEPTED).last()
    if refund is None:
        return Replied(TemplateReply(phrases.say("nothing_to_withdraw"), closes_request=True))
    if too_late := _try_to_withdraw(turn, refund):
        return too_late
    is_from_here = _proposed_in(turn.session).filter(pk=refund.pk).exists()
    return ReachedLedger(refund.pk) if is_from_here else Replied(Reply(notices.status_text(refund)))


def _try_to_withdraw(turn: Turn, refund: Refund) -> Replied | None:
    """Withdraw it, or say why not."""
    try:
        with leases.holding(Turn, turn.pk, turn.lease):
            proposals.withdraw(refund.pk, actor=refund.customer_id)
    except Conflict:
        refund.refresh_from_db()
        return Replied(TemplateReply(phrases.say("too_late", status=notices.status_text(refund)), closes_request=True))
    refund.refresh_from_db()
    return None


def _waiting(session: Session) -> Refund | None:
    return _proposed_in(session).filter(status=Status.AWAITING_CUSTOMER).order_by("created_at").last()


def _proposed_in(session: Session) -> QuerySet[Refund]:
    return Refund.objects.filter(origin__session=session)
