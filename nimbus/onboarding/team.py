"""What an owner may do to the team. It always keeps an owner and, while real money can move, a reviewer."""

from collections.abc import Collection
from dataclasses import replace

from django.db import transaction
from django.db.models import Q

from refunds import gateways
from tenants import audit
from tenants.access import approval_controls, invitations, release_limits, staff, tenant_settings
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict, NotFound
from tenants.models import FINANCE_ROLES, Invitation, Membership, Role, User
from tenants.scope import current_tenant


@transaction.atomic
def invite(owner: Staff, email: str, roles: Collection[str]) -> str:
    _lock_as(owner)
    return invitations.send(email, roles, actor=owner.email, inviter=owner.user)


@transaction.atomic
def withdraw(owner: Staff, invitation_id: str) -> Invitation:
    _lock_as(owner)
    if withdrawn := invitations.withdraw(Invitation.objects.filter(pk=invitation_id), actor=owner.email):
        return withdrawn[0]
    raise NotFound("not_found", "That invitation has been accepted, withdrawn or given a new link since.")


@transaction.atomic
def invite_again(owner: Staff, invitation_id: str) -> tuple[str, str]:
    """The address and its new link. The old link stops working."""
    old = withdraw(owner, invitation_id)
    return old.email, invite(owner, old.email, old.roles)


def roles_of(user: User) -> set[Role]:
    if held := set(map(Role, Membership.objects.filter(user=user).values_list("role", flat=True))):
        return held
    raise NotFound("not_found", "That person is not on this team.")


def members() -> list[Staff]:
    """The active staff, and then those whose accounts the operator has deactivated."""
    deactivated = User.objects.filter(is_active=False, pk__in=Membership.objects.values("user")).order_by("email")
    return [*staff.everyone(), *(Staff(user, current_tenant(), frozenset(roles_of(user))) for user in deactivated)]


@transaction.atomic
def set_roles(owner: Staff, user: User, roles: Collection[Role]) -> None:
    """With no roles they have left, and their very next request is refused."""
    _lock_as(owner)
    before, after = roles_of(user), set(roles)
    if before == after:
        return
    check_can_lose(user, before - after, keeping=after)
    if user == owner.user:
        _check_own_limit_does_not_rise(owner, after)
    Membership.objects.filter(user=user, role__in=before - after).delete()
    Membership.objects.bulk_create(Membership(user=user, role=role) for role in after - before)
    audit.record(
        "team.roles_changed" if after else "team.member_removed",
        actor=owner.email,
        user=user.email,
        before={"roles": sorted(before)},
        after={"roles": sorted(after)},
    )
    if Role.OWNER not in after:
        theirs = Invitation.objects.filter(Q(inviter=user) | Q(email=user.email))
        invitations.withdraw(theirs, actor=owner.email)


def check_can_lose(user: User, lost: set[Role], *, keeping: Collection[Role] = ()) -> None:
    """The caller holds the team's lock."""

    def is_the_last(roles: frozenset[Role]) -> bool:
        if not user.is_active or not lost & roles or roles.intersection(keeping):
            return False
        holders = Membership.objects.filter(role__in=roles, user__is_active=True)
        return not holders.exclude(user=user, role__in=lost).exists()

    if is_the_last(frozenset({Role.OWNER})):
        raise Conflict("no_owner_left", "That would leave no owner. Make someone else an owner first.")
    if is_the_last(FINANCE_ROLES) and not (account := gateways.current_account()).is_sandbox:
        raise Conflict(
            "no_reviewer_left",
            f"That would leave nobody to review refunds while they are paid through {account}. "
            "Give someone else a finance role first.",
        )


def _check_own_limit_does_not_rise(owner: Staff, roles: set[Role]) -> None:
    """Once limits are set, taking a more trusted role would loosen them with no second person."""
    now, then = (release_limits.limit_paise(replace(owner, roles=frozenset(held))) for held in (owner.roles, roles))
    has_limits = release_limits.limit_paise(replace(owner, roles=frozenset({Role.SUPPORT}))) is not None
    rises = now is not None and (then is None or then > now)
    if has_limits and rises and approval_controls.colleagues_of(owner):
        raise Conflict(
            "second_person_needed",
            "That would raise how much you may release. Ask another owner, or the operator, to give you the role.",
        )


def _lock_as(owner: Staff) -> None:
    """Their roles are read again, since another owner may have removed them while they waited for the lock."""
    tenant_settings.lock()
    staff.find(owner.user, owner.tenant.slug).require(Permission.MANAGE)
