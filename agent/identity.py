"""A customer is who the merchant's signed token says. An address that is merely typed unlocks nothing."""

from datetime import timedelta

import jwt
from django.core.exceptions import ValidationError
from django.core.validators import validate_email, validate_slug
from django.utils import timezone

from refunds.models import Customer
from tenants import vault
from tenants.models import Tenant
from tenants.scope import current_tenant, tenant_scope

ALGORITHM = "HS256"


class BadToken(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def sign(email: str, *, life: timedelta = timedelta(hours=1)) -> str:
    """What a merchant's server does for its signed-in customer."""
    tenant = current_tenant()
    claims = {"iss": tenant.slug, "sub": email, "exp": timezone.now() + life}
    return jwt.encode(claims, vault.get(tenant.pk, scope=vault.WIDGET_SECRET) or "", ALGORITHM)


def customer_of(token: str) -> Customer:
    try:
        slug = str(jwt.decode(token, options={"verify_signature": False}).get("iss"))
        validate_slug(slug)
        tenant = Tenant.objects.get(slug=slug)
        with tenant_scope(tenant):
            if not (secret := vault.get(tenant.pk, scope=vault.WIDGET_SECRET)):
                raise jwt.InvalidSignatureError
            claims = jwt.decode(token, secret, [ALGORITHM], options={"require": ["exp", "sub"]})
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
