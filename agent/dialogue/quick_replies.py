"""Answers to tap. A tap sends its text as the customer's own message, so a button can do nothing that typing can't."""

from collections.abc import Iterable
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from agent.dialogue import phrases
from agent.dialogue.replies import Choice, Reply
from agent.models import Session
from agent.reading.text import fold, tidy
from refunds.claims import goods
from refunds.claims.kinds import CLAIMS
from refunds.models import Order
from tenants.scope import current_tenant

ORDERS_LISTED = 8


def of_claim(name: str) -> str:
    """The name of a claim's button."""
    return f"claim_{name}"


BUTTONS = {
    "ask_refund": _("I want a refund"),
    "ask_status": _("Where is my refund?"),
    "ask_policy": _("How many days do I have to ask for a refund?"),
    "ask_person": _("I want to talk to a person"),
    "ask_more": _("I have another question"),
    "withdraw": _("Withdraw my refund request"),
    **{of_claim(name): kind.in_their_words for name, kind in CLAIMS.items()},
    "several_items": _("More than one item"),
    "all_items": _("Everything in the order"),
    "no_more_items": _("That is all"),
    "everything": _("The full amount"),
    "appeal": _("I want to appeal"),
    "no_photo": _("I have no photo"),
    "yes": _("Yes"),
    "no": _("No"),
    # No longer offered, but stored conversations still show them.
    "delay": _("It came late"),
    "duplicate": _("I was charged twice"),
    "courtesy": _("Something else"),
}
_BUTTONS_FOR = {"reason": tuple(map(of_claim, CLAIMS)), "amount": ("everything",)}


def for_reply(reply: Reply, session: Session) -> list[Choice]:
    if reply.choices is not None:
        return list(reply.choices)
    if reply.buttons:
        return buttons(*reply.buttons)
    orders = session.customer.orders.order_by("-placed_at")
    if listed := reply.listed_order_ids:
        return _orders(sorted(orders.filter(number__in=listed), key=lambda order: listed.index(order.number)))
    if reply.asks_for == "order":
        return _orders(orders[:ORDERS_LISTED])
    if reply.offer not in (None, "more_help"):
        return buttons("yes", "no")
    return buttons(*_BUTTONS_FOR.get(reply.asks_for or "", ()))


def buttons(*names: str) -> list[Choice]:
    return [{"label": text, "text": text} for text in map(text_of, names)]


def text_of(name: str) -> str:
    return gettext(BUTTONS[name])


def spelling(text: str) -> str:
    """What is compared, to know a button's text."""
    return fold(tidy(text)).rstrip(".")


@cache
def by_spelling() -> dict[str, tuple[str, str]]:
    """Each button's name and language."""
    found: dict[str, tuple[str, str]] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found = {spelling(text_of(name)): (name, language) for name in BUTTONS} | found
    return found


def _orders(listed: Iterable[Order]) -> list[Choice]:
    return [{"label": describe(order), "text": phrases.say("order", order=order.number)} for order in listed]


def describe(order: Order) -> str:
    placed_on = current_tenant().local_date(order.placed_at).isoformat()
    line = phrases.say("order_line", order=order.number, amount_paise=order.total_paise, placed_on=placed_on)
    names = [" ".join(item.name.split())[:40] for item in goods.items_of(order)]  # people know an order by these
    return ": ".join(filter(None, [line, ", ".join(names[:2]) + "…" * bool(names[2:])]))
