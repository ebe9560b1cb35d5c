"""Why a refund needs a person: a pure function of a policy version and a snapshot of facts."""

from collections.abc import Iterator

from pydantic import BaseModel

from refunds.eligibility import Facts
from refunds.models import Consent, Policy, Reason
from tenants.rupees import display

# Frozen packets hold these names: rename none.
_EXPLANATIONS = {
    "order_total": "Refunds on this order would total {total}, above the threshold of {limit}.",
    "customer_total": "This customer's refunds in 30 days would total {total}, above the threshold of {limit}.",
    "courtesy_total": "This customer's courtesy refunds in 90 days would total {total}, above {limit}.",
    "daily_total": "Today's automatic payouts would total {total}, above the cap of {limit}.",
    "no_evidence": "It is claimed as a duplicate, and the records show no double charge.",
    "above_evidence": "It is claimed as a duplicate, and the records show a double charge of only {limit}.",
    "order_status": "The shop calls this order refunded or cancelled, and its figures show money still to refund.",
    "possible_twin": "The shop and the gateway may have described this purchase as two orders, each with a balance.",
    "earlier_rejection": "A reviewer rejected or cut an earlier refund on this order.",
    "marked_customer": "This customer is marked “always review”.",
    "unconfirmed_repeat": "It is not the order's first refund, and the customer was not asked to confirm it.",
    "outside_host": "An outside MCP client asked for real money, and the customer has not confirmed it here.",
    "exception": "It was raised by hand as an exception to the policy's window.",
    "raiser_limit": "It was raised by hand for {total}, above {limit}, the most that whoever raised it may release.",
    "two_approvers": "It was raised by hand for {total}, and an amount above {limit} needs two approvers.",
    "automatic_refunds_off": "Automatic refunds are switched off.",
}


class Trigger(BaseModel, frozen=True):
    name: str
    total_paise: int = 0
    limit_paise: int = 0

    def __str__(self) -> str:
        return _EXPLANATIONS[self.name].format(total=display(self.total_paise), limit=display(self.limit_paise))


def fired(policy: Policy, facts: Facts) -> list[Trigger]:
    found = [*_limits_passed(policy, facts), *_circumstances(policy, facts)]
    # Every packet warns of a claim above its evidence, so that is a trigger only where there would be no packet.
    if not found and is_above_evidence(policy, facts, amount_paise := facts.amount_paise or 0):
        return [Trigger(name="above_evidence", total_paise=amount_paise, limit_paise=facts.evidence_paise)]
    return found


def is_above_evidence(policy: Policy, facts: Facts, amount_paise: int) -> bool:
    """A reviewer who sets the amount has reviewed it, and must say in a note why it passes the evidence."""
    is_above = facts.reason == Reason.DUPLICATE and amount_paise > facts.evidence_paise
    return policy.review_duplicates_without_evidence and is_above and not facts.is_reviewers_edit


def _limits_passed(policy: Policy, facts: Facts) -> Iterator[Trigger]:
    if facts.amount_paise is None:
        raise ValueError("The gate needs an amount.")
    is_courtesy = facts.reason == Reason.COURTESY
    for name, so_far_paise, limit_paise in [
        ("order_total", facts.order_refunded_paise, policy.review_above_paise),
        ("customer_total", facts.customer_30_day_paise, policy.review_above_paise),
        ("courtesy_total", facts.courtesy_90_day_paise, policy.courtesy_cap_paise if is_courtesy else None),
        ("daily_total", facts.automatic_today_paise, policy.daily_automatic_cap_paise),
    ]:
        total_paise = so_far_paise + facts.amount_paise
        if limit_paise is not None and total_paise > limit_paise:
            yield Trigger(name=name, total_paise=total_paise, limit_paise=limit_paise)


def _circumstances(policy: Policy, facts: Facts) -> Iterator[Trigger]:
    lacks_evidence = facts.reason == Reason.DUPLICATE and not facts.has_evidence
    applies = {
        "no_evidence": policy.review_duplicates_without_evidence and lacks_evidence,
        "order_status": facts.status_contradicts_balance,
        "possible_twin": facts.may_have_a_twin,
        "earlier_rejection": policy.review_after_rejection and facts.earlier_refund_was_cut,
        "marked_customer": policy.review_marked_customers and facts.customer_is_marked,
        "unconfirmed_repeat": facts.consent != Consent.CUSTOMER and facts.earlier_refunds > 0,
        "outside_host": facts.consent == Consent.HOST and not facts.gateway_is_sandbox,
        "exception": facts.consent == Consent.EXCEPTION,
        "automatic_refunds_off": facts.automatic_refunds_are_off,
    }
    return (Trigger(name=name) for name, fires in applies.items() if fires)
