"""A proposal is an offer to the customer. It never changes, and it holds no money until it is confirmed."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from refunds import eligibility, notices
from refunds.claims import explanations
from refunds.claims.kinds import Claim
from refunds.eligibility import Denial
from refunds.ledger import assessments, locks, transitions, waits
from refunds.ledger.assessments import Judgement
from refunds.models import Consent, Order, Refund, Status, WaitingFor
from refunds.policy import versions as policy_versions
from tenants import audit
from tenants.errors import Conflict

LIFE = timedelta(days=1)


@transaction.atomic(savepoint=False)
def propose(
    order: Order,
    *,
    claim: Claim,
    amount_paise: int | None,
    actor: str,
    rationale: str = "",
    consent: Consent = Consent.CUSTOMER,
    asked_paise: int | None = None,
    is_relabelled: bool = False,
) -> Refund:
    """Return a new refund that is `awaiting_customer` or `denied`, or raise `too_early` or `person`.

    `asked_paise` is what the customer said, if that may be more than can be offered.
    """
    if amount_paise is not None:
        transitions.check_amount(amount_paise)
    order = locks.order(order.pk, order.customer_id)
    policy = policy_versions.for_customer(order.customer)
    if consent == Consent.WAIVED and policy.needs_confirmation:
        consent = Consent.CUSTOMER
    judgement = assessments.judge_request(order, policy, claim=claim, amount_paise=amount_paise, consent=consent)
    transitions.check_none_open(order, judgement.statuses_on_order)
    verdict = judgement.verdict
    if verdict.denial == Denial.AMOUNT_TOO_HIGH:
        raise transitions.too_high(order, verdict.most_paise)
    if verdict.denial and not verdict.denial.is_recorded:
        raise Conflict(verdict.denial, explanations.of_verdict(judgement.facts, verdict))
    if verdict.denial:
        return _deny(order, claim, judgement, actor=actor)

    refund = _draft(order, claim, judgement, Status.AWAITING_CUSTOMER, actor=actor)
    refund.rationale, refund.is_relabelled, refund.due_at = rationale, is_relabelled, refund.created_at + LIFE
    if any(other.status == Status.AWAITING_CUSTOMER for other in judgement.others_on_order):
        older = order.refunds.get(status=Status.AWAITING_CUSTOMER)
        transitions.close(older, Status.WITHDRAWN, actor=actor, cause="replaced", replaced_by=refund.pk)
    transitions.create(refund, judgement)
    if consent == Consent.CUSTOMER:
        is_capped = asked_paise is not None and asked_paise > refund.amount_paise == verdict.most_paise
        notices.notify_proposal(refund, verdict, is_capped=is_capped)
    return refund


@transaction.atomic
def deny_if_ineligible(order: Order, *, claim: Claim, amount_paise: int | None, actor: str) -> Refund | None:
    """Put a refusal on record and tell the customer. Unlike `propose`, this can never lead to a payment."""
    order = locks.order(order.pk, order.customer_id)
    policy = policy_versions.for_customer(order.customer)
    judgement = assessments.judge_request(order, policy, claim=claim, amount_paise=amount_paise)
    verdict = judgement.verdict
    is_refused = verdict.denial and verdict.denial.is_recorded and not verdict.most_paise
    return _deny(order, claim, judgement, actor=actor) if is_refused else None


@transaction.atomic
def decline(refund_id: str, *, actor: str) -> Refund:
    """The customer's no to a proposal. From a stale tab, it does not undo the yes that they gave since."""
    if locks.refund(refund_id).confirmed_at:
        raise Conflict("already_confirmed", "This refund is already confirmed. Ask in the chat to withdraw it.")
    return withdraw(refund_id, actor=actor)


@transaction.atomic
def take_down(refund_id: str, *, actor: str) -> Refund:
    """The same, for a caller that tells the customer itself. One that they have confirmed is left as it is."""
    refund = locks.refund(refund_id)
    if refund.status == Status.AWAITING_CUSTOMER:
        transitions.close(refund, Status.WITHDRAWN, actor=actor, cause="customer")
    return refund


@transaction.atomic
def withdraw(refund_id: str, *, actor: str) -> Refund:
    """The customer changes their mind. That works until the refund has been sent."""
    refund = locks.refund(refund_id)
    if refund.sent_at:
        raise Conflict("already_sent", "It is too late to withdraw this refund: it has already been sent.")
    if refund.status in (Status.AWAITING_CUSTOMER, Status.AWAITING_APPROVAL, Status.WAITING, Status.QUEUED):
        if transitions.has_given_up_goods(refund):
            raise Conflict("goods_given_up", "It is too late to withdraw this refund: the shop has the goods.")
        was_being_stopped = refund.waiting_for == WaitingFor.CANCELLATION
        transitions.close(refund, Status.WITHDRAWN, actor=actor, cause="customer")
        if was_being_stopped:
            waits.call_off_the_stop(refund.order, subject_id=refund.pk)
        notices.notify(refund, "withdrawn")
    return refund


def lapse_if_old(refund: Refund) -> None:
    """Takes a locked refund. The sweep calls this, and so does a confirmation that gets there first."""
    if refund.status == Status.AWAITING_CUSTOMER and refund.created_at + LIFE <= timezone.now():
        transitions.close(refund, Status.WITHDRAWN, actor=audit.SYSTEM, cause="lapsed")
        notices.notify(refund, "lapsed")


def _deny(order: Order, claim: Claim, judgement: Judgement, *, actor: str) -> Refund:
    refund = _draft(order, claim, judgement, Status.DENIED, actor=actor)
    transitions.create(refund, judgement)
    notices.notify_denial(refund, judgement.facts, judgement.verdict)
    return refund


def _draft(order: Order, claim: Claim, judgement: Judgement, status: Status, *, actor: str) -> Refund:
    facts = judgement.facts
    amount_paise = facts.amount_paise or judgement.verdict.offer_paise or _at_stake_paise(judgement)
    refund = Refund(
        order=order,
        customer=order.customer,
        policy=judgement.policy,
        status=status,
        reason=facts.reason,
        claim=claim.name,
        claimed_items=dict(judgement.verdict.covered or claim.items),
        amount_paise=amount_paise,
        proposed_paise=amount_paise,
        raised_by=actor,
        consent=facts.consent,
    )
    transitions.describe(refund, judgement)
    return refund


def _at_stake_paise(declined: Judgement) -> int:
    """What the claim would have paid, so that declining a ₹79 claim is not reported as the whole order."""
    allowed = eligibility.decide(declined.policy, declined.facts.model_copy(update={"consent": Consent.EXCEPTION}))
    return allowed.due_paise or declined.facts.balance_paise
