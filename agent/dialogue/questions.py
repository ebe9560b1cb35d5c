"""What must still be asked about a request, whichever reader is on. Nothing is asked whose answer can't matter."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from agent.dialogue import phrases, quick_replies
from agent.dialogue.answers import tracking
from agent.dialogue.conversation import Conversation
from agent.dialogue.items import Picker
from agent.dialogue.quick_replies import ORDERS_LISTED
from agent.dialogue.replies import Reply
from agent.dialogue.state import DialogueState
from agent.dialogue.understanding import Understanding
from agent.reading import Cue, Topic
from approvals import quotes
from refunds.claims import goods
from refunds.claims.kinds import CLAIMS, Claim, Finding
from refunds.claims.rules import NOT_BY_THE_UNIT, Need, Pays, has_rules_of_its_own, rule_for
from refunds.claims.verdicts import Unknown, Verdict
from refunds.ledger import assessments
from refunds.models import OPEN, Order, Policy, Reason, Refund
from refunds.policy import versions as policy_versions
from tenants.errors import NotFound


@dataclass(frozen=True)
class _Known:
    conversation: Conversation
    state: DialogueState
    order: Order

    @cached_property
    def policy(self) -> Policy | None:
        return policy_if_claims_differ(self.order, self.conversation.policy)

    @cached_property
    def verdict(self) -> Verdict | None:
        """For the whole order, if the claim has a rule and passes it."""
        claim = Claim(self.state.as_claim().name)
        if not (self.policy and claim.kind.has_rule):
            return None
        verdict = assessments.judge_request(self.order, self.policy, claim=claim).verdict
        return verdict if verdict.is_eligible else None


def next_for(conversation: Conversation, said: Understanding, state: DialogueState) -> Reply | None:
    if (order := conversation.orders.get(state.order_id or "")) is None:
        return _which_order(conversation, said)
    if any(refund.order_id == order.pk and refund.status in OPEN for refund in conversation.unfinished):
        return None  # whatever the claim, the check says where that refund stands
    known = _Known(conversation, state, order)
    return next(filter(None, (ask(known) for ask in (_which_claim, _which_items, _how_much))), None)


def claim_to_check(order: Order, state: DialogueState) -> Claim:
    """An item that is named for a late or lost parcel only says which parcel is meant."""
    claim = state.as_claim()
    is_of_one_parcel = (
        claim.kind.reason == Reason.DELAY and len(order.shipments or ()) < 2 and not state.picks.rules_out_the_rest
    )
    return Claim(claim.name) if is_of_one_parcel or not claim.kind.has_rule else claim


def policy_if_claims_differ(order: Order, policy: Policy | None) -> Policy | None:
    """None where the three reasons, and the plain words for the rest, say all that there is to say."""
    if policy is None:
        return None
    return policy if order.items or order.shipments is not None or has_rules_of_its_own(policy) else None


def _which_order(conversation: Conversation, said: Understanding) -> Reply:
    if conversation.state.expecting == "order" and Cue.NONE_OF_THEM in said.cues:
        return Reply(phrases.say("not_listed"), "order", buttons=("ask_person",))
    refused = conversation.state.order_id if said.wrong == "order" else None
    numbers = said.fitting_order_ids or [number for number in conversation.orders if number != refused]
    if not (listed := tuple(numbers[:ORDERS_LISTED])):
        return Reply(phrases.say("not_listed" if refused else "no_orders"), "order", buttons=("ask_person",))
    lines = [
        f"{place}. {quick_replies.describe(conversation.orders[number])}"
        for place, number in enumerate(listed, start=1)
    ]
    question = "unknown_order" if said.names_an_unknown_order else "which_order"
    return Reply(phrases.say(question, orders="\n".join(lines)), "order", listed)


def _which_claim(known: _Known) -> Reply | None:
    state, number = known.state, known.order.number
    if state.claim is None:
        return Reply(phrases.say("why", order=number), "reason")
    meant = list(dict.fromkeys([state.claim, *state.rivals]))
    if len(meant) == 1 or _come_to_the_same(known.order, meant):
        return None
    buttons = tuple(map(quick_replies.of_claim, dict.fromkeys([*meant, *CLAIMS])))
    facts = [tracking.whereabouts(known.order)] if state.claim in (Topic.LATE, Topic.NOT_RECEIVED) else []
    return Reply("\n\n".join([*facts, phrases.say("which_problem", order=number)]), "reason", buttons=buttons)


def _which_items(known: _Known) -> Reply | None:
    if known.state.picks.is_done or not _items_matter(known):
        return None
    picker = Picker(known.order, known.state.picks)
    return picker.question() if picker.has_a_choice else None


def _how_much(known: _Known) -> Reply | None:
    state, number = known.state, known.order.number
    may_lack_shipping = (
        known.policy
        and known.order.shipping_paise is None
        and rule_for(known.policy, state.as_claim().name).pays != Pays.ORDER
    )
    verdict = known.verdict if may_lack_shipping else None  # which spares most turns a judgement
    has_a_placeholder = verdict and Unknown.SHIPPING in verdict.unknown and verdict.offer_paise <= Refund.SMALLEST_PAISE
    if verdict and has_a_placeholder and not 0 < (state.amount_paise or 0) < verdict.most_paise:  # all is no answer
        return Reply(phrases.say("how_much_shipping", order=number), "amount", choices=())
    return Reply(phrases.say("how_much", order=number), "amount") if state.amount_is_unclear else None


def _come_to_the_same(order: Order, names: list[str]) -> bool:
    try:
        policy = policy_versions.for_customer(order.customer)
    except NotFound:
        return True

    def outcome(name: str) -> object:
        quote = quotes.of(policy, assessments.judge_request(order, policy, claim=Claim(name)).facts)
        # Two rules that agree on the whole order may not on a part of it.
        terms = (quote.route, quote.amount_paise, CLAIMS[name].reason, rule_for(policy, name).terms)
        return quote.verdict.denial or terms

    first = outcome(names[0])
    return all(outcome(name) == first for name in names[1:])


def _items_matter(known: _Known) -> bool:
    order, claim = known.order, known.state.as_claim()
    if not (order.items and known.policy and (verdict := known.verdict)):
        return False
    if rule_for(known.policy, claim.name).pays in NOT_BY_THE_UNIT:
        return False
    if claim.kind.stops_the_order or Need.RETURN in verdict.needs:  # only the customer knows what they would keep
        return True
    if verdict.finding == Finding.SUPPORTED:
        return False
    shipments = goods.shipments_of(order)
    if claim.kind.reason == Reason.DELAY and shipments:  # what shares a parcel is late, or lost, together
        return len({goods.latest_shipment(shipments, item_id) for item_id in verdict.covered}) > 1
    return True
