"""A refund or an exception that staff raise. It meets the same gate as one that the agent proposes."""

from typing import Any

from django.db import transaction

from agent.models import RefundOrigin
from approvals import gate, outcomes
from approvals.outcomes import Outcome
from approvals.triggers import Trigger
from refunds.ledger import locks
from refunds.models import Consent, Order, Reason, Refund, Status
from tenants.access import release_limits
from tenants.access.staff import Permission, Staff
from tenants.errors import Refused
from tenants.jobs import idempotency


@transaction.atomic
def raise_refund(
    order: Order,
    *,
    staff: Staff,
    reason: Reason,
    amount_paise: int,
    why: str,
    is_exception: bool,
    request_id: str,
    foretold: str | None = None,
) -> Refund:
    """`request_id` names one filling-in of the form: sent twice, it gives the first refund again.

    `foretold` is the `Outcome` that the form showed. If the gate gives another, all of this is rolled back.
    """
    staff.require(Permission.RAISE_REFUNDS)

    def through_the_gate() -> dict[str, Any]:
        refund = gate.request(
            order,
            reason=reason,
            amount_paise=amount_paise,
            actor=staff.email,
            rationale=why,
            consent=Consent.EXCEPTION if is_exception else Consent.STAFF,
            also_fired=limits_passed(staff, amount_paise),
        )
        if refund.status == Status.DENIED:  # the customer asked for nothing, so this is the form's error alone
            raise _refusal(refund)
        outcomes.check(outcome(is_reviewed=not refund.released_by), foretold=foretold)
        if origin := _declined_in_chat(order):
            RefundOrigin.objects.create(refund=refund, session_id=origin.session_id)
        return {"refund_id": refund.pk}

    locks.daily_total()  # first in the order of locks, and so before the key's row
    key = idempotency.key("raise", f"{order.pk}:{staff.user.pk}:{request_id}")
    return Refund.objects.get(pk=idempotency.once(key, through_the_gate)["refund_id"])


def limits_passed(raiser: Staff, amount_paise: int) -> list[Trigger]:
    """A refund that is paid as it is raised is released by one person, so what they may not release is reviewed."""
    if release_limits.objection(raiser, amount_paise):
        name, limit_paise = "raiser_limit", release_limits.limit_paise(raiser)
    elif release_limits.needs_two(amount_paise):
        name, limit_paise = "two_approvers", raiser.tenant.two_approvers_above_paise
    else:
        return []
    return [Trigger(name=name, total_paise=amount_paise, limit_paise=limit_paise or 0)]


def outcome(*, is_reviewed: bool) -> Outcome:
    return Outcome.REVIEWED if is_reviewed else outcomes.of_releasing()


def _declined_in_chat(order: Order) -> RefundOrigin | None:
    declined = RefundOrigin.objects.filter(refund__order=order, refund__status__in=[Status.DENIED, Status.REJECTED])
    return declined.order_by("refund__created_at").last()


def _refusal(refund: Refund) -> Refused:
    assessment = refund.assessments.latest("pk")
    cause = {
        "outside_window": "is past the refund window. Raise it as an exception, which a reviewer must approve",
        "open_chargeback": "has an open chargeback, so it can't be refunded",
        "nothing_left": "has nothing left to refund",
    }[assessment.denial]
    return Refused(assessment.denial, f"Order {refund.order.number} {cause} (clause {assessment.clause}).")
