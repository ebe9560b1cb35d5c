"""Emails that call staff to an exception, or to stop an order.

They hold no case's summary: a gateway's words may name the customer, and mail to staff is not erased with them.
"""

from collections.abc import Sequence

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from refunds.models import Batch, Refund, Wait
from tenants import rupees
from tenants.access import staff
from tenants.jobs import idempotency, outbox
from tenants.models import FINANCE_ROLES, Role, User, WorkItem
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


def email_staff_about(case: WorkItem) -> None:
    path = f"{reverse('approvals:waits', args=[current_tenant().slug])}?show=cases"
    subject = f"{case.get_kind_display()}: order {case.order_number}"
    _email_support(subject, "refunds/emails/finance.txt", path, about=case.pk, order_number=case.order_number)


def ask_to_stop(wait: Wait, *, is_reminder: bool) -> None:
    path, number = reverse("approvals:wait", args=[current_tenant().slug, wait.pk]), wait.order.number
    subject = f"{'Still waiting' if is_reminder else 'Cancellation'}: stop order {number} before it is dispatched"
    about = f"{wait.pk}_reminder" if is_reminder else wait.pk
    more = {"is_in_store": bool(wait.order.store_id) and not is_reminder}
    _email_support(subject, "refunds/emails/stop_order.txt", path, about=about, order_number=number, **more)


def ask_for_a_batch() -> None:
    """Once a day at most."""
    tenant, subject = current_tenant(), "Cash refunds are ready for the bank"
    url = settings.NIMBUS_BASE_URL + reverse("refunds:batches", args=[tenant.slug])
    body = render_to_string("refunds/emails/finance.txt", {"subject": subject, "url": url})
    for user in staff.holding(*FINANCE_ROLES) or staff.holding(Role.OWNER):
        key = idempotency.key("cash_is_ready", str(user.pk), f"{tenant.local_date(timezone.now()):%Y%m%d}")
        outbox.queue(key=key, to=user.email, subject=subject, body=body)


def ask_to_approve(batch: Batch, approvers: Sequence[User]) -> None:
    url = settings.NIMBUS_BASE_URL + reverse("refunds:batch", args=[current_tenant().slug, batch.pk])
    subject = f"The bank's result for batch {batch.pk} needs your approval"
    body = render_to_string("refunds/emails/finance.txt", {"subject": subject, "url": url})
    for user in approvers or staff.holding(Role.OWNER):
        key = idempotency.key("batch_waits", str(user.pk), batch.pk)
        outbox.queue(key=key, to=user.email, subject=subject, body=body)


def _email_support(subject: str, template: str, path: str, *, about: str, order_number: str, **more: bool) -> None:
    body = render_to_string(template, {"subject": subject, "url": settings.NIMBUS_BASE_URL + path, **more})
    for user in staff.holding(Role.SUPPORT, Role.OWNER):
        key = idempotency.key("alert_support", str(user.pk), about)
        outbox.queue(key=key, to=user.email, subject=subject, body=body, order_number=order_number)
