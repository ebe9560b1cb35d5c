"""All that is kept of an erased customer's address is a keyed hash, by which they are known again."""

from django.conf import settings
from django.utils.crypto import salted_hmac

from tenants.scope import current_tenant


def digest(email: str, key: str | None = None) -> str:
    # Stored hashes depend on this salt.
    return salted_hmac("refunds.orders.erased", f"{current_tenant().pk} {email}", key, algorithm="sha256").hexdigest()


def digests(email: str) -> list[str]:
    """Under old keys too: with the address gone, no stored hash can be made anew."""
    return [digest(email, key) for key in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)]
