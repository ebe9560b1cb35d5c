"""Email is queued once under a key, and delivered at least once: SMTP can't promise more."""

import logging
from datetime import timedelta
from email.utils import formataddr, parseaddr
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import OuterRef
from django.utils import timezone

from tenants import audit, cases, database, vault
from tenants.jobs import leases, switches
from tenants.models import Email, Switch, WorkItem
from tenants.scope import current_tenant

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=2)
MAX_ATTEMPTS = 10
THREADS = 4  # in each worker, beside its own
HIDDEN = "[hidden]"
# Ends the address of an erased customer. With no dot it is not valid, so nobody can sign in or order under it.
NOWHERE = "@erased"

_IS_HELD = switches.is_set_for(OuterRef("tenant"), Switch.Kind.EMAIL)


@transaction.atomic(savepoint=False)
def queue(
    *,
    key: str,
    to: str,
    subject: str,
    body: str,
    actor: str = audit.SYSTEM,
    customer_id: str = "",
    order_number: str = "",
    secret: str = "",
) -> Email:
    """A `secret` takes the place of `HIDDEN` in the body only as it is sent, so staff can never read it."""
    is_withheld = to.endswith(NOWHERE)
    email = Email(
        key=key,
        to=to,
        subject=_one_line(subject)[:200],
        body=body,
        sealed=vault.seal(secret) if secret else "",
        customer_id=customer_id,
        order_number=order_number,
        status=Email.Status.WITHHELD if is_withheld else Email.Status.QUEUED,
        due_at=None if is_withheld else timezone.now(),
    )
    if not database.insert_if_new(email):
        return Email.objects.get(key=key)
    if not is_withheld:
        audit.record("email.queued", actor=actor, order_number=order_number, key=key, customer_id=customer_id)
        leases.nudge(email)
    return email


def deliver(email_id: str) -> None:
    email = leases.claim(Email, email_id, duration=LEASE, read_as=Email.objects.annotate(is_held=_IS_HELD))
    if email is None:
        return
    if email.customer_id and vars(email)["is_held"]:
        with leases.holding(Email, email.pk, email.lease):
            switches.hold(email)
        return
    _record(email, _send(email) if email.attempts <= MAX_ATTEMPTS else Email.Status.UNDELIVERED)


def _send(email: Email) -> Email.Status:
    if not settings.NIMBUS_SENDS_MAIL:
        return Email.Status.STORED
    message = EmailMessage(
        subject=email.subject,
        body=email.body.replace(HIDDEN, vault.unseal(email.sealed)) if email.sealed else email.body,
        from_email=formataddr((_one_line(current_tenant().name), parseaddr(settings.DEFAULT_FROM_EMAIL)[1])),
        to=[email.to],
        # The same on every attempt, so that a mailbox can drop a repeat.
        headers={"Message-ID": f"<{email.pk}@{urlsplit(settings.NIMBUS_BASE_URL).hostname}>"},
    )
    database.release_connection()
    try:
        message.send()
    except (OSError, ValueError) as error:
        logger.warning("Email %s was not delivered: %s.", email.pk, type(error).__name__)
        return Email.Status.QUEUED if email.attempts < MAX_ATTEMPTS else Email.Status.UNDELIVERED
    return Email.Status.SENT


def _record(email: Email, status: Email.Status) -> None:
    email.status = status
    email.sent_at = timezone.now() if status in (Email.Status.SENT, Email.Status.STORED) else None
    pause = leases.backoff(email.attempts) if status == Email.Status.QUEUED else None
    with transaction.atomic():
        leases.finish(email, after=pause, saving=["status", "sent_at"])
        if status == Email.Status.UNDELIVERED:
            cases.open_case(
                WorkItem.Kind.EMAIL_UNDELIVERED,
                subject_id=email.pk,
                customer_id=email.customer_id,
                order_number=email.order_number,
                summary=f"The mail server did not take “{email.subject}” in {MAX_ATTEMPTS} tries.",
            )


def _one_line(text: str) -> str:
    return " ".join(text.split())
