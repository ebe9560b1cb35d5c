"""A reply that is no notice from the ledger, and the question that it leaves open."""

from dataclasses import dataclass
from typing import Literal

Slot = Literal["order", "amount", "reason", "items"]  # stored, so the claim keeps the name "reason"
Choice = dict[str, str]
Offer = Literal["refund", "next_order", "new_amount", "withdrawal", "cancellation", "keeping", "person", "more_help"]


@dataclass(frozen=True)
class Reply:
    text: str
    asks_for: Slot | None = None
    listed_order_ids: tuple[str, ...] = ()
    is_a_miss: bool = False  # the message got us no further


@dataclass(frozen=True)
class TemplateReply(Reply):
    """A reply in our own words, so we know what an answer to it would mean."""

    offer: Offer | None = None
    order_id: str | None = None  # of an offered refund, or that the reply is about
    buttons: tuple[str, ...] = ()  # names in `quick_replies.BUTTONS`
    choices: tuple[Choice, ...] | None = None  # buttons that have no name
    closes_request: bool = False
