"""Who may approve what. `decisions` enforces this, and the queue and the reviewers' emails follow it."""

from approvals.models import Revision
from refunds.models import Refund
from tenants.access import staff
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict, Forbidden, Refused
from tenants.models import FINANCE_ROLES
from tenants.rupees import display
from tenants.scope import current_tenant


def limit_paise(reviewer: Staff) -> int | None:
    """The most that their most trusted role may approve, or None for no limit."""
    limits = [getattr(reviewer.tenant, f"{role}_limit_paise") for role in reviewer.roles & FINANCE_ROLES]
    return None if None in limits else max(limits, default=0)


def needs_two(amount_paise: int) -> bool:
    above_paise = current_tenant().two_approvers_above_paise
    return above_paise is not None and amount_paise > above_paise


def needs_another_after_this(seen: Revision) -> bool:
    return needs_two(seen.amount_paise) and seen.first_approval is None


def objection(reviewer: Staff, seen: Revision, *, edited_paise: int | None = None) -> Refused | None:
    """Why this person may not approve a revision, or release it by editing it to `edited_paise`."""
    amount_paise = edited_paise or seen.amount_paise
    if not reviewer.may(Permission.DECIDE):
        return Forbidden("role_not_allowed", "Only finance can decide a refund.")
    if seen.packet.refund.raised_by == reviewer.email:
        return Forbidden("own_refund", "You raised this refund, so someone else must approve it.")
    if seen.editor_id == reviewer.user.pk and not reviewer.tenant.editor_may_approve:
        return Forbidden("own_edit", "You made this revision, so someone else must approve it.")
    if (limit := limit_paise(reviewer)) is not None and amount_paise > limit:
        return Forbidden("over_limit", f"You may approve up to {display(limit)}, so someone else must approve this.")
    first = seen.first_approval
    if first and first.reviewer_id == reviewer.user.pk and needs_two(amount_paise):
        return Conflict("already_approved", "You gave the first approval, so someone else must give the second.")
    return None


def approvers(seen: Revision) -> list[Staff]:
    return [person for person in staff.everyone() if objection(person, seen) is None]


def most_that_can_be_approved_paise(team: list[Staff]) -> int | None:
    """None if these people, between them, can approve any refund."""
    limits = [Refund.LARGEST_PAISE if (limit := limit_paise(person)) is None else limit for person in team]
    highest, second, *_ = sorted([*limits, 0, 0], reverse=True)
    above_paise = current_tenant().two_approvers_above_paise
    alone = highest if above_paise is None else min(highest, above_paise)
    return most if (most := max(alone, second)) < Refund.LARGEST_PAISE else None
