"""Picks a turn's traffic class from the message and the customer's orders. It calls no model, and guards no money."""

from agent.dialogue.interpretation import Interpretation
from agent.reading import Topic
from tenants.models import TrafficClass

Name = TrafficClass.Name

LONGEST_FAQ_BYTES = 300  # a longer message might not fit in that class's tokens


def route(interpretation: Interpretation) -> TrafficClass:
    if not interpretation.said.wants_refund:
        is_short = len(interpretation.conversation.text.encode()) <= LONGEST_FAQ_BYTES
        return TrafficClass.objects.get(name=Name.FAQ if is_short else Name.STANDARD)
    return TrafficClass.objects.get(name=Name.MULTI_STEP if _is_involved(interpretation) else Name.STANDARD)


def promoted(traffic_class: TrafficClass) -> TrafficClass | None:
    """A turn that was taken for a plain question, but needs tools after all, moves up once."""
    return TrafficClass.objects.get(name=Name.STANDARD) if traffic_class.name == Name.FAQ else None


def _is_involved(interpretation: Interpretation) -> bool:
    if len(interpretation.said.requests) > 1:
        return True
    if interpretation.order is None:
        return False
    if interpretation.state.claim == Topic.CHARGED_TWICE:
        return True
    threshold = policy.review_above_paise if (policy := interpretation.conversation.policy) else None
    return threshold is not None and (interpretation.state.amount_paise or interpretation.order.total_paise) > threshold
