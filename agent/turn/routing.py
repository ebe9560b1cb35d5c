"""Picks a turn's traffic class from the message and the customer's orders. It calls no model, and guards no money."""

from agent.dialogue.interpretation import Interpretation
from agent.reading import Intent
from refunds.models import Customer, Reason
from refunds.policy import versions as policy_versions
from tenants.errors import NotFound
from tenants.models import TrafficClass

Name = TrafficClass.Name


def route(interpretation: Interpretation, customer: Customer) -> TrafficClass:
    if interpretation.intent != Intent.REFUND_REQUEST:
        return TrafficClass.objects.get(name=Name.FAQ)
    return TrafficClass.objects.get(name=Name.MULTI_STEP if _is_involved(interpretation, customer) else Name.STANDARD)


def promoted(traffic_class: TrafficClass) -> TrafficClass | None:
    """A turn that was taken for a plain question, but needs tools after all, moves up once."""
    return TrafficClass.objects.get(name=Name.STANDARD) if traffic_class.name == Name.FAQ else None


def _is_involved(interpretation: Interpretation, customer: Customer) -> bool:
    if len(interpretation.named_order_ids) > 1:
        return True
    if interpretation.order is None:
        return False
    if interpretation.state.reason == Reason.DUPLICATE:
        return True
    try:
        threshold = policy_versions.for_customer(customer).review_above_paise
    except NotFound:
        return False
    return threshold is not None and (interpretation.state.amount_paise or interpretation.order.total_paise) > threshold
