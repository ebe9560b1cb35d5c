"""Payout details that come up in a message. They are taken only by the form, so no turn answers these."""

from django.utils import translation

from agent.dialogue import awaited, masking, phrases
from agent.models import Message, Session
from refunds.ledger import locks, transitions
from refunds.models import Refund, WaitingFor


def refund_meant_by(session: Session, typed: str) -> Refund | None:
    """A bare number is taken for an account only while one is awaited. Otherwise it is likelier a tracking number."""
    is_plain = masking.speaks_of_payout_details(typed)
    if not is_plain and masking.mask_payout_details(typed, expected=True) == typed:  # which spares most a query
        return None
    taking = awaited.taking_payout_details(session)
    if is_plain:
        return taking[-1] if taking else awaited.unfinished(session).filter(batch_lines__is_live=True).last()
    has_a_number = taking and masking.without_payout_details(typed, session.customer) != typed
    return next((each for each in taking if has_a_number and each.waiting_for == WaitingFor.PAYOUT_DETAILS), None)


def reply(session: Session, refund: Refund) -> None:
    """Open the form, or call a person if it is too late for that. The caller holds the conversation's lock."""
    message = Message(session=session, role=Message.Role.AGENT, author="ledger")
    with translation.override(session.customer.language):
        if locks.refund(refund.pk, refund.customer_id).batch_lines.filter(is_live=True).exists():
            summary = "Its customer wrote about their payout details while it was in a batch. Read the chat first."
            transitions.open_order_case(refund.order, subject_id=refund.pk, summary=summary)
            message.text = phrases.say("details_are_locked", order=refund.order.number)
        else:
            message.text, message.asks_for = phrases.say("use_the_form"), Message.AsksFor.PAYOUT_DETAILS
    message.save()
