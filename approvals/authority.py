"""Who may approve a packet. `decisions` enforces this, and the queue and the reviewers' emails follow it."""

from approvals.models import Decision, Revision
from refunds.models import Refund
from tenants.access import release_limits, staff
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict, Forbidden, Refused
from tenants.scope import current_tenant


def valid_first_approval(seen: Revision, team: list[Staff]) -> Decision | None:
    """A first approval counts only for as long as its giver could still give it."""
    first = seen.first_approval
    able = {person.user.pk for person in release_limits.approvers(team, seen.amount_paise)}
    return first if first and first.reviewer_id in able else None


def needs_another_after_this(seen: Revision) -> bool:
    return release_limits.needs_two(seen.amount_paise) and not valid_first_approval(seen, staff.everyone())


def objection(reviewer: Staff, seen: Revision, *, edited_paise: int | None = None) -> Refused | None:
    """Why this person may not approve a revision, or release it by editing it to `edited_paise`."""
    amount_paise = edited_paise or seen.amount_paise
    if refusal := _objection(reviewer, seen.packet.refund, amount_paise, editor_id=seen.editor_id):
        return refusal
    first = seen.first_approval
    if first and first.reviewer_id == reviewer.user.pk and release_limits.needs_two(amount_paise):
        return Conflict("already_approved", "You gave the first approval, so someone else must give the second.")
    return None


def approvers(seen: Revision) -> list[Staff]:
    return [person for person in staff.everyone() if objection(person, seen) is None]


def can_be_approved_after_edit(refund: Refund, amount_paise: int, *, editor: Staff, is_first_approval: bool) -> bool:
    team = staff.everyone()
    able = {each.user for each in team if not _objection(each, refund, amount_paise, editor_id=editor.user.pk)}
    if is_first_approval:
        able.add(editor.user)
    return len(able) >= (2 if release_limits.needs_two(amount_paise) else 1)


def limit_paise(reviewer: Staff) -> int | None:
    return release_limits.limit_paise(reviewer) if reviewer.may(Permission.DECIDE) else 0


def most_that_can_be_approved_paise(team: list[Staff]) -> int | None:
    """None if these people, between them, can approve any refund."""
    limits = [Refund.LARGEST_PAISE if (limit := limit_paise(person)) is None else limit for person in team]
    highest, second, *_ = sorted([*limits, 0, 0], reverse=True)
    above_paise = current_tenant().two_approvers_above_paise
    alone = highest if above_paise is None else min(highest, above_paise)
    return most if (most := max(alone, second)) < Refund.LARGEST_PAISE else None


def _objection(reviewer: Staff, refund: Refund, amount_paise: int, *, editor_id: int | None) -> Refused | None:
    if not reviewer.may(Permission.DECIDE):
        return Forbidden("role_not_allowed", "Only finance can decide a refund.")
    if refund.raised_by == reviewer.email:
        return Forbidden("own_refund", "You raised this refund, so someone else must approve it.")
    if editor_id == reviewer.user.pk and not reviewer.tenant.editor_may_approve:
        return Forbidden("own_edit", "You made this revision, so someone else must approve it.")
    return release_limits.objection(reviewer, amount_paise)
