"""Mail about a person's account, such as a link that resets its password."""

import logging
import secrets

from django.conf import settings
from django.core.mail import EmailMessage

from tenants import database
from tenants.access import staff
from tenants.jobs import outbox
from tenants.models import User
from tenants.scope import tenant_scope

logger = logging.getLogger(__name__)


def send(user: User, message: EmailMessage) -> None:
    """A failure is never raised, since the page that followed would tell a stranger that the account exists."""
    if not settings.NIMBUS_SENDS_MAIL:
        return
    if tenant := staff.tenants_of(user).order_by("pk").first():
        with tenant_scope(tenant):
            outbox.queue(
                key=f"account_{secrets.token_hex(12)}",
                to=message.to[0],
                subject=str(message.subject),
                body=outbox.HIDDEN,  # colleagues can read the outbox
                secret=str(message.body),
            )
        return
    # Only a tenant has an outbox, so someone who is on no team gets one try.
    database.release_connection()
    try:
        message.send()
    except (OSError, ValueError) as error:
        logger.warning("An email to user %s was not delivered: %s.", user.pk, type(error).__name__)
