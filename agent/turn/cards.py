"""The customer's yes and no to a card. Only a tap or a plain yes confirms one, and any sign of no takes it down."""

from dataclasses import replace

from django.db.models import Exists

from agent.dialogue import awaited, questions
from agent.dialogue import state as dialogue_state
from agent.dialogue.answers import policy_answers, refund_status
from agent.dialogue.interpretation import Interpretation
from agent.dialogue.replies import Reply
from agent.models import Session, Turn
from agent.reading import Remark, Topic
from agent.turn import bursts
from agent.turn.outcomes import Outcome, ReachedLedger, Replied, reminder_of
from approvals import gate
from refunds.claims import goods
from refunds.claims.kinds import Claim
from refunds.ledger import proposals
from refunds.models import Refund, Status
from refunds.notices import wording
from tenants.errors import Conflict, NotFound
from tenants.jobs import leases


def answer_proposal(session: Session, refund_id: str, *, accept: bool) -> Refund:
    """A tap on the card."""
    refund = _decide(session, refund_id, accept=accept)
    dialogue_state.offer_next_order(session)
    return refund


def take_down(turn: Turn, card: Refund) -> None:
    """With no notice, since the turn's own reply follows. One that they have confirmed meanwhile stays."""
    if card.status == Status.AWAITING_CUSTOMER:
        with leases.holding(Turn, turn.pk, turn.lease):
            card.status = proposals.take_down(card.pk, actor=card.customer_id).status


def handle_message(turn: Turn, interpretation: Interpretation) -> Outcome | None:
    """End the turn if the message only answers a card, or only repeats what is on it."""
    said, before, card = interpretation.said, interpretation.conversation.state, interpretation.conversation.card
    if said.remark == Remark.YES and not (before.offer or before.expecting):
        return _confirm(turn, card)
    if card is None:
        return None
    is_about_the_card = said.wants_refund or said.topic in (Topic.OTHER, Topic.WITHDRAW)
    if not interpretation.takes_the_card_down:
        if (
            said.is_a_question
            and not interpretation.changes_the_request
            and said.topic in (Topic.OTHER, card.claim)
            and said.remark != Remark.BOT
        ):
            return _explained(card, interpretation)
        is_elsewhere = said.remark == Remark.BOT or before.expecting or before.offer
        if not is_about_the_card or is_elsewhere or (card.pk != before.refund_id and said.wants_refund):
            return None
        is_understood = said.remark or interpretation.state.queue != before.queue
        is_small_talk = said.remark in (Remark.THANKS, Remark.STALL)
        return reminder_of(
            card, is_a_miss=not is_understood, is_small_talk=is_small_talk
        )  # or they would leave, thinking that it is done

    take_down(turn, card)
    if card.status != Status.WITHDRAWN:
        return Replied(Reply(refund_status.text(card.order), closes_request=True, order_id=card.order.number))
    is_corrected = said.wants_refund and not (said.opposes and _would_be_the_same(card, interpretation))
    if is_corrected or not is_about_the_card or set(said.order_ids) - {card.order.number}:
        return None
    return Replied(Reply(wording.render("withdrawn", {"order": card.order.number}), closes_request=True))


def _explained(card: Refund, interpretation: Interpretation) -> Replied:
    """A question that is about nothing else is about the card, and its rule is the answer.

    The rule comes last, since a client that draws the card leaves out the first paragraph.
    """
    reminder = reminder_of(card, is_a_miss=False)
    rule = policy_answers.answer(card.policy, Claim.of(card).name, question=interpretation.conversation.text, found={})
    return replace(reminder, reply=Reply("\n\n".join(filter(None, [reminder.reply.text, rule]))))


def _would_be_the_same(card: Refund, interpretation: Interpretation) -> bool:
    """A card that was opposed may be corrected, but not put up again."""
    state, shown = interpretation.state, Claim.of(card)
    if interpretation.order != card.order or state.claim != shown.name or interpretation.question:
        return False
    before, everything = (
        interpretation.conversation.state,
        {item.id: item.quantity for item in goods.items_of(card.order)},
    )
    units, *were = (
        claim.items or everything for claim in (questions.claim_to_check(card.order, state), shown, before.as_claim())
    )
    asks_for_all = state.wants_everything and not before.wants_everything
    return units in were and state.amount_paise in (None, card.amount_paise, before.amount_paise) and not asks_for_all


def _decide(session: Session, refund_id: str, *, accept: bool) -> Refund:
    """A tap and a typed yes both come here."""
    photos = awaited.loose_photos(session)
    if not (has_photos := session.origins.filter(refund=refund_id).values_list(Exists(photos), flat=True)):
        raise NotFound("not_found", "This conversation has no such proposal.")
    if not accept:
        return proposals.decline(refund_id, actor=session.customer_id)
    return gate.confirm(
        refund_id, actor=session.customer_id, photos=photos if has_photos[0] else None, customer_id=session.customer_id
    )


def _confirm(turn: Turn, card: Refund | None) -> Outcome | None:
    session, last_seen = turn.session, bursts.last_seen(turn)
    refund = last_seen.proposal if last_seen and not bursts.was_sent_too_soon(turn) else None
    if refund and refund.status == Status.AWAITING_CUSTOMER:
        try:
            with leases.holding(Turn, turn.pk, turn.lease):
                return ReachedLedger(_decide(session, refund.pk, accept=True).pk)
        except Conflict as refusal:
            return Replied(Reply(refusal.message))
    if refund and turn.attempts > 1 and refund.notices.filter(created_at__gte=turn.message.created_at).exists():
        return ReachedLedger(refund.pk)  # an earlier try got this far, and the ledger has already replied
    if refund:
        return Replied(Reply(refund_status.text(refund.order)))  # a newer proposal may have replaced it, and been paid
    return reminder_of(card) if card and card.status == Status.AWAITING_CUSTOMER else None
