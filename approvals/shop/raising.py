"""A refund that the shop's own server raises. It meets the same rules and gate as one from the chat."""

import hashlib
from typing import Any

from django.db import transaction

from approvals import gate
from refunds.claims.kinds import Claim
from refunds.ledger import locks, transitions
from refunds.models import Consent, Order, Refund
from refunds.policy import versions as policy_versions
from tenants import audit
from tenants.errors import Conflict, NotFound
from tenants.jobs import idempotency
from tenants.models import ApiKey


@transaction.atomic
def raise_refund(
    order: Order, *, claim: Claim, amount_paise: int | None, note: str, request_key: str, api_key: ApiKey
) -> Refund:
    """The same `request_key` gives the same refund. A request that is refused does not use its key up."""
    asked = {"order": order.pk, "claim": claim.name, "items": claim.items, "amount_paise": amount_paise}
    digest = _sha256(audit.canonical(asked))

    def through_the_gate() -> dict[str, Any]:
        try:
            policy_versions.for_customer(order.customer)
        except NotFound as no_policy:
            raise Conflict("person", no_policy.message) from None
        refund = gate.request(
            order, claim=claim, amount_paise=amount_paise, actor=audit.SYSTEM, rationale=note, consent=Consent.SHOP
        )
        transitions.record("refund.raised_by_api", refund, actor=audit.SYSTEM, key_prefix=api_key.prefix)
        return {"refund_id": refund.pk, "digest": digest}

    locks.daily_total()  # first in the order of locks, and so before the key's row
    # Hashed, since a shop's key may hold a customer's address, and keys are kept for good.
    first = idempotency.once(idempotency.key("api", _sha256(request_key)[:40]), through_the_gate)
    if first["digest"] != digest:
        raise Conflict(
            "idempotency_key_reused", f"This Idempotency-Key was used for another refund, {first['refund_id']}."
        )
    return Refund.objects.select_related("order").get(pk=first["refund_id"])


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
