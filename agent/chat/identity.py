"""A customer is who a signed token says: the merchant's, or ours for a guest who has entered an emailed code.

An address that is merely typed unlocks nothing.
"""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any

import jwt
from django.core.exceptions import ValidationError
from django.core.validators import validate_email, validate_slug
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from agent.models import WidgetSettings
from refunds.models import Customer
from tenants import vault
from tenants.access import tenant_settings
from tenants.errors import Conflict
from tenants.models import Tenant
from tenants.scope import current_tenant, tenant_scope

ALGORITHM = "HS256"
PREVIOUS_SECRET = "widget_previous"
GUEST_LIFE = timedelta(hours=12)


class BadToken(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def sign(email: str) -> str:
    """What a merchant's server does for its signed-in customer."""
    return _token(email, timedelta(hours=1), _secret(vault.WIDGET_SECRET) or "")


def sign_for_guest(email: str) -> str:
    return _token(email, GUEST_LIFE, _guest_key())


def customer_of(token: str) -> Customer:
    try:
        slug = str(jwt.decode(token, options={"verify_signature": False}).get("iss"))
        validate_slug(slug)
        with tenant_scope(Tenant.objects.get(slug=slug)):
            claims = _verified(token)
            validate_email(claims["sub"])
            # Someone with no orders yet may still ask about the policy, or for a person.
            return Customer.objects.select_related("tenant").get_or_create(email=claims["sub"].lower()[:254])[0]
    except jwt.ExpiredSignatureError:
        raise BadToken("token_expired", "This token has expired. Ask the shop for a new one.") from None
    except (jwt.InvalidTokenError, ValidationError, Tenant.DoesNotExist, TypeError, OverflowError):
        raise BadToken(
            "token_invalid",
            "The token must be an HS256 JWT under the widget secret, with iss (the tenant's slug), "
            "sub (the customer's email) and exp.",
        ) from None


@transaction.atomic
def start_rotation(*, actor: str) -> str:
    """Return a new widget secret. The old one works too until `finish_rotation`."""
    tenant = tenant_settings.lock()
    if is_rotating():  # a second click must not retire the secret that the shop still uses
        raise Conflict("already_rotating", "Two secrets are valid already. Retire the old one first.")
    if old := _secret(vault.WIDGET_SECRET):
        vault.put(tenant.pk, scope=PREVIOUS_SECRET, secret=old, actor=actor)
    secret = secrets.token_urlsafe(32)
    vault.put(tenant.pk, scope=vault.WIDGET_SECRET, secret=secret, actor=actor)
    return secret


def finish_rotation(*, actor: str) -> None:
    if is_rotating():
        vault.put(current_tenant().pk, scope=PREVIOUS_SECRET, secret="", actor=actor)


def is_rotating() -> bool:
    return bool(_secret(PREVIOUS_SECRET))


def _verified(token: str) -> dict[str, Any]:
    for key in filter(None, _keys()):
        with suppress(jwt.InvalidSignatureError):
            return jwt.decode(token, key, [ALGORITHM], options={"require": ["exp", "sub"]})
    raise jwt.InvalidSignatureError


def _keys() -> Iterator[str | None]:
    yield _secret(vault.WIDGET_SECRET)
    yield _secret(PREVIOUS_SECRET)
    if WidgetSettings.current().guests_may_sign_in:
        yield _guest_key()


def _token(email: str, life: timedelta, key: str) -> str:
    return jwt.encode({"iss": current_tenant().slug, "sub": email, "exp": timezone.now() + life}, key, ALGORITHM)


def _secret(scope: str) -> str | None:
    return vault.get(current_tenant().pk, scope=scope)


def _guest_key() -> str:
    return salted_hmac("agent.chat.identity.guest", str(current_tenant().pk), algorithm="sha256").hexdigest()
