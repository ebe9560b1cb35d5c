"""The script that a shop embeds, and the words that it shows."""

import hashlib
import json
from functools import cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import etag, require_safe

from agent.dialogue import quick_replies
from agent.models import Message

SOURCES = Path(__file__).parent.parent / "static" / "agent" / "widget"
# In the order in which they run.
PARTS = ("visit", "sync", "stream", "actions", "frame", "messages", "photos", "payout", "rating", "sign_in", "start")

WORDS = {
    "open": _("Chat about a refund"),
    "open_unread": _("Chat about a refund. New messages: %(count)s"),
    "close": _("Close the chat"),
    "automated": _("Automated refund assistant"),
    "with_person": _("You are chatting with a person"),
    "welcome": _("Hello! I'm an automated assistant for refunds. You can ask for a person at any time."),
    "conversation": _("Conversation"),
    "message": _("Message"),
    "placeholder": _("Write a message"),
    "send": _("Send"),
    "typing": _("The assistant is typing"),
    "person": _("Talk to a person"),
    "sign_out": _("Sign out"),
    "rate": _("How was this chat?"),
    "rate_good": _("Good"),
    "rate_bad": _("Bad"),
    "rated": _("Thank you for rating this chat."),
    "from_customer": _("You"),
    "from_agent": _("Assistant"),
    "from_staff": _("Support team"),
    "refund_of": _("Refund on order %(order)s"),
    "order": _("Order"),
    "problem": _("Problem"),
    "shipping": _("Shipping"),
    "fee": _("Fee kept back"),
    "asked_for": _("You asked for"),
    "confirm": _("Confirm refund"),
    "decline": _("No, thanks"),
    # These four are for a page that loaded the script before an upgrade.
    "reason": _("Reason"),
    "reason_delay": _("Late delivery"),
    "reason_duplicate": _("Charged twice"),
    "reason_courtesy": _("Goodwill"),
    "status_awaiting_customer": _("Waiting for you"),
    "status_awaiting_approval": _("Under review"),
    "status_waiting": _("Next in line"),
    "waiting_photo": _("Waiting for a photo"),
    "waiting_customer": _("Waiting for your answer"),
    "waiting_return": _("Waiting for your return"),
    "waiting_cancellation": _("Waiting to be cancelled"),
    "waiting_payout_details": _("Waiting for payout details"),
    "status_queued": _("Approved, not yet paid"),
    "status_unknown": _("Awaiting confirmation"),
    "status_failed": _("Did not go through"),
    "status_pending": _("With the payment provider"),
    "status_processed": _("Refunded"),
    "status_denied": _("Declined"),
    "status_rejected": _("Declined"),
    "status_withdrawn": _("Withdrawn"),
    "add_photo": _("Add a photo"),
    "your_photo": _("Your photo"),
    "sending_photo": _("Sending your photo"),
    "photo_too_large": _("A photo may be 15 MB and 60 megapixels at most."),
    "where_to": _("Where shall we send %(amount)s for order %(order)s?"),
    "upi_id": _("UPI id"),
    "bank_account": _("Bank account"),
    "account_number": _("Account number"),
    "account_again": _("Account number again"),
    "accounts_differ": _("The two account numbers differ."),
    "ifsc": _("IFSC"),
    "holder": _("Account holder's name"),
    "save_details": _("Send my refund here"),
    "goes_to": _("The refund on order %(order)s goes to %(details)s."),
    "change": _("Change"),
    "email": _("Your email address"),
    "send_code": _("Email me a code"),
    "code_sent": _("We have sent a code to %(email)s."),
    "code": _("Six-digit code"),
    "verify": _("Continue"),
    "start_again": _("Change the address or get a new code"),
    "offline": _("Reconnecting. Anything you write will be sent when we are back."),
    "slow_down": _("That is a lot of messages. The rest will be sent in a moment."),
    "try_again": _("We couldn't reach the server. Please try again."),
    "too_long": _("A message may be %(most)s characters at most."),
}


def words() -> dict[str, str]:
    """In the active language. The script fills in any placeholders that are left."""
    translated = {name: gettext(sentence) for name, sentence in (WORDS | quick_replies.BUTTONS).items()}
    return translated | {"too_long": translated["too_long"] % {"most": f"{Message.LONGEST_TEXT:,}"}}


@cache
def _source() -> str:
    css = (SOURCES / "styles.css").read_text(encoding="utf-8")
    code = "\n".join((SOURCES / f"{part}.js").read_text(encoding="utf-8") for part in PARTS)
    return f'((STYLES) => {{\n"use strict";\n{code}}})({json.dumps(css)});\n'


@require_safe
@cache_control(public=True, max_age=300)
@gzip_page
@etag(lambda request: hashlib.sha256(_source().encode()).hexdigest()[:16])
def script(request: HttpRequest) -> HttpResponse:
    headers = {"Access-Control-Allow-Origin": "*", "Cross-Origin-Resource-Policy": "cross-origin"}
    return HttpResponse(_source(), content_type="text/javascript; charset=utf-8", headers=headers)
