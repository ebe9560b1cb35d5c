"""Planners propose the next step. Neither is trusted: the loop checks whatever they say."""

from django.conf import settings

from agent.planners.base import Plan, Planner, PlannerUnavailable, Situation
from agent.planners.builtin import BuiltIn
from tenants import vault
from tenants.scope import current_tenant

__all__ = ["BuiltIn", "Plan", "Planner", "PlannerUnavailable", "Situation", "api_key", "for_tenant", "uses_claude"]


def api_key() -> str | None:
    return vault.get(current_tenant().pk, scope=vault.ANTHROPIC_KEY) or settings.NIMBUS_ANTHROPIC_API_KEY or None


def for_tenant() -> Planner:
    if not (key := api_key()):
        return BuiltIn()
    from agent.planners.claude import Claude  # the SDK takes over a second to import, so only those who use it pay

    return Claude(key)


def uses_claude() -> bool:
    """A key that can't be decrypted counts: turns then fail, and don't fall back on the built-in planner."""
    has_own = vault.has(current_tenant().pk, scope=vault.ANTHROPIC_KEY, if_unreadable=True)
    return has_own or bool(settings.NIMBUS_ANTHROPIC_API_KEY)
