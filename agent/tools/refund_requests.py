"""Puts a customer's request on the ledger, as a proposal or as a denial, and links it to its conversation."""

from agent.models import RefundOrigin, Turn
from agent.phases import Call
from agent.tools import claim_arguments
from agent.tools.spec import Binding, Caller
from approvals import gate, quotes
from refunds.claims.kinds import Claim, Finding
from refunds.claims.rules import Route
from refunds.ledger import assessments, balances, proposals
from refunds.models import Consent, Order, Policy, Refund
from refunds.policy import versions as policy_versions
from tenants import audit
from tenants.jobs import leases


def propose(caller: Caller, order: Order, *, claim: Claim, amount_paise: int, rationale: str) -> Refund:
    """For the `issue_refund` tool, inside the transaction of its safeguards."""
    binding = caller.binding
    # Where policy asks for no confirmation, the customer's own words take its place. A model's never do.
    could_be_waived = (
        not caller.policy().needs_confirmation
        and _is_what_was_read(binding, order, claim)
        and not _has_written_again(binding)
    )
    is_as_asked = could_be_waived and amount_paise == _asked_paise(binding, *_afresh(order), claim)
    refund = gate.request(
        order,
        claim=claim,
        amount_paise=amount_paise,
        actor=audit.AGENT,
        rationale=rationale,
        consent=Consent.WAIVED if is_as_asked else binding.consent,
        asked_paise=balances.of(order).paise if binding.asked_everything else binding.asked_amount_paise,
        is_relabelled=_is_relabelled(binding, order, claim),
    )
    RefundOrigin.objects.create(refund=refund, session_id=binding.session_id, turn_id=binding.turn_id)
    return refund


def deny(turn: Turn, order: Order, *, claim: Claim, amount_paise: int | None) -> Refund | None:
    """For the loop, after a failed eligibility check. None if the order turns out to be eligible under its lock."""
    with leases.holding(Turn, turn.pk, turn.lease):
        refund = proposals.deny_if_ineligible(order, claim=claim, amount_paise=amount_paise, actor=audit.AGENT)
        if refund:
            RefundOrigin.objects.create(refund=refund, session=turn.session, turn=turn)
    return refund


def _afresh(order: Order) -> tuple[Order, Policy]:
    """The caller's may be as old as the turn, which will not do for what the ledger does not check again."""
    order = Order.objects.select_related("customer").get(pk=order.pk)
    return order, policy_versions.for_customer(order.customer)


def _asked_paise(binding: Binding, order: Order, policy: Policy, claim: Claim) -> int:
    verdict = assessments.judge_request(order, policy, claim=claim).verdict
    return binding.asked_amount_paise or (verdict.most_paise if binding.asked_everything else verdict.offer_paise)


def _is_what_was_read(binding: Binding, order: Order, claim: Claim) -> bool:
    proposed = Call("check_eligibility", {"order_id": order.number, **claim_arguments.of(claim)})
    asked = Call("check_eligibility", binding.asked or {})
    return claim_arguments.filled_in(proposed) == claim_arguments.filled_in(asked)


def _has_written_again(binding: Binding) -> bool:
    """A message that is yet to be read may take the request back."""
    return Turn.objects.filter(session=binding.session_id, pk__gt=binding.turn_id).exists()


def _is_relabelled(binding: Binding, order: Order, claim: Claim) -> bool:
    if as_read := binding.claims_as_read.get(order.number) or binding.claim_as_read:
        return _is_looser(order, claim, than=as_read)
    # A request that is amended or revived takes its claim from the earlier card, and so takes its mark too.
    return order.refunds.filter(origin__session=binding.session_id, claim=claim.name, is_relabelled=True).exists()


def _is_looser(order: Order, claim: Claim, *, than: str) -> bool:
    """Whether a model's label would pay more than the customer's plain words, or get round a review or a wait."""
    if than == claim.name:
        return False
    order, policy = _afresh(order)
    theirs, ours = (
        quotes.of(policy, assessments.judge_request(order, policy, claim=Claim(name, claim.items)).facts)
        for name in (claim.name, than)
    )
    # An unproven refund under another reason would count toward no cap, and use up no double charge.
    is_counted_alike = theirs.facts.reason == ours.facts.reason or theirs.verdict.finding == Finding.SUPPORTED
    pays_no_more = theirs.verdict.most_paise <= ours.verdict.most_paise and theirs.amount_paise <= ours.amount_paise
    needs_no_less = ours.route == Route.AUTOMATIC and set(ours.verdict.needs) <= set(theirs.verdict.needs)
    return not (is_counted_alike and pays_no_more and needs_no_less)
