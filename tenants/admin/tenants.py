from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from tenants.admin.base import AuditedAdmin, ReadOnlyAdmin
from tenants.jobs import switches
from tenants.models import AuditEvent, Switch


@admin.register(Switch)
class SwitchAdmin(AuditedAdmin):
    """Adding a row sets a switch, and deleting it clears it."""

    may_delete = True
    list_display = ["kind", "tenant", "reason", "set_by", "set_at"]
    empty_value_display = "Whole platform"

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Switch, form: forms.ModelForm, change: bool) -> None:
        actor = request.user.get_username()
        obj.pk = switches.set_switch(Switch.Kind(obj.kind), tenant=obj.tenant, actor=actor, reason=obj.reason).pk

    def delete_model(self, request: HttpRequest, obj: Switch) -> None:
        switches.clear_switch(Switch.Kind(obj.kind), tenant=obj.tenant, actor=request.user.get_username())


@admin.register(AuditEvent)
class AuditEventAdmin(ReadOnlyAdmin):
    list_display = ["at", "tenant", "seq", "action", "actor", "order_number"]
    list_filter = ["tenant"]
    ordering = ["-pk"]
    show_full_result_count = False
