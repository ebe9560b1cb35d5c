from django import template
from django.utils.html import format_html

from refunds.models import Refund, Status, WaitingFor

register = template.Library()

TONES: dict[str, str] = {
    Status.AWAITING_APPROVAL: "warn",
    Status.WAITING: "info",
    Status.QUEUED: "info",
    Status.UNKNOWN: "warn",
    Status.FAILED: "bad",
    Status.PENDING: "info",
    Status.PROCESSED: "good",
    Status.REJECTED: "bad",
}


@register.filter
def status_badge(status: str) -> str:
    return format_html('<span class="badge {}">{}</span>', TONES.get(status, ""), Status(status).label)


@register.filter
def refund_badge(refund: Refund) -> str:
    """As `status_badge`, but it also says what the refund waits for."""
    if refund.status != Status.WAITING:
        return status_badge(refund.status)
    what = WaitingFor(refund.waiting_for).label if refund.waiting_for else "its turn"
    return format_html('<span class="badge info">Waiting for {}</span>', what)
