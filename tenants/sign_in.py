"""Sign-in is django-allauth's. Nimbus closes sign-up and audits who came in."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.signals import password_changed, password_reset, password_set
from allauth.mfa.adapter import DefaultMFAAdapter
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.http import HttpRequest

from tenants import audit, staff
from tenants.models import Tenant, User


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False


class MfaAdapter(DefaultMFAAdapter):
    pass


def connect_audit() -> None:
    user_logged_in.connect(_signed_in)
    for signal in (password_changed, password_reset, password_set):
        signal.connect(_password_changed)


@transaction.atomic
def record_account_event(user: User, action: str) -> None:
    """An account belongs to no one tenant, so its events go to every chain whose auditors would ask."""
    chains: list[Tenant | None] = [*staff.tenants_of(user)]
    if user.is_staff or not chains:
        chains.append(None)
    for tenant in chains:
        audit.record_for(tenant, action, actor=user.email)


def _signed_in(user: User, **_: Any) -> None:
    record_account_event(user, "staff.signed_in")


def _password_changed(user: User, **_: Any) -> None:
    record_account_event(user, "staff.password_changed")
