from django import template
from django.utils.html import format_html

from refunds.models import Status

register = template.Library()

TONES: dict[str, str] = {
    Status.AWAITING_APPROVAL: "warn",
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
