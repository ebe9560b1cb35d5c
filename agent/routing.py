"""Picks a turn's traffic class from the message and the customer's orders. It calls no model, and guards no money."""

from agent.reading import Intent
from agent.wishes import Heard
from refunds import policies
from refunds.models import Customer, Reason
from tenants.errors import NotFound
from tenants.models import TrafficClass

Name = TrafficClass.Name


def route(heard: Heard, customer: Customer) -> TrafficClass:
    if heard.intent != Intent.REFUND_REQUEST:
        return TrafficClass.objects.get(name=Name.FAQ)
    return TrafficClass.objects.get(name=Name.MULTI_STEP if _is_involved(heard, customer) else Name.STANDARD)


def promoted(traffic_class: TrafficClass) -> TrafficClass | None:
    """A turn that was taken for a plain question, but needs tools after all, moves up once."""
    return TrafficClass.objects.get(name=Name.STANDARD) if traffic_class.name == Name.FAQ else None


def _is_involved(heard: Heard, customer: Customer) -> bool:
    if len(heard.named_order_ids) > 1:
        return True
    if heard.order is None:
        return False
    if heard.wish.reason == Reason.DUPLICATE:
        return True
    try:
        threshold = policies.of(customer).review_above_paise
    except NotFound:
        return False
    return threshold is not None and (heard.wish.amount_paise or heard.order.total_paise) > threshold
