from typing import Any

from django import forms
from django.db import models
from django.forms import model_to_dict
from django.http import HttpRequest
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldAdminTextInputWidget

from tenants import audit
from tenants.console.forms import RupeesField
from tenants.models import Tenant


class ReadOnlyAdmin(ModelAdmin):
    """For the ledger, packets and the audit log, which not even a superuser may change."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class AuditedAdmin(ModelAdmin):
    """Django wraps each admin write in a transaction, so the event commits with the change."""

    audit_name: str
    actions = None  # bulk deletion would go round `delete_model`
    may_delete = False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may_delete and super().has_delete_permission(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """A row's history is in its tenant's chain, so it can't move to another tenant or be renamed."""
        fixed = [name for name in ("tenant", "slug") if obj and hasattr(obj, name)]
        return [*super().get_readonly_fields(request, obj), *fixed]

    def formfield_for_dbfield(self, db_field: models.Field, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name.endswith("_paise"):
            label = str(db_field.verbose_name).capitalize()
            return RupeesField(
                label=label,
                required=not db_field.blank,
                help_text="In rupees, such as 1 lakh.",
                widget=UnfoldAdminTextInputWidget,
                strip=False,  # a stray space is refused, and doesn't lift a limit
            )
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: forms.ModelForm, change: bool) -> None:
        before = self.audit_values(type(obj)._base_manager.get(pk=obj.pk)) if change else None
        super().save_model(request, obj, form, change)
        if (after := self.audit_values(obj)) != before:
            self._record(request, obj, "changed" if change else "added", before=before, after=after)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self._record(request, obj, "removed", before=self.audit_values(obj), after=None)
        super().delete_model(request, obj)

    def audit_chains(self, obj: Any) -> list[Tenant | None]:
        return [obj if isinstance(obj, Tenant) else getattr(obj, "tenant", None)]

    def audit_values(self, obj: Any) -> dict[str, Any]:
        values = model_to_dict(obj, exclude=["password", "last_login", "groups", "user_permissions"])
        return values | ({"user": str(obj.user)} if hasattr(obj, "user") else {})

    def _record(self, request: HttpRequest, obj: Any, verb: str, **values: Any) -> None:
        for tenant in self.audit_chains(obj):
            audit.record_for(tenant, f"{self.audit_name}.{verb}", actor=request.user.get_username(), **values)
