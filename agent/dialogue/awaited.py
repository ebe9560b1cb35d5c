"""Which of a customer's refunds wait for something that a conversation can give."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from agent.dialogue import transcripts
from agent.models import RefundOrigin, Session
from refunds.finance import payout_details
from refunds.models import UNFINISHED, Leg, Payment, Photo, Refund

PHOTOS_KEPT_FOR_A_CLAIM = timedelta(days=1)


def unfinished(session: Session) -> QuerySet[Refund]:
    """From any of the customer's conversations, oldest first."""
    found = session.customer.refunds.filter(status__in=UNFINISHED)
    return found.select_related("order").order_by("confirmed_at")


def adopt(session: Session) -> bool:
    """A refund that the shop or its staff raised has no conversation, and needs one once it waits. Says if any did."""
    for refund in (orphans := unfinished(session).filter(origin=None).exclude(waiting_for="")):
        with transaction.atomic():
            RefundOrigin.objects.get_or_create(refund=refund, defaults={"session": session})
            transcripts.append_pending_notices(session)
            Session.objects.filter(pk=session.pk).update(ending="")
    return bool(orphans)


def taking_payout_details(session: Session) -> list[Refund]:
    cash = Leg.objects.filter(refund__customer=session.customer_id, payment__method=Payment.Method.COD)
    if not (in_cash := list(cash.values_list("refund_id", flat=True))):
        return []
    return [refund for refund in unfinished(session).filter(pk__in=in_cash) if payout_details.can_be_given(refund)]


def loose_photos(session: Session) -> QuerySet[Photo]:
    """People send a photo first and explain afterwards. These go with the next refund that they confirm."""
    since = timezone.now() - PHOTOS_KEPT_FOR_A_CLAIM
    return Photo.objects.filter(conversation_id=session.pk, refund=None, created_at__gt=since)
