"""What must still be asked about a claim, whichever planner is on. Nothing is asked whose answer can't matter."""

from agent.dialogue import phrases, quick_replies
from agent.dialogue.items import Picker
from agent.dialogue.replies import TemplateReply
from agent.dialogue.state import DialogueState
from approvals import quotes
from refunds.claims import goods
from refunds.claims.kinds import CLAIMS, Claim, Finding
from refunds.claims.rules import Need, Pays, has_rules_of_its_own, rule_for
from refunds.claims.verdicts import Unknown, Verdict
from refunds.ledger import assessments, transitions
from refunds.models import Order, Policy, Reason, Refund
from refunds.policy import versions as policy_versions
from tenants.errors import NotFound


def next_for(order: Order, state: DialogueState) -> TemplateReply | None:
    if not (policy := policy_if_claims_differ(order)) or transitions.open_refunds(order).exists():
        return None
    if state.reason is None:
        return what_went_wrong(order.number)
    if state.claim is None and not _come_to_the_same(order, policy, state.reason):
        likeliest_first = sorted(CLAIMS, key=lambda name: CLAIMS[name].reason != state.reason)
        buttons = tuple(map(quick_replies.of_claim, likeliest_first))
        return TemplateReply(phrases.say("which_problem", order=order.number), "reason", buttons=buttons)

    claim = Claim(state.as_claim().name)
    verdict = assessments.judge_request(order, policy, claim=claim).verdict
    if not (claim.kind.has_rule and verdict.is_eligible):
        return None
    if not state.picks.is_done and _items_matter(order, policy, claim, verdict):
        picker = Picker(order, state.picks)
        if picker.has_a_choice:
            return picker.question()
    has_only_a_placeholder = Unknown.SHIPPING in verdict.unknown and verdict.offer_paise <= Refund.SMALLEST_PAISE
    if has_only_a_placeholder and not 0 < (state.amount_paise or 0) < verdict.most_paise:  # all of it is no answer
        return TemplateReply(phrases.say("how_much_shipping", order=order.number), "amount", choices=())
    return None


def what_went_wrong(order_number: str) -> TemplateReply:
    return TemplateReply(phrases.say("why", order=order_number), "reason")


def policy_if_claims_differ(order: Order) -> Policy | None:
    """None where the three reasons, and the plain words for the rest, say all that there is to say."""
    try:
        policy = policy_versions.for_customer(order.customer)
    except NotFound:
        return None
    return policy if order.items or order.shipments is not None or has_rules_of_its_own(policy) else None


def _come_to_the_same(order: Order, policy: Policy, reason: Reason) -> bool:
    def outcome(name: str) -> object:
        quote = quotes.of(policy, assessments.judge_request(order, policy, claim=Claim(name)).facts)
        # Two rules that agree on the whole order may not on a part of it.
        return quote.verdict.denial or (quote.route, quote.amount_paise, rule_for(policy, name).terms)

    sharing = [name for name, kind in CLAIMS.items() if kind.reason == reason]
    first = outcome(sharing[0]) if sharing[1:] else None
    return all(outcome(name) == first for name in sharing[1:])


def _items_matter(order: Order, policy: Policy, claim: Claim, verdict: Verdict) -> bool:
    if not order.items or rule_for(policy, claim.name).pays in (Pays.SHIPPING, Pays.FIXED):
        return False
    if claim.kind.stops_the_order or Need.RETURN in verdict.needs:  # only the customer knows what they would keep
        return True
    if verdict.finding == Finding.SUPPORTED:
        return False
    shipments = goods.shipments_of(order)
    if claim.kind.reason == Reason.DELAY and shipments:  # what shares a parcel is late, or lost, together
        return len({goods.latest_shipment(shipments, item_id) for item_id in verdict.covered}) > 1
    return True
