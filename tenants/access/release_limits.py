"""Who may release how much, now. Approvals, edits, refunds raised by hand, transfers and resends all ask here."""

from tenants.access.staff import Staff
from tenants.errors import Conflict, Forbidden, Refused
from tenants.jobs import switches
from tenants.models import FINANCE_ROLES, Role, Switch
from tenants.rupees import display
from tenants.scope import current_tenant


def limit_paise(person: Staff) -> int | None:
    """The most that their most trusted role may release, or None for no limit.

    Support can release money only by raising a refund, and has the limit of the least trusted finance role.
    """
    by_role: dict[Role, int | None] = {role: getattr(person.tenant, f"{role}_limit_paise") for role in FINANCE_ROLES}
    by_role[Role.SUPPORT] = min((limit for limit in by_role.values() if limit is not None), default=None)
    theirs = [by_role.get(role, 0) for role in person.roles]
    return None if None in theirs else max(filter(None, theirs), default=0)


def objection(person: Staff, amount_paise: int) -> Refused | None:
    if (limit := limit_paise(person)) is not None and amount_paise > limit:
        return Forbidden("over_limit", f"You may release up to {display(limit)}, so someone else must do this.")
    return None


def require(person: Staff, amount_paise: int) -> None:
    if refusal := objection(person, amount_paise):
        raise refusal


def approvers(team: list[Staff], amount_paise: int) -> list[Staff]:
    """Those whose approval of this amount counts now. An earlier approval by anyone else is void."""
    return [person for person in team if person.roles & FINANCE_ROLES and not objection(person, amount_paise)]


def needs_two(amount_paise: int) -> bool:
    above_paise = current_tenant().two_approvers_above_paise
    return above_paise is not None and amount_paise > above_paise


def payouts_are_held() -> bool:
    return switches.is_set(Switch.Kind.PAYOUTS)


def require_no_hold() -> None:
    """For a bank transfer. What goes through a gateway is held by the worker that would send it."""
    if payouts_are_held():
        raise Conflict("payouts_held", "Payouts are held. No transfer may be made or approved until that is cleared.")
