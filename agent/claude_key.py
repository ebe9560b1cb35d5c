"""Whether a tenant's turns go to Claude, for pages that say so and have no use for the key itself."""

from django.conf import settings

from tenants import vault
from tenants.scope import current_tenant


def is_set() -> bool:
    """A key that can't be decrypted counts: turns then fail, and don't fall back on the built-in planner."""
    has_own = vault.has(current_tenant().pk, scope=vault.ANTHROPIC_KEY, if_unreadable=True)
    return has_own or bool(settings.NIMBUS_ANTHROPIC_API_KEY)
