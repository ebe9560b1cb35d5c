"""Who works for a tenant, and what each role may do there."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum

from django.db import transaction
from django.db.models import QuerySet

from tenants import audit
from tenants.errors import Forbidden, NotFound
from tenants.models import FINANCE_ROLES, Membership, Role, Tenant, User
from tenants.scope import current_tenant, tenant_scope


class Permission(StrEnum):
    """Each value completes the sentence "Your role may not …"."""

    VIEW = "open the console"
    DECIDE = "approve, edit or reject refunds"
    HANDLE_CASES = "handle cases"
    RAISE_REFUNDS = "raise a refund"
    SETTLE = "settle failed refunds or reconcile"
    IMPORT_ORDERS = "import orders"
    SET_SWITCHES = "set or clear a switch"
    READ_AUDIT = "read or export the audit log"
    EDIT_POLICY = "draft or publish policy"
    MANAGE = "change this tenant's settings"


ROLES_WITH: dict[Permission, frozenset[Role]] = {
    Permission.VIEW: frozenset(Role),
    Permission.DECIDE: FINANCE_ROLES,
    Permission.HANDLE_CASES: frozenset(Role) - {Role.AUDITOR},
    Permission.RAISE_REFUNDS: FINANCE_ROLES | {Role.SUPPORT},
    Permission.SETTLE: FINANCE_ROLES,
    Permission.IMPORT_ORDERS: FINANCE_ROLES | {Role.OWNER},
    Permission.SET_SWITCHES: FINANCE_ROLES | {Role.OWNER},
    Permission.READ_AUDIT: frozenset(Role) - {Role.SUPPORT},
    Permission.EDIT_POLICY: FINANCE_ROLES | {Role.OWNER},
    Permission.MANAGE: frozenset({Role.OWNER}),
}


@dataclass(frozen=True)
class Staff:
    """A user as one tenant sees them."""

    user: User
    tenant: Tenant
    roles: frozenset[Role]

    @property
    def email(self) -> str:
        return self.user.email

    @property
    def role_names(self) -> str:
        return ", ".join(role.label for role in Role if role in self.roles)

    @property
    def can(self) -> dict[str, bool]:
        """For templates: `{% if staff.can.decide %}`."""
        return {permission.name.lower(): self.may(permission) for permission in Permission}

    def may(self, permission: Permission) -> bool:
        return bool(self.roles & ROLES_WITH[permission])

    def require(self, permission: Permission) -> None:
        if not self.may(permission):
            raise Forbidden("role_not_allowed", f"Your role may not {permission}.")


def find(user: User, slug: str) -> Staff:
    """Looked up on every request, so someone who loses a role loses it at once."""
    if user.is_active and (tenant := Tenant.objects.filter(slug=slug).first()):
        with tenant_scope(tenant):
            roles = frozenset(map(Role, Membership.objects.filter(user=user).values_list("role", flat=True)))
        if roles:
            return Staff(user, tenant, roles)
    raise NotFound("not_found", "Not found.")


def tenants_of(user: User) -> QuerySet[Tenant]:
    return Tenant.objects.filter(pk__in=Membership._base_manager.filter(user=user).values("tenant"))


def holding(*roles: Role) -> QuerySet[User]:
    """The active users who hold any of these roles in the tenant in scope."""
    members = Membership.objects.filter(role__in=roles).values("user")
    return User.objects.filter(pk__in=members, is_active=True).order_by("email")


def everyone() -> list[Staff]:
    """The active staff of the tenant in scope."""
    roles: dict[User, set[Role]] = defaultdict(set)
    for membership in Membership.objects.filter(user__is_active=True).select_related("user").order_by("user__email"):
        roles[membership.user].add(Role(membership.role))
    return [Staff(user, current_tenant(), frozenset(held)) for user, held in roles.items()]


@transaction.atomic
def grant(user: User, role: Role, *, actor: str) -> None:
    _, created = Membership.objects.get_or_create(user=user, role=role)
    if created:
        audit.record("role.granted", actor=actor, user=user.email, before=None, after=role)
