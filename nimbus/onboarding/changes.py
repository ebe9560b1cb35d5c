"""The owner's audited changes to the widget's settings and the Claude key."""

from typing import Any

from django import forms
from django.db import transaction

from agent.models import WidgetSettings
from tenants import audit, vault
from tenants.scope import current_tenant


@transaction.atomic
def set_widget(wanted: dict[str, Any], *, actor: str) -> None:
    row, _ = WidgetSettings.objects.select_for_update().get_or_create()
    if (before := forms.model_to_dict(row, list(wanted))) != wanted:
        WidgetSettings.objects.update(**wanted)
        audit.record("widget.changed", actor=actor, before=before, after=wanted)


@transaction.atomic
def set_claude_key(key: str, *, actor: str) -> None:
    before = "set" if vault.has(current_tenant().pk, scope=vault.ANTHROPIC_KEY) else "none"
    vault.put(current_tenant().pk, scope=vault.ANTHROPIC_KEY, secret=key, actor=actor)
    audit.record("claude_key.changed", actor=actor, before=before, after="set" if key else "none")
