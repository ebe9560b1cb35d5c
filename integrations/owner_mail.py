from django.conf import settings
from django.template.loader import render_to_string

from tenants.access import staff
from tenants.jobs import idempotency, outbox
from tenants.models import Role


def tell_owners(subject: str, explanation: str, *, path: str, occasion: str) -> None:
    """Once for each occasion."""
    context = {"subject": subject, "explanation": explanation, "url": settings.NIMBUS_BASE_URL + path}
    body = render_to_string("integrations/emails/owner.txt", context)
    for user in staff.holding(Role.OWNER):
        key = idempotency.key("alert_owner", str(user.pk), occasion)
        outbox.queue(key=key, to=user.email, subject=subject, body=body)
