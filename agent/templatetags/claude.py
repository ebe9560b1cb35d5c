from dataclasses import dataclass

from django import template

from agent import planners
from agent.models import LastModelCall
from agent.planners import last_call
from tenants.vault import VaultError

register = template.Library()


@dataclass(frozen=True)
class KeyStatus:
    is_unreadable: bool = False
    last_call: LastModelCall | None = None


@register.simple_tag
def claude_key_status() -> KeyStatus:
    """What is known of the key that the tenant's next turn would use."""
    try:
        key = planners.api_key()
    except VaultError:
        return KeyStatus(is_unreadable=True)
    return KeyStatus(last_call=last_call.made_with(key) if key else None)
