"""Tenants and their roles in Django admin. They are here because their rules span packages."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from unfold.widgets import UnfoldAdminEmailInputWidget, UnfoldAdminSelectWidget

from nimbus.onboarding import create_tenant, starters, team
from nimbus.onboarding.forms import AddressField
from refunds.search import embeddings
from tenants.access import invitations, staff, tenant_settings
from tenants.admin.base import AuditedAdmin
from tenants.errors import Refused
from tenants.models import Membership, Role, Tenant
from tenants.scope import tenant_scope


class AddTenantForm(create_tenant.NewTenantForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["owner"].widget = UnfoldAdminEmailInputWidget()
        self.fields["starter"].widget = UnfoldAdminSelectWidget(choices=starters.CHOICES)


class OwnerlessTenantForm(forms.ModelForm):
    owner = AddressField(
        label="Invite an owner again",
        required=False,
        widget=UnfoldAdminEmailInputWidget,
        help_text="This tenant has no active owner. Enter an address to get a new link; earlier links stop working.",
    )


@admin.register(Tenant)
class TenantAdmin(AuditedAdmin):
    audit_name = "tenant"
    list_display = ["name", "slug", "plan", "time_zone"]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST":
            embeddings.embedder()  # any download happens before admin's transaction
        response: HttpResponse = super().add_view(request, *args, **kwargs)
        return response

    def get_form(self, request: HttpRequest, obj: Tenant | None = None, **kwargs: Any) -> Any:
        if obj is None:
            kwargs |= {"form": AddTenantForm, "fields": ["slug", "name", "plan", "time_zone", "owner", "starter"]}
        else:
            with tenant_scope(obj):
                if not staff.holding(Role.OWNER).exists():
                    kwargs |= {"form": OwnerlessTenantForm}
        return super().get_form(request, obj, **kwargs)

    def save_model(self, request: HttpRequest, obj: Tenant, form: forms.ModelForm, change: bool) -> None:
        owner, actor = form.cleaned_data.get("owner", ""), request.user.get_username()
        if not change:
            link = create_tenant.create(obj, owner=owner, actor=actor, starter=form.cleaned_data["starter"])
            _show_link(request, owner, link)
            return
        super().save_model(request, obj, form, change)
        if owner:
            try:
                with tenant_scope(obj):
                    _show_link(request, owner, create_tenant.invite_owner_again(owner, actor=actor))
            except Refused as refusal:
                messages.error(request, f"Nobody was invited. {refusal.message}")


def _show_link(request: HttpRequest, owner: str, link: str) -> None:
    messages.info(
        request, f"{owner} is invited as its owner. This link is shown only now. {invitations.delivery_text()} {link}"
    )


@admin.register(Membership)
class MembershipAdmin(AuditedAdmin):
    """A role is added or removed, never edited, so that every loss of one meets the team's rule."""

    audit_name = "role"
    may_delete = True
    list_display = ["user", "tenant", "role"]
    list_filter = ["tenant", "role"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """Django calls this in the transaction that deletes, and refuses if anything is `protected`."""
        deleted, counts, permissions, protected = super().get_deleted_objects(objs, request)
        [membership] = objs
        with tenant_scope(membership.tenant):
            tenant_settings.lock()
            try:
                team.check_can_lose(membership.user, {Role(membership.role)})
            except Refused as refusal:
                protected = [*protected, refusal.message]
        return deleted, counts, permissions, protected
