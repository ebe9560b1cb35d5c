"""What is done to a message before it is stored."""

from functools import partial

from agent.dialogue import masking
from agent.models import Message
from refunds.models import Customer
from tenants.errors import Refused, TooLarge


def clean_text(text: str, customer: Customer | None = None, *, by_staff: bool = False) -> str:
    """Anyone's message passes through here first: it is refused, or comes back with no card or payout details.

    Staff send tracking numbers, and have no card to mistype, so theirs are masked only if they pass the checksum.
    """
    if not (text := text.strip()):
        raise Refused("message_empty", "The message is empty.")
    if len(text) > Message.LONGEST_TEXT:
        raise TooLarge("message_too_long", f"A message may be {Message.LONGEST_TEXT:,} characters at most.")
    is_order = partial(_is_order, customer)
    return masking.mask(
        masking.mask_payout_details(text, is_order=is_order), is_order=is_order, mistyped_too=not by_staff
    )


def without_payout_details(text: str, customer: Customer) -> str:
    """For a customer who has been asked for them, and may send a bare account number."""
    return masking.mask_payout_details(text, is_order=partial(_is_order, customer), expected=True)


def _is_order(customer: Customer | None, text: str) -> bool:
    return customer is not None and customer.orders.filter(number__contains=text).exists()
