"""Why a refund needs a person: a pure function of a policy version and a snapshot of facts."""

from collections.abc import Iterator

from pydantic import BaseModel

from refunds import eligibility
from refunds.claims.kinds import Finding
from refunds.claims.rules import Need, Route, rule_for
from refunds.eligibility import Facts, Verdict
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
    "earlier_rejection": "An earlier refund on this order was rejected, or paid less than was asked.",
    "marked_customer": "This customer is marked “always review”.",
    "unconfirmed_repeat": "It is not the order's first refund, and the customer was not asked to confirm it.",
    "outside_host": "An outside MCP client asked for real money, and the customer has not confirmed it here.",
    "exception": "It was raised by hand as an exception to the policy.",
    "raiser_limit": "It was raised by hand for {total}, above {limit}, the most that whoever raised it may release.",
    "two_approvers": "It was raised by hand for {total}, and an amount above {limit} needs two approvers.",
    "automatic_refunds_off": "Automatic refunds are switched off.",
    "stale_store": "Nimbus is out of touch with your Shopify store, so its copy of this order may be old.",
    "rule": "The policy's rule for this claim asks for a review.",
    "contradicted": "The shop's records contradict the claim.",
    "unproven": "It rests on the customer's word. Such refunds on this order would total {total}, and the rule "
    "trusts {limit}.",
    "changed_claim": "Another claim on this order was declined or reviewed in the last week, and this one is unproven.",
    "relabelled": "The model read the claim differently from the local reader, in a way that pays more or asks for "
    "less. Check the customer's own words.",
    "unnamed_refund": "{total} of this order was refunded with no items named, and may have been for the same thing.",
    "needs_photo": "The rule asks for a photo, and there is none.",
    "photo_reused": "A photo was sent before, for another order.",
    "needs_return": "The rule asks for the goods back, and none has come in good order.",
    "short_return": "Only part of the return came back in good order.",
    "late_return": "The return came after the wait for it had ended.",
    "needs_cancellation": "The shop has not said that it stopped the order.",
    "needs_payout_details": "The customer has not said where to send the cash. Finance would have to find out.",
    "changed_while_waiting": "The order's records changed while the refund waited.",
    "unknown_shipping": "The shop has not said what shipping was paid. Check the amount, and edit it if need be.",
    "unknown_tags": "The rule leaves out some tags, and the shop has not sent these items' tags.",
    "unknown_sku": "The rule leaves out some SKUs, and the shop has not sent these items' SKUs.",
    "unknown_units": "It may have arrived: it is in another parcel too, or its parcel has a delivery date.",
    "unknown_delivery_date": "The window runs from delivery and may have closed. The shop has sent no delivery date.",
}


class Trigger(BaseModel, frozen=True):
    name: str
    total_paise: int = 0
    limit_paise: int = 0

    def __str__(self) -> str:
        return _EXPLANATIONS[self.name].format(total=display(self.total_paise), limit=display(self.limit_paise))


def fired(policy: Policy, facts: Facts, *, verdict: Verdict | None = None) -> list[Trigger]:
    """A caller that has the verdict on these facts gives it, to save deciding again."""
    verdict = verdict or eligibility.decide(policy, facts)
    found = [*_limits_passed(policy, facts, verdict), *_circumstances(policy, facts)]
    # A reviewer who sets the amount has weighed the claim. If it is reviewed again anyway, the next one is told too.
    if found or not facts.is_reviewers_edit:
        found += _about_the_claim(policy, facts, verdict)
    # Every packet warns of a claim above its evidence, so that is a trigger only where there would be no packet.
    if not found and is_above_evidence(policy, facts, amount_paise := facts.amount_paise or 0):
        return [Trigger(name="above_evidence", total_paise=amount_paise, limit_paise=facts.evidence_paise)]
    return found


def is_above_evidence(policy: Policy, facts: Facts, amount_paise: int) -> bool:
    """A reviewer who sets the amount has reviewed it, and must say in a note why it passes the evidence."""
    is_above = facts.reason == Reason.DUPLICATE and amount_paise > facts.evidence_paise
    return policy.review_duplicates_without_evidence and is_above and not facts.is_reviewers_edit


def counted_toward_threshold(facts: Facts) -> dict[str, int]:
    """By trigger, the earlier refunds that are added to this one and compared with the review threshold."""
    return {"order_total": facts.order_refunded_paise, "customer_total": facts.customer_30_day_paise}


def _limits_passed(policy: Policy, facts: Facts, verdict: Verdict) -> Iterator[Trigger]:
    if facts.amount_paise is None:
        raise ValueError("The gate needs an amount.")
    is_courtesy = facts.reason == Reason.COURTESY and verdict.finding != Finding.SUPPORTED
    for name, so_far_paise, limit_paise in [
        *[(name, paise, policy.review_above_paise) for name, paise in counted_toward_threshold(facts).items()],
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
        "order_status": policy.review_undone_orders and facts.status_contradicts_balance,
        "possible_twin": facts.may_have_a_twin,
        "earlier_rejection": policy.review_after_rejection and facts.earlier_refund_was_cut,
        "marked_customer": policy.review_marked_customers and facts.customer_is_marked,
        "unconfirmed_repeat": facts.consent not in (Consent.CUSTOMER, Consent.SHOP) and facts.earlier_refunds > 0,
        "outside_host": facts.consent == Consent.HOST and not facts.gateway_is_sandbox,
        "exception": facts.consent == Consent.EXCEPTION,
        "automatic_refunds_off": facts.automatic_refunds_are_off,
        "stale_store": facts.store_is_stale,
    }
    return (Trigger(name=name) for name, fires in applies.items() if fires)


def _about_the_claim(policy: Policy, facts: Facts, verdict: Verdict) -> Iterator[Trigger]:
    is_unproven = verdict.finding == Finding.UNPROVEN
    is_the_customers = facts.consent not in (Consent.STAFF, Consent.EXCEPTION)
    if policy.review_changed_claims and facts.follows_another_claim and is_unproven and is_the_customers:
        yield Trigger(name="changed_claim")
    if facts.is_relabelled:
        yield Trigger(name="relabelled")
    if not facts.kind.has_rule:
        return
    rule = rule_for(policy, facts.claim_name)
    on_their_word_paise = facts.unproven_paise + (facts.amount_paise or 0)
    if rule.route != Route.AUTOMATIC:
        yield Trigger(name="rule")
    elif is_unproven and rule.trust_paise is not None and on_their_word_paise > rule.trust_paise:
        yield Trigger(name="unproven", total_paise=on_their_word_paise, limit_paise=rule.trust_paise)
    if verdict.finding == Finding.CONTRADICTED:
        yield Trigger(name="contradicted")
    if verdict.pays_parts and facts.unnamed_paise:
        yield Trigger(name="unnamed_refund", total_paise=facts.unnamed_paise)
    if Need.PHOTO in verdict.needs and not is_the_customers:  # a customer is asked for one before the gate
        yield Trigger(name="needs_photo")
    yield from (Trigger(name=f"unknown_{fact}") for fact in verdict.unknown)
