"""Emails that call finance to an exception.

They hold no case's summary: a gateway's words may name the customer, and mail to staff is not erased with them.
"""

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse

from refunds.models import Refund
from tenants import rupees
from tenants.access import staff
from tenants.jobs import idempotency, outbox
from tenants.models import FINANCE_ROLES, Role, WorkItem
from tenants.scope import current_tenant


def email_finance_about(case: WorkItem, refund: Refund | None = None) -> None:
    """Once for each case: to everyone in finance, or failing them to the owners."""
    slug = current_tenant().slug
    if refund:
        about = f"{rupees.display(refund.amount_paise)} on order {case.order_number}"
        path = reverse("refunds:exception", args=[slug, refund.pk])
    else:
        about = f"order {case.order_number}" if case.order_number else f"case {case.pk}"
        path = f"{reverse('refunds:exceptions', args=[slug])}?show=mismatches"
    subject = f"{case.get_kind_display()}: {about}"
    body = render_to_string("refunds/emails/finance.txt", {"subject": subject, "url": settings.NIMBUS_BASE_URL + path})
    for user in staff.holding(*FINANCE_ROLES) or staff.holding(Role.OWNER):
        key = idempotency.key("alert_finance", str(user.pk), case.pk)
        outbox.queue(key=key, to=user.email, subject=subject, body=body, order_number=case.order_number)
