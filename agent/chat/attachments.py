"""A photo in the chat, and the refund that it belongs to."""

import hashlib

from agent.dialogue import awaited, phrases, transcripts
from agent.dialogue import state as dialogue_state
from agent.models import Message, Session
from agent.turn import turns
from approvals.waits import customers
from refunds.models import Photo, Refund, Status, WaitingFor


def add(session: Session, jpeg: bytes) -> Message:
    """Speaks in the active language. The same picture twice running is a resend, and the same message."""
    photo = Photo(customer=session.customer, conversation_id=session.pk, jpeg=jpeg)
    photo.sha256 = hashlib.sha256(jpeg).hexdigest()
    with transcripts.writing_to(session) as chat:
        chat.check_not_erased()
        last = session.messages.filter(role=Message.Role.CUSTOMER).select_related("photo__refund__order").last()
        refund = _meant(session, last)
        if last and last.photo and (last.photo.sha256, last.photo.refund) == (photo.sha256, refund):
            return last
        ended_a_wait = False
        if refund:
            ended_a_wait = customers.add_photo(refund, photo)
        elif awaited.loose_photos(session).count() < customers.MOST_PHOTOS:
            photo.save()
        else:
            raise customers.too_many_photos()
        message = turns.store(session, phrases.say("photo"), photo=photo)
        if not ended_a_wait and not chat.is_with_person:  # or else the ledger's notice is the reply
            _acknowledge(session, refund)
        dialogue_state.offer_next_order(session)
    return message


def _meant(session: Session, last: Message | None) -> Refund | None:
    """None while a claim is still being made."""
    unfinished = awaited.unfinished(session)
    waiting = unfinished.filter(waiting_for__in=[WaitingFor.PHOTO, WaitingFor.CUSTOMER])
    if last and last.photo and last.photo.refund and not _was_asked_since(last):  # one of several
        return last.photo.refund
    if refund := waiting.filter(origin__session=session).last() or waiting.last():
        return refund
    if _open_proposal(session) or session.wish.get("expecting"):
        return None
    return unfinished.filter(origin__session=session).last()


def _was_asked_since(last: Message) -> bool:
    asks = ("needs_photo", "needs_customer")
    return last.session.messages.filter(pk__gt=last.pk, notice__template__in=asks).exists()


def _open_proposal(session: Session) -> Refund | None:
    return Refund.objects.filter(origin__session=session, status=Status.AWAITING_CUSTOMER).last()


def _acknowledge(session: Session, refund: Refund | None) -> None:
    """Any question that was open stays so, with its buttons."""
    text = phrases.say("photo_added", order=refund.order.number) if refund else phrases.say("photo_kept")
    before = session.messages.filter(role=Message.Role.AGENT).last()
    still_open = {"choices": before.choices, "asks_for": before.asks_for} if before and not refund else {}
    Message.objects.create(session=session, role=Message.Role.AGENT, author="ledger", text=text, **still_open)
