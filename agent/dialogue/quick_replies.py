"""Answers to tap. A tap sends its text as the customer's own message, so a button can do nothing that typing can't."""

from collections.abc import Iterable

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from agent.dialogue import phrases
from agent.dialogue.replies import Reply, TemplateReply
from agent.models import Session
from refunds.models import Order
from tenants.scope import current_tenant

ORDERS_LISTED = 8

Choice = dict[str, str]

BUTTONS = {
    "ask_refund": _("I want a refund"),
    "ask_status": _("Where is my refund?"),
    "ask_policy": _("How many days do I have to ask for a refund?"),
    "ask_person": _("I want to talk to a person"),
    "delay": _("It came late"),
    "duplicate": _("I was charged twice"),
    "courtesy": _("Something else"),
    "everything": _("The full amount"),
    "appeal": _("I want to appeal"),
    "yes": _("Yes"),
    "no": _("No"),
}
_BUTTONS_FOR = {"reason": ("delay", "duplicate", "courtesy"), "amount": ("everything",)}


def for_reply(reply: Reply, session: Session) -> list[Choice]:
    if isinstance(reply, TemplateReply) and reply.buttons:
        return buttons(*reply.buttons)
    orders = session.customer.orders.order_by("-placed_at")
    if listed := reply.listed_order_ids:
        return _orders(sorted(orders.filter(number__in=listed), key=lambda order: listed.index(order.number)))
    if reply.asks_for == "order":
        return _orders(orders[:ORDERS_LISTED])
    if isinstance(reply, TemplateReply) and reply.offer not in (None, "more_help"):
        return buttons("yes", "no")
    return buttons(*_BUTTONS_FOR.get(reply.asks_for or "", ()))


def buttons(*names: str) -> list[Choice]:
    return [{"label": text, "text": text} for text in (gettext(BUTTONS[name]) for name in names)]


def _orders(listed: Iterable[Order]) -> list[Choice]:
    return [{"label": _describe(order), "text": phrases.say("order", order=order.number)} for order in listed]


def _describe(order: Order) -> str:
    placed_on = current_tenant().local_date(order.placed_at).isoformat()
    return phrases.say("order_line", order=order.number, amount_paise=order.total_paise, placed_on=placed_on)
