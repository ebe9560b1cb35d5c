"""A purchase that the shop and the gateway describe with no id in common is two orders, each with a balance."""

from datetime import timedelta

from django.db.models import Q, QuerySet

from refunds.models import Order, Payment
from refunds.models.orders import GATEWAY_ID, Source

SAME_CUSTOMER_SPAN = timedelta(days=7)  # a payment link may be paid days after the order
SAME_CHECKOUT = timedelta(hours=1)


def may_have_a_twin(order: Order, payments: list[Payment]) -> bool:
    """Whether refunding this order may pay out money that another order also stands for."""
    aliases = [payment.alias for payment in payments if payment.alias]
    if aliases and Payment.objects.filter(reference__in=aliases).exclude(order=order).exists():
        return True
    if order.source == Source.GATEWAY_FILE:
        nearby = _nearby_payments(order).exclude(order__source=Source.GATEWAY_FILE)
        kinds = {_kind(payment.reference) for payment in payments}
        # Two ids of one kind (`pay_…`) are two payments.
        unconfirmed = nearby.exclude(source=Source.GATEWAY_FILE).values_list("reference", flat=True)
        return any(_kind(reference) not in kinds for reference in unconfirmed)
    if all(GATEWAY_ID.fullmatch(p.reference) and not p.reference.startswith("pi_") for p in payments):
        return False  # the gateway's report would have been joined by these ids. Stripe's lists charges, not intents
    refunded = Q(held_paise__gt=0) | Q(reported_refunded_paise__gt=0)
    return _nearby_payments(order).filter(refunded, order__source=Source.GATEWAY_FILE).exists()


def _nearby_payments(order: Order) -> QuerySet[Payment]:
    """The amount may differ, after an offer, or else the address that was typed at the gateway."""

    def within(span: timedelta) -> Q:
        return Q(placed_at__range=(order.placed_at - span, order.placed_at + span))

    same_customer = Q(customer_id=order.customer_id) & within(SAME_CUSTOMER_SPAN)
    same_total = Q(total_paise=order.total_paise) & within(SAME_CHECKOUT)
    return Payment.objects.filter(order__in=Order.objects.filter(same_customer | same_total))


def _kind(reference: str) -> str:
    return reference.partition("_")[0]
