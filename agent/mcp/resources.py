"""The MCP server's resource and prompt."""

from agent.tools.spec import Caller
from refunds import notices
from refunds.policy import versions as policy_versions
from tenants.errors import NotFound
from tenants.scope import current_tenant

CITATION_RULES = (
    "State a rule only by citing the number of a retrieved clause that answers the question. "
    "If there is none, cite nothing; never answer from memory."
)


def policy_uri(slug: str, tier: str, region: str) -> str:
    return f"policy://{slug}/refund-{tier}-{region}"


def own_policy_uri(caller: Caller) -> str:
    return policy_uri(current_tenant().slug, caller.customer.tier, caller.customer.region)


def read_policy(caller: Caller, uri: str) -> tuple[str, str]:
    """The policy's text, and the rules for citing it."""
    if uri.lower() != own_policy_uri(caller).lower():
        raise NotFound("resource_not_found", f"This customer's policy is {own_policy_uri(caller)}.")
    return policy_versions.for_customer(caller.customer).document.markdown, CITATION_RULES


def compose_customer_reply(caller: Caller, refund_id: str, amount_inr: str, reason: str) -> str:
    """The caller's figures are shown as the caller's; what may be said comes from the ledger."""
    refund = caller.customer.refunds.filter(pk=refund_id).first()
    status = notices.status_text(refund) if refund else "There is no such refund, so say nothing about money."
    return (
        f"Write a short, warm reply about refund {refund_id}, asked for as ₹{amount_inr} for: {reason}.\n"
        f"The ledger says: {status}\n"
        "Where the two differ, the ledger is right. Add no amount, date or promise of your own."
    )
