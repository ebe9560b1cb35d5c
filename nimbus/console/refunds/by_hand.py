"""A refund or an exception that staff raise. It meets the same gate as one that the agent proposes."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction

from agent.models import RefundOrigin
from approvals import gate, outcomes, quotes
from approvals.outcomes import Outcome, OutcomeChanged
from approvals.triggers import Trigger
from nimbus.console.chats import stored_endings
from refunds import eligibility
from refunds.claims import explanations
from refunds.claims.amounts import Part
from refunds.claims.kinds import Claim
from refunds.eligibility import Denial, Facts, Verdict
from refunds.ledger import assessments, locks, transitions
from refunds.ledger.assessments import Judgement
from refunds.models import Consent, Order, Policy, Refund, Status
from refunds.policy import versions as policy_versions
from tenants.access import release_limits
from tenants.access.staff import Permission, Staff
from tenants.errors import Refused
from tenants.jobs import idempotency
from tenants.rupees import display


class WrongAmount(Refused):
    """One that another amount would mend."""


class TooFewUnits(Refused):
    def __init__(self, item_id: str, units: int) -> None:
        super().__init__("too_few_units", f"Only {units} of these can still be refunded.")
        self.item_id = item_id


@dataclass(frozen=True)
class Preview:
    judgement: Judgement
    amount_paise: int  # 0 if the policy declines it
    triggers: list[Trigger]
    refusal: Refused | None

    @property
    def outcome(self) -> Outcome:
        return _outcome(self.judgement, is_reviewed=bool(self.triggers))


def preview(order: Order, *, staff: Staff, claim: Claim, amount_paise: int | None, is_exception: bool) -> Preview:
    """What raising it would do. The form asks this beforehand, and `raise_refund` asks it again under the lock."""
    transitions.check_none_open(order, transitions.open_refunds(order).values_list("status", flat=True))
    policy, consent = policy_versions.for_customer(order.customer), Consent.EXCEPTION if is_exception else Consent.STAFF
    judgement = assessments.judge_request(order, policy, claim=claim, amount_paise=amount_paise, consent=consent)
    quote = quotes.of(policy, judgement.facts)
    fired = [*quote.fired, *_limits_passed(staff, quote.amount_paise)]
    return Preview(judgement, quote.amount_paise, fired, _refusal(order, claim, judgement))


@transaction.atomic
def raise_refund(
    order: Order,
    *,
    staff: Staff,
    claim: Claim,
    amount_paise: int | None,
    why: str,
    is_exception: bool,
    request_id: str,
    foretold: str | None = None,
    foretold_paise: int | None = None,
) -> Refund:
    """`request_id` names one filling-in of the form: sent twice, it gives the first refund again.

    With no amount, it is for what the policy gives. `foretold` and `foretold_paise` are the `Outcome` and the amount
    that the form showed. If either would differ, all of this is rolled back.
    """
    staff.require(Permission.RAISE_REFUNDS)

    def through_the_gate() -> dict[str, Any]:
        locked = locks.order(order.pk, order.customer_id)
        now = preview(locked, staff=staff, claim=claim, amount_paise=amount_paise, is_exception=is_exception)
        if now.refusal:  # the customer asked for nothing, so this is the form's error alone
            raise now.refusal
        if foretold is not None and (foretold_paise or amount_paise) != now.amount_paise:
            raise OutcomeChanged
        refund = gate.request(
            locked,
            claim=claim,
            amount_paise=now.amount_paise,
            actor=staff.email,
            rationale=why,
            consent=now.judgement.facts.consent,
            also_fired=_limits_passed(staff, now.amount_paise),
        )
        if not refund.confirmed_at:  # a policy was published, or a day ended, in this very moment
            raise OutcomeChanged
        outcomes.check(_outcome(now.judgement, is_reviewed=not refund.released_by), foretold=foretold)
        if origin := _declined_in_chat(order):
            RefundOrigin.objects.create(refund=refund, session_id=origin.session_id)
            stored_endings.forget(origin.session_id)
        return {"refund_id": refund.pk}

    locks.daily_total()  # first in the order of locks, and so before the key's row
    key = idempotency.key("raise", f"{order.pk}:{staff.user.pk}:{request_id}")
    return Refund.objects.get(pk=idempotency.once(key, through_the_gate)["refund_id"])


def as_an_exception(policy: Policy, facts: Facts) -> Verdict:
    return eligibility.decide(policy, facts.model_copy(update={"consent": Consent.EXCEPTION, "amount_paise": None}))


def _limits_passed(raiser: Staff, amount_paise: int) -> list[Trigger]:
    """A refund that is paid as it is raised is released by one person, so what they may not release is reviewed."""
    if release_limits.objection(raiser, amount_paise):
        name, limit_paise = "raiser_limit", release_limits.limit_paise(raiser)
    elif release_limits.needs_two(amount_paise):
        name, limit_paise = "two_approvers", raiser.tenant.two_approvers_above_paise
    else:
        return []
    return [Trigger(name=name, total_paise=amount_paise, limit_paise=limit_paise or 0)]


def _outcome(judgement: Judgement, *, is_reviewed: bool) -> Outcome:
    return Outcome.REVIEWED if is_reviewed else outcomes.of_releasing(judgement, None)


def _declined_in_chat(order: Order) -> RefundOrigin | None:
    declined = RefundOrigin.objects.filter(refund__order=order, refund__status__in=[Status.DENIED, Status.REJECTED])
    return declined.order_by("refund__created_at").last()


def _refusal(order: Order, claim: Claim, judgement: Judgement) -> Refused | None:
    facts, verdict = judgement.facts, judgement.verdict
    if facts.is_unpaid:
        return Refused(Denial.NOTHING_LEFT, f"Nothing has been paid for order {order.number}, so nothing can go back.")
    for line in verdict.lines:
        if line.part == Part.ITEM and line.quantity < claim.items.get(line.id, 0):
            return TooFewUnits(line.id, line.quantity)
    if verdict.denial is None:
        gives_nothing = verdict.due_paise is not None and verdict.due_paise < Refund.SMALLEST_PAISE
        if gives_nothing and facts.amount_paise is None:
            return WrongAmount("amount_needed", "The rule gives nothing here. Enter the amount of the exception.")
        return None
    exception = as_an_exception(judgement.policy, facts)
    if verdict.denial == Denial.AMOUNT_TOO_HIGH:
        return WrongAmount(verdict.denial, _too_high(order, verdict.most_paise, exception.most_paise))
    cause = explanations.of_verdict(facts, verdict)
    if verdict.clause:
        cause = f"{cause.removesuffix('.')} (clause {verdict.clause})."
    way_on = " Raise it as an exception, which a reviewer must approve." if exception.is_eligible else ""
    return Refused(verdict.denial, cause + way_on)


def _too_high(order: Order, most_paise: int, most_as_exception_paise: int) -> str:
    if most_paise >= most_as_exception_paise:
        return transitions.too_high(order, most_paise).message
    return (
        f"The policy gives {display(most_paise)} for this claim. Enter that or less, "
        f"or raise an exception for up to {display(most_as_exception_paise)}."
    )
