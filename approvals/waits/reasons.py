"""Why what came of a refund's waits calls for a person."""

from django.db.models import Exists, OuterRef, QuerySet

from approvals.triggers import Trigger
from refunds.claims.rules import Need
from refunds.eligibility import Verdict
from refunds.models import Photo, Refund, Wait, WaitingFor

_WITHOUT_THE_GOODS = ("needs_return", "needs_cancellation")
_FELL_SHORT = (Wait.Ending.UNMET, Wait.Ending.EXPIRED, Wait.Ending.STOPPED)


def photos_of(refund: Refund) -> QuerySet[Photo]:
    """Each with `is_reused`."""
    earlier = Photo.objects.filter(sha256=OuterRef("sha256"), created_at__lte=OuterRef("created_at"))
    for_another_order = earlier.exclude(refund=None).exclude(refund__order=refund.order_id)
    return refund.photos.defer("jpeg").annotate(is_reused=Exists(for_another_order))


def about_photos(refund: Refund, verdict: Verdict) -> list[Trigger]:
    is_reused = Need.PHOTO in verdict.needs and photos_of(refund).filter(is_reused=True).exists()  # type: ignore[misc]
    return [Trigger(name="photo_reused")] if is_reused else []


def about(wait: Wait) -> list[Trigger]:
    if wait.ending not in _FELL_SHORT or wait.kind == WaitingFor.CUSTOMER:  # a question is the reviewer's own
        return []
    if (wait.kind, wait.ending) == (WaitingFor.PAYOUT_DETAILS, Wait.Ending.STOPPED):
        return []  # it is left to finance, whose transfer takes two people
    assert wait.refund
    is_cut_to_what_came = wait.received and wait.received == wait.refund.claimed_items
    return [Trigger(name="short_return" if is_cut_to_what_came else f"needs_{wait.kind}")]


def about_all(refund: Refund) -> list[Trigger]:
    return [trigger for wait in refund.waits.all() for trigger in about(wait)]


def paying_without_the_goods(refund: Refund) -> str | None:
    """The warning for a refund whose approval would waive a return or a cancellation."""
    return next((str(trigger) for trigger in about_all(refund) if trigger.name in _WITHOUT_THE_GOODS), None)
