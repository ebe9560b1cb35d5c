"""A refund made through a store shows up again at the gateway behind it, with nothing to say that it is the same."""

from collections.abc import Collection
from datetime import timedelta

from refunds.models import GatewayRefund, Payment
from refunds.models.orders import is_a_stores

CLOCK_SLACK = timedelta(minutes=5)


def among(refunds: Collection[GatewayRefund]) -> list[GatewayRefund]:
    """Of one payment's standing refunds, those that repeat one of the store's. Each of the store's explains one."""
    dated = sorted(((each.made_at, each) for each in refunds if each.made_at), key=lambda pair: pair[0])
    in_store = [(at, each.amount_paise) for at, each in dated if is_a_stores(each.payment_reference)]
    found = []
    for made_at, refund in dated:
        originals = [
            (at, paise) for at, paise in in_store if paise == refund.amount_paise and at - CLOCK_SLACK <= made_at
        ]
        if originals and not (is_a_stores(refund.payment_reference) or refund.leg_reference):
            in_store.remove(originals[0])
            found.append(refund)
    return found


def is_mirror(gateway_refund_id: str, payment: Payment | None) -> bool:
    if payment is None or not payment.alias:
        return False
    standing = GatewayRefund.objects.filter(payment_reference__in=payment.references, has_failed=False)
    return any(mirror.gateway_refund_id == gateway_refund_id for mirror in among(list(standing)))
