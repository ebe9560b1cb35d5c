"""Emails that call a reviewer to a packet. Their link opens a page; it never decides anything."""

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse

from approvals import authority
from approvals.models import ApprovalPacket
from tenants.access import staff
from tenants.jobs import idempotency, outbox
from tenants.models import Role
from tenants.rupees import display
from tenants.scope import current_tenant

_SUBJECTS = {
    "opened": "Review needed",
    "edited": "Edited, and needs review again",
    "second": "Second approval needed",
    "answered": "The customer has answered",
    "unanswered": "No answer came",
    "escalated": "Escalated to you",
}


def call_reviewers(packet: ApprovalPacket, event: str, *, occasion: str = "") -> None:
    """Write to whoever is on duty; if they may not approve it, to those who may; and failing them, to the owner."""
    tenant, refund = current_tenant(), packet.refund
    able = authority.approvers(packet.latest)
    on_duty = [person for person in able if packet.reviewer_role in person.roles]
    recipients = [person.user for person in on_duty or able] or staff.holding(Role.OWNER)
    subject = f"{_SUBJECTS[event]}: {display(refund.amount_paise)} on order {refund.order.number}"
    context = {
        "packet": packet,
        "url": settings.NIMBUS_BASE_URL + reverse("approvals:packet", args=[tenant.slug, packet.pk]),
        "zone": tenant.zone,
        "nobody_may_approve": not able,
    }
    body = render_to_string("approvals/emails/review.txt", context)
    for user in recipients:
        key = idempotency.key(f"review_{event}", str(user.pk), packet.pk, occasion or str(packet.revision))
        outbox.queue(key=key, to=user.email, subject=subject, body=body, order_number=refund.order.number)
