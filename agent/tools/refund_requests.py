"""Puts a customer's request on the ledger, as a proposal or as a denial, and links it to its conversation."""

from agent.models import RefundOrigin, Turn
from agent.tools import claim_arguments
from agent.tools.spec import Binding, Caller
from approvals import gate
from refunds.claims.kinds import Claim
from refunds.ledger import assessments, balances, proposals
from refunds.models import Consent, Order, Policy, Refund
from refunds.policy import versions as policy_versions
from tenants import audit
from tenants.jobs import leases


def propose(caller: Caller, order: Order, *, label: Claim, amount_paise: int, rationale: str) -> Refund:
    """For the `issue_refund` tool, inside the transaction of its safeguards."""
    binding, policy = caller.binding, policy_versions.for_customer(caller.customer)
    claim = claim_arguments.claim_asked(binding, order, policy, label)
    # Where policy asks for no confirmation, the customer's own words take its place. A model's never do.
    could_be_waived = not policy.needs_confirmation and binding.asked_order_id == order.number
    is_as_asked = could_be_waived and amount_paise == _asked_paise(binding, order, policy, claim)
    refund = gate.request(
        order,
        claim=claim,
        amount_paise=amount_paise,
        actor=audit.AGENT,
        rationale=rationale,
        consent=Consent.WAIVED if is_as_asked else binding.consent,
        asked_paise=balances.of(order).paise if binding.asked_everything else binding.asked_amount_paise,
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


def _asked_paise(binding: Binding, order: Order, policy: Policy, claim: Claim) -> int:
    verdict = assessments.judge_request(order, policy, claim=claim).verdict
    return binding.asked_amount_paise or (verdict.most_paise if binding.asked_everything else verdict.offer_paise)
