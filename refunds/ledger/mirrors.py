"""A refund made through a store shows up again at the gateway behind it, with nothing to say that it is the same."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q

from refunds.models import GatewayRefund, Payment
from refunds.models.orders import is_a_stores

EARLIEST, LATEST = timedelta(minutes=-5), timedelta(days=1)  # of a mirror, after its original


def originals_of(refunds: Collection[GatewayRefund]) -> dict[GatewayRefund, GatewayRefund]:
    """For each mirror among one payment's refunds, the store's refund that it repeats. No two repeat the same."""
    dated = sorted(((each.made_at, each) for each in refunds if each.made_at), key=lambda pair: pair[0])
    unmirrored, found = [(at, each) for at, each in dated if each.is_passed_on], {}
    for made_at, refund in dated:
        if is_a_stores(refund.payment_reference) or refund.leg_reference:
            continue
        for at, original in unmirrored:
            if original.amount_paise == refund.amount_paise and EARLIEST <= made_at - at <= LATEST:
                unmirrored.remove((at, original))
                found[refund] = original
                break
    return found


def original_of(gateway_refund_id: str, payment: Payment | None) -> GatewayRefund | None:
    """Whether or not the mirror has failed."""
    if payment is None or not payment.alias:
        return None
    counted = Q(has_failed=False) | Q(gateway_refund_id=gateway_refund_id)
    originals = originals_of(list(GatewayRefund.objects.filter(counted, payment_reference__in=payment.references)))
    return next((originals[each] for each in originals if each.gateway_refund_id == gateway_refund_id), None)
