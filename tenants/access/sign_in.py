"""Sign-in is django-allauth's. Nimbus closes sign-up, audits who came in, and lets a tenant require TOTP."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.signals import password_changed, password_reset, password_set
from allauth.account.utils import filter_users_by_email
from allauth.mfa import signals as mfa
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from tenants import audit, vault
from tenants.access import account_mail, staff
from tenants.access.staff import Staff
from tenants.errors import Forbidden
from tenants.models import Tenant, User

_GAVE_A_CODE = "totp_user"


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def can_delete_email(self, email_address: Any) -> bool:
        return False

    def format_email_subject(self, subject: str) -> str:
        return f"Nimbus: {subject}"

    def get_reset_password_from_key_url(self, key: str) -> str:
        """Under the configured address, whichever host the request named."""
        uid, _, token = key.partition("-")
        return f"{settings.NIMBUS_BASE_URL}{reverse('account_reset_password_from_key', args=[uid, token])}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Anyone can type any address into a form, so only one that has an account is written to."""
        if users := filter_users_by_email(email, is_active=True):
            account_mail.send(context.get("user", users[0]), self.render_mail(template_prefix, email, context))


class MfaAdapter(DefaultMFAAdapter):
    def encrypt(self, text: str) -> str:
        return vault.seal(text)

    def decrypt(self, encrypted_text: str) -> str:
        return vault.unseal(encrypted_text)

    def can_delete_authenticator(self, authenticator: Authenticator) -> bool:
        return not staff.tenants_of(authenticator.user).filter(requires_totp=True).exists()


class SecondStepNeeded(Forbidden):
    """`page` is the name of the URL at which to take it."""

    def __init__(self, message: str, *, page: str) -> None:
        super().__init__("totp_required", message)
        self.page = page


def check_second_step(request: HttpRequest, member: Staff) -> None:
    """A session that began with a password alone does not count, even once its user has an authenticator."""
    if not member.tenant.requires_totp:
        return
    rule = f"{member.tenant.name} requires two-step sign-in."
    if not with_totp().filter(pk=member.user.pk).exists():
        raise SecondStepNeeded(f"{rule} Set up an authenticator app to go on.", page="mfa_activate_totp")
    if request.session.get(_GAVE_A_CODE) != member.user.pk:
        raise SecondStepNeeded(f"{rule} Enter a code from your authenticator app.", page="mfa_reauthenticate")


def with_totp() -> QuerySet[User]:
    return User.objects.filter(pk__in=Authenticator.objects.filter(type=Authenticator.Type.TOTP).values("user"))


def connect_audit() -> None:
    user_logged_in.connect(_signed_in)
    for signal in (password_changed, password_reset, password_set):
        signal.connect(_password_changed)
    mfa.authenticator_used.connect(_gave_a_code)
    mfa.authenticator_added.connect(_authenticator_added)
    mfa.authenticator_removed.connect(_authenticator_removed)
    mfa.authenticator_reset.connect(_recovery_codes_replaced)


def audit_chains(user: User) -> list[Tenant | None]:
    """An account belongs to no one tenant, so its events go to every chain whose auditors would ask."""
    chains: list[Tenant | None] = [*staff.tenants_of(user).order_by("pk")]  # one order, since each is locked
    if user.is_staff or not chains:
        chains.append(None)
    return chains


@transaction.atomic
def record_account_event(user: User, action: str) -> None:
    for tenant in audit_chains(user):
        audit.record_for(tenant, action, actor=user.email)


def _signed_in(user: User, **_: Any) -> None:
    record_account_event(user, "staff.signed_in")


def _password_changed(user: User, **_: Any) -> None:
    record_account_event(user, "staff.password_changed")


def _gave_a_code(request: HttpRequest, user: User, **_: Any) -> None:
    request.session[_GAVE_A_CODE] = user.pk


def _authenticator_added(request: HttpRequest, user: User, authenticator: Authenticator, **_: Any) -> None:
    if authenticator.type == Authenticator.Type.TOTP:  # which takes a code to set up
        _gave_a_code(request, user)
    record_account_event(user, f"staff.{authenticator.type}_added")


def _authenticator_removed(user: User, authenticator: Authenticator, **_: Any) -> None:
    record_account_event(user, f"staff.{authenticator.type}_removed")


def _recovery_codes_replaced(user: User, **_: Any) -> None:
    record_account_event(user, "staff.recovery_codes_replaced")
