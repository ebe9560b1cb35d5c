"""What a customer is told as a wait begins and ends. `wording` takes these in with the rest."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_noop as _

from refunds.models import WaitingFor

ASKS = {
    "needs_photo": _(
        "To go on with your refund of %(amount)s on order %(order)s, please add a photo that shows the problem, "
        "by %(deadline)s."
    ),
    "needs_customer": _(
        "Our team has a question about your refund on order %(order)s: “%(question)s” Please answer in the chat."
    ),
    "needs_return": _(
        "Your refund of %(amount)s on order %(order)s will be sent once we have the goods back in good order. "
        "They should reach us by %(deadline)s."
    ),
    "needs_cancellation": _(
        "I have asked our team to stop order %(order)s. Your refund of %(amount)s will be sent once they have. "
        "If it is dispatched first, I'll tell you."
    ),
    "needs_payout_details": _(
        "Order %(order)s was paid in cash, so we need to know where to send your refund of %(amount)s. "
        "Please give a UPI id or a bank account in the chat's form, by %(deadline)s."
    ),
}
NEWS = {
    "answer_received": _("Thank you. I have passed that to the team that is reviewing your refund on order %(order)s."),
    "return_received": _("We have received your return for order %(order)s."),
    "return_short": _("We have checked your return for order %(order)s, and not all of it came back in good order."),
    "payout_details_received": _(
        "We have your payout details for order %(order)s. If you did not give them, ask for a person at once."
    ),
    "awaits_transfer": _(
        "%(amount)s for order %(order)s will be sent to the payout details that you gave. "
        "I'll give you the bank's reference here and by email."
    ),
    "wait_ended": _("We have stopped waiting on order %(order)s, and a person will decide what happens next."),
    "next_in_line": _("Your refund of %(amount)s on order %(order)s goes on once the order's other refund has ended."),
    "cancelling": _(
        "I have asked our team to stop order %(order)s. I'll tell you here and by email if it was in time."
    ),
    "order_cancelled": _("What you asked us to cancel on order %(order)s is cancelled, and will not be sent."),
    "order_kept": _("I have told our team that you want order %(order)s after all."),
    "partly_dispatched": _(
        "I'm sorry, %(items)s on order %(order)s was dispatched before we could stop it, so nothing is cancelled or "
        "refunded. You can ask again for the other items."
    ),
    "not_cancelled": _("I'm sorry, order %(order)s was dispatched before we could stop it."),
}
OF_AN_UNPAID_ORDER = ("cancelling", "order_cancelled", "not_cancelled", "order_kept")
EMAILED = (*ASKS, "return_received", "return_short", "payout_details_received", "wait_ended", "partly_dispatched")
LEAD_TO_THE_CHAT = ("needs_photo", "needs_customer", "needs_payout_details")
OPEN_THE_CHAT = _("Open the chat: %(url)s")
TOO_MANY_PHOTOS = _("A refund can have five photos at most.")

_REMINDER = _("This is a reminder.")
_REFUSED = _("The bank could not pay to the details that you gave.")
_INSTRUCTIONS = _("How to send them: %(instructions)s")
_NO_INSTRUCTIONS = _("For the address, ask for a person in the chat.")


def template_for(kind: str) -> str:
    return f"needs_{WaitingFor(kind)}"


def of_ask(template: str, values: Mapping[str, Any]) -> list[str]:
    before = [sentence for mark, sentence in [("is_reminder", _REMINDER), ("was_refused", _REFUSED)] if mark in values]
    how = [_INSTRUCTIONS if values.get("instructions") else _NO_INSTRUCTIONS] if template == "needs_return" else []
    return [*before, ASKS[template], *how]
