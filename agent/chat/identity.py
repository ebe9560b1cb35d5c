"""A customer is who a signed token says: the merchant's, or ours for a guest who has entered an emailed code.

An address that is merely typed unlocks nothing.
"""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import Any

import jwt
from django.core.exceptions import ValidationError
from django.core.validators import validate_email, validate_slug
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from agent.models import RevokedToken, Session, WidgetSettings
from refunds.ledger import erased_customers
from refunds.models import Customer
from tenants import audit, vault
from tenants.access import tenant_settings
from tenants.errors import Conflict, Refused
from tenants.models import Tenant
from tenants.scope import current_tenant, tenant_scope

ALGORITHM = "HS256"
PREVIOUS_SECRET = "widget_previous"
GUEST_LIFE = timedelta(hours=12)

# By hand, since every request of the widget's starts with these, and Django takes longer to build them than to answer.
_TENANT = """
    SELECT tenant.*, widget.origins, secret.ciphertext
    FROM tenants_tenant tenant
    LEFT JOIN agent_widgetsettings widget ON widget.tenant_id = tenant.id
    LEFT JOIN tenants_credential secret ON secret.tenant_id = tenant.id AND secret.scope = %s
    WHERE tenant.slug = %s
"""
_CUSTOMER = "SELECT * FROM refunds_customer WHERE tenant_id = %s AND email = %s"


class BadToken(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Bearer:
    """Whoever holds a valid token.

    A tab that was open during an erasure goes on polling, with fresh tokens from the shop. So until an erased
    customer writes again, `customer` is their erased record, and their address is stored nowhere.
    """

    customer: Customer
    address: str
    guest_claims: dict[str, Any] | None  # None for a token that the shop signed
    expires_s: int
    origins: str  # those that the tenant's widget settings list

    def conversations(self) -> QuerySet[Session]:
        sessions = self.customer.sessions.all()
        return sessions.filter(purged_at=None) if self.customer.erased_at else sessions

    def begin_writing_in(self, session: Session) -> None:
        """Someone who was erased becomes a new customer, and takes this still empty conversation along."""
        if self.customer.erased_at:
            session.customer, _ = Customer.objects.get_or_create(email=self.address)
            session.save(update_fields=["customer"])


def sign(email: str) -> str:
    """What a merchant's server does for its signed-in customer."""
    return _token(email, timedelta(hours=1), _secret(vault.WIDGET_SECRET) or "")


def sign_for_guest(email: str) -> str:
    return _token(email, GUEST_LIFE, _guest_key(), jti=secrets.token_urlsafe(12))


def claimed_tenant(token: str) -> str:
    """The slug that the token names, before anything is verified. Empty if it can't be read."""
    try:
        return str(jwt.decode(token, options={"verify_signature": False}).get("iss"))
    except (jwt.InvalidTokenError, TypeError, OverflowError, UnicodeError):
        return ""


def bearer_of(token: str) -> Bearer:
    try:
        validate_slug(slug := claimed_tenant(token))
        if not (found := list(Tenant.objects.raw(_TENANT, [vault.WIDGET_SECRET, slug]))):
            raise jwt.InvalidIssuerError
        tenant: Any = found[0]
        with tenant_scope(tenant):
            claims, is_guest = _verified(token, vault.decrypt(tenant.ciphertext, tenant.pk, scope=vault.WIDGET_SECRET))
            validate_email(claims["sub"])
            address = claims["sub"].lower()[:254]
            customer = next(iter(Customer.objects.raw(_CUSTOMER, [tenant.pk, address])), None)
            # Entering a code makes the customer's record, so a guest who has none has been erased since.
            if is_guest and (customer is None or RevokedToken.objects.filter(pk=_digest(claims)).exists()):
                raise BadToken("token_revoked", "This token has been signed out. Ask for a new code.")
            customer = customer or _erased_or_new(address)
            customer.tenant = tenant
            return Bearer(customer, address, claims if is_guest else None, int(claims["exp"]), tenant.origins or "")
    except jwt.ExpiredSignatureError:
        raise BadToken("token_expired", "This token has expired. Ask the shop for a new one.") from None
    except (jwt.InvalidTokenError, ValidationError, TypeError, OverflowError, UnicodeError):
        raise BadToken(
            "token_invalid",
            "The token must be an HS256 JWT under the widget secret, with iss (the tenant's slug), "
            "sub (the customer's email) and exp.",
        ) from None


@transaction.atomic
def sign_out(bearer: Bearer) -> None:
    if (claims := bearer.guest_claims) is None:
        raise Refused("not_a_guest", "Only a guest's token can be revoked. One that the shop signed lasts until exp.")
    RevokedToken.objects.filter(expires_at__lt=timezone.now()).delete()
    expiry = {"expires_at": datetime.fromtimestamp(claims["exp"], UTC)}
    RevokedToken.objects.get_or_create(digest=_digest(claims), defaults=expiry)
    audit.record("customer.signed_out", actor=bearer.customer.pk, customer_id=bearer.customer.pk)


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


def _erased_or_new(address: str) -> Customer:
    """Someone with no orders yet may still ask about the policy, or for a person."""
    digests = erased_customers.digests(address)
    erasures = Customer.objects.filter(erased_at__isnull=False, erased_digest__in=digests).order_by("erased_at")
    return erasures.last() or Customer.objects.get_or_create(email=address)[0]


def _verified(token: str, secret: str | None) -> tuple[dict[str, Any], bool]:
    """The claims, and whether they are a guest's."""
    for key in filter(None, chain([secret], _other_keys())):
        with suppress(jwt.InvalidSignatureError):
            return jwt.decode(token, key, [ALGORITHM], options={"require": ["exp", "sub"]}), key == _guest_key()
    raise jwt.InvalidSignatureError


def _other_keys() -> Iterator[str | None]:
    yield _secret(PREVIOUS_SECRET)
    if WidgetSettings.current().guests_may_sign_in:
        yield _guest_key()


def _token(email: str, life: timedelta, key: str, **more: str) -> str:
    claims = {"iss": current_tenant().slug, "sub": email, "exp": timezone.now() + life, **more}
    return jwt.encode(claims, key, ALGORITHM)


def _digest(claims: dict[str, Any]) -> str:
    """Of the claims rather than the token, whose signature can be spelt in more than one way."""
    return salted_hmac("agent.chat.identity.revoked", repr(sorted(claims.items())), algorithm="sha256").hexdigest()


def _secret(scope: str) -> str | None:
    return vault.get(current_tenant().pk, scope=scope)


def _guest_key() -> str:
    return salted_hmac("agent.chat.identity.guest", str(current_tenant().pk), algorithm="sha256").hexdigest()
