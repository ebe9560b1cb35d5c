"""What the customer can give a refund that waits: an answer, a photo or payout details."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext

from approvals.waits import resuming
from refunds import notices
from refunds.finance import payout_details
from refunds.finance.payout_details import Destination
from refunds.ledger import locks, transitions, waits
from refunds.models import Photo, Refund, Wait, WaitingFor
from refunds.notices import wait_wording
from tenants.errors import Refused

MOST_PHOTOS = 5


def answer(wait_id: str, text: str) -> None:
    """People write in bursts, so what follows the first message is added to it."""
    with resuming.locked(wait_id) as wait:
        if f"\n{text}\n" not in f"\n{wait.answer}\n":  # a turn may be tried twice
            wait.answer = f"{wait.answer}\n{text}".strip()[: Wait.LONGEST_TEXT * 4]
            wait.save()
        if not wait.ending:
            _met(wait, "answer_received")


def add_photo(refund: Refund, photo: Photo) -> bool:
    """Say whether it ended a wait. It answers a reviewer's question too, which is often for one."""
    with _giving(refund, WaitingFor.PHOTO, WaitingFor.CUSTOMER) as (refund, wait):
        if refund.photos.count() >= MOST_PHOTOS:
            raise too_many_photos()
        photo.refund = refund
        photo.save()
        transitions.record("refund.photo_added", refund, actor=refund.customer_id, photo_id=photo.pk)
        if wait:
            _met(wait, "answer_received" if wait.kind == WaitingFor.CUSTOMER else None)
    return wait is not None


def too_many_photos() -> Refused:
    return Refused("too_many_photos", gettext(wait_wording.TOO_MANY_PHOTOS))


def has_no_photo(refund: Refund) -> None:
    with _giving(refund, WaitingFor.PHOTO) as (refund, wait):
        if wait:
            waits.end(wait, Wait.Ending.UNMET, actor=refund.customer_id)


def give_payout_details(refund: Refund, destination: Destination) -> Refund:
    with _giving(refund, WaitingFor.PAYOUT_DETAILS) as (refund, wait):
        payout_details.store(refund, destination)
        if wait:
            _met(wait, None)
    return refund


@contextmanager
def _giving(stale: Refund, *kinds: WaitingFor) -> Iterator[tuple[Refund, Wait | None]]:
    """The locked refund, and its wait if it is for one of these."""
    with transaction.atomic():
        locks.daily_total()
        refund = locks.refund(stale.pk, stale.customer_id)
        if refund.waiting_for not in kinds:
            yield refund, None
            return
        with resuming.locked(refund.waits.get(ending="").pk) as wait:
            assert wait.refund
            yield wait.refund, wait


def _met(wait: Wait, notice: str | None) -> None:
    waits.end(wait, Wait.Ending.MET, actor=wait.order.customer_id)
    if notice:
        notices.notify_about(wait, notice)
