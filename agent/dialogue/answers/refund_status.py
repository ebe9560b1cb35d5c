"""Answers "where is my refund?" from the whole ledger, with what the shop has refunded elsewhere."""

from django.db.models import Q

from agent.dialogue import phrases
from agent.dialogue.conversation import Conversation
from refunds import notices
from refunds.ledger import balances
from refunds.models import HOLDING_MONEY, GatewayRefund, Order
from refunds.models.orders import is_partly_refunded, is_refunded

ORDERS_TOLD = 3


def orders_worth_telling(conversation: Conversation) -> list[str]:
    """This conversation's own, those in progress, and then any other with a refund, newest first."""
    last = [conversation.last_refund] if conversation.last_refund else []
    ours = [refund.order.number for refund in (*last, *reversed(conversation.unfinished))]
    at_the_gateway = GatewayRefund.objects.values("payment_reference")
    has_one = (
        Q(refunds__is_rehearsal=False)
        | Q(reported_refunded_paise__gt=0)
        | Q(payments__reported_refunded_paise__gt=0)
        | Q(payments__reference__in=at_the_gateway)
    )
    refunded = conversation.session.customer.orders.filter(has_one | Q(status__icontains="refunded"))
    others = refunded.order_by("-placed_at").values_list("number", "placed_at").distinct()[:ORDERS_TOLD]
    return list(dict.fromkeys([*ours, *(number for number, _ in others)]))[:ORDERS_TOLD]


def of_order(order: Order) -> str:
    """Every refund that holds money, or failing that the latest. Empty if it has none, here or elsewhere."""
    refunds = list(order.refunds.filter(is_rehearsal=False).order_by("created_at"))
    told = list(map(notices.status_text, [each for each in refunds if each.status in HOLDING_MONEY] or refunds[-1:]))
    if elsewhere_paise := sum(balances.of(order).elsewhere.values()):
        told.append(phrases.say("refunded_elsewhere", order=order.number, amount_paise=elsewhere_paise))
    elif not told and (is_refunded(order.status) or is_partly_refunded(order.status)):
        told.append(phrases.say("called_refunded", order=order.number, status=order.status))
    return " ".join(told)


def text(order: Order) -> str:
    return of_order(order) or phrases.say("no_refund", order=order.number)
