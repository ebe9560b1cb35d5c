"""What a shop's own systems may hear of. The layer that tells them is above this one, so it listens for a signal."""

from django.db import models
from django.dispatch import Signal


class Event(models.TextChoices):
    """Each value is a webhook's `type`, so none is ever renamed."""

    REFUND_AWAITING_APPROVAL = "refund.awaiting_approval", "A refund waits for a reviewer"
    REFUND_ESCALATED = "refund.escalated", "A review has waited too long"
    REFUND_WAITING = "refund.waiting", "A refund waits for what `waiting_for` names"
    REFUND_QUEUED = "refund.queued", "A refund is released, and not yet paid"
    REFUND_PENDING = "refund.pending", "The gateway has accepted a refund"
    REFUND_PROCESSED = "refund.processed", "A refund is paid"
    REFUND_FAILED = "refund.failed", "A refund has failed, perhaps after it was paid"
    REFUND_CLOSED = "refund.closed", "A refund was denied, rejected or withdrawn"
    CANCELLATION_REQUESTED = "order.cancellation_requested", "The customer asks you to stop all or part of an order"
    CANCELLATION_WITHDRAWN = "order.cancellation_withdrawn", "The customer wants the order after all"
    CASE_OPENED = "case.opened", "Something needs a person"
    TEST = "webhook.test", "An owner sent a test"


happened = Signal()


def announce(event: Event, subject: models.Model) -> None:
    """Call this in the transaction of the cause. Listeners only write rows, which commit or roll back with it."""
    happened.send(sender=type(subject), event=event, subject=subject)
