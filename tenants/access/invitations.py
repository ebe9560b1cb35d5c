"""Invitations to a tenant's team.

The inviter sees the link too, so holding it proves nothing about who one is. It can make an account for an address
that has none; for an address that has one, it only adds roles, and only for someone signed in to that account.
"""

import hashlib
import secrets
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from tenants import audit
from tenants.access import staff, tenant_settings
from tenants.access.rate_limits import Rate
from tenants.errors import Conflict, Forbidden, NotFound
from tenants.jobs import outbox
from tenants.models import Invitation, Membership, Role, User
from tenants.scope import current_tenant

LIFE = timedelta(days=7)
RATE = Rate("invitations", 50, window_s=3600)
DEACTIVATED = "Their account is deactivated, and only the operator can make it active again."

State = Invitation.State


def validate_plain_address(email: str) -> None:
    """A look-alike letter could pass for a colleague on the team page and in the audit log."""
    if not email.isascii():
        raise ValidationError("Write the address with plain English letters, digits and punctuation.")


def waiting() -> QuerySet[Invitation]:
    """Neither accepted nor withdrawn, though some may have expired."""
    return Invitation.objects.filter(state=State.OPEN).order_by("email")


@transaction.atomic
def send(email: str, roles: Collection[str], *, actor: str, inviter: User | None = None) -> str:
    """Email an invitation and return its link, which nobody can look up afterwards."""
    tenant_settings.lock()
    email, tenant, token = email.lower(), current_tenant(), secrets.token_urlsafe(32)
    if membership := Membership.objects.filter(user__email=email).first():
        advice = "Change their roles instead." if membership.user.is_active else DEACTIVATED
        raise Conflict("already_a_member", f"{email} is on the team already. {advice}")
    if waiting().filter(email=email).exists():
        raise Conflict("already_invited", f"{email} is invited already. Give that invitation a new link instead.")
    RATE.spend()
    invitation = Invitation.objects.create(
        email=email, roles=sorted(roles), token_sha256=_hash(token), inviter=inviter, expires_at=timezone.now() + LIFE
    )
    _record("invitation.sent", invitation, actor=actor, before=None)
    link = settings.NIMBUS_BASE_URL + reverse("invitation", args=[tenant.slug, token])
    context = {"invitation": invitation, "tenant": tenant, "hidden_link": outbox.HIDDEN, "days": LIFE.days}
    outbox.queue(
        key=f"invite_{invitation.pk}",
        to=email,
        subject=f"Join {tenant.name} on Nimbus",
        body=render_to_string("onboarding/invitation.txt", context),
        actor=actor,
        secret=link,
    )
    return link


def delivery_text() -> str:
    """For whoever is shown a new link."""
    if settings.NIMBUS_SENDS_MAIL:
        return "It is also being emailed to them."
    return "No mail server is set, so pass it on yourself."


@transaction.atomic
def withdraw(invitations: QuerySet[Invitation], *, actor: str) -> list[Invitation]:
    """Returns those of them that were still open."""
    tenant_settings.lock()
    withdrawn = list(invitations.filter(state=State.OPEN))
    for invitation in withdrawn:
        _close(invitation, State.WITHDRAWN, actor=actor)
    return withdrawn


def find(token: str) -> Invitation:
    invitation = waiting().filter(token_sha256=_hash(token)).first()
    if invitation is None or invitation.has_expired or not _inviter_may_still_invite(invitation):
        raise no_such_link()
    return invitation


def no_such_link() -> NotFound:
    return NotFound("no_invitation", "It has been used, withdrawn or mistyped, or it has expired.")


@transaction.atomic
def accept(token: str, signed_in: User) -> Invitation:
    tenant_settings.lock()
    return _join(find(token), signed_in, is_new_account=False)


@transaction.atomic
def accept_with_new_account(token: str, password: str) -> User:
    tenant_settings.lock()
    invitation = find(token)
    user, is_new = User.objects.get_or_create(email=invitation.email)
    if not is_new:
        raise Conflict("account_exists", f"{invitation.email} has an account already. Sign in to accept.")
    user.set_password(password)
    user.save(update_fields=["password"])
    _join(invitation, user, is_new_account=True)
    return user


def _join(invitation: Invitation, user: User, *, is_new_account: bool) -> Invitation:
    if user.email != invitation.email:
        raise Forbidden("someone_else", f"This invitation is for {invitation.email}.")
    invited_by = invitation.inviter.email if invitation.inviter else "the operator"
    _close(invitation, State.ACCEPTED, actor=user.email, invited_by=invited_by, new_account=is_new_account)
    for role in invitation.roles:
        staff.grant(user, Role(role), actor=user.email)
    return invitation


def _inviter_may_still_invite(invitation: Invitation) -> bool:
    """Or an owner could keep a link, and come back by it under another address after leaving."""
    return invitation.inviter_id is None or staff.holding(Role.OWNER).filter(pk=invitation.inviter_id).exists()


def _close(invitation: Invitation, state: State, *, actor: str, **details: Any) -> None:
    invitation.state = state
    invitation.save(update_fields=["state"])
    _record(f"invitation.{state}", invitation, actor=actor, before=State.OPEN, **details)


def _record(action: str, invitation: Invitation, *, actor: str, **details: Any) -> None:
    audit.record(action, actor=actor, user=invitation.email, roles=invitation.roles, after=invitation.state, **details)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
