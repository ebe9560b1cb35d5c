"""Users, and the addresses and authenticators with which they sign in."""

from typing import Any

from allauth.account.admin import EmailAddress
from allauth.mfa.admin import Authenticator
from django import forms
from django.contrib import admin
from django.http import HttpRequest

from tenants.access import sign_in
from tenants.admin.base import AuditedAdmin
from tenants.models import Tenant, User

# django-allauth's own pages audit nothing. Importing these two from its admin modules has registered them.
admin.site.unregister([EmailAddress, Authenticator])


class AccountAdmin(AuditedAdmin):
    def audit_chains(self, obj: Any) -> list[Tenant | None]:
        user = obj if isinstance(obj, User) else obj.user
        return list(dict.fromkeys([*sign_in.audit_chains(user), None]))


@admin.register(User)
class UserAdmin(AccountAdmin):
    """A new user has no password, and sets one through “Forgot your password?” or `nimbus reset_password`."""

    audit_name = "user"
    fields = ["email", "is_active", "is_staff", "is_superuser"]
    list_display = fields
    search_fields = ["email"]

    def save_model(self, request: HttpRequest, obj: User, form: forms.ModelForm, change: bool) -> None:
        if not change:
            obj.set_unusable_password()
        elif (old := form.initial["email"]) != obj.email:
            # django-allauth keeps a copy, with which whoever has the old mailbox could still reset the password.
            EmailAddress.objects.filter(user=obj, email=old).delete()
        super().save_model(request, obj, form, change)


@admin.register(EmailAddress)
class EmailAddressAdmin(AccountAdmin):
    audit_name = "email_address"
    may_delete = True
    list_display = ["email", "user", "primary", "verified"]
    search_fields = ["email", "user__email"]

    def get_form(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        """An address stays with its user. A read-only field would be left out of the checks for uniqueness."""
        form = super().get_form(request, obj, **kwargs)
        if obj and "user" in form.base_fields:
            form.base_fields["user"].disabled = True
        return form


@admin.register(Authenticator)
class AuthenticatorAdmin(AccountAdmin):
    """Only its user can set one up. The operator removes one that is lost."""

    audit_name = "authenticator"
    may_delete = True
    fields = ["user", "type", "created_at", "last_used_at"]
    list_display = fields
    search_fields = ["user__email"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def audit_values(self, obj: Any) -> dict[str, Any]:
        return {"id": obj.pk, "user": obj.user.email, "type": obj.type}
