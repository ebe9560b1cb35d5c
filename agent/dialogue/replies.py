"""A reply that is no notice from the ledger, and the question that it leaves open."""

from dataclasses import dataclass
from typing import Literal

Slot = Literal["order", "amount", "reason", "items"]  # stored, so the claim keeps the name "reason"
Choice = dict[str, str]
Offer = Literal["refund", "next_order", "new_amount", "withdrawal", "cancellation", "keeping", "person", "more_help"]


@dataclass(frozen=True)
class Reply:
    """It is made from a template, so we know what an answer to it would mean."""

    text: str
    asks_for: Slot | None = None
    listed_order_ids: tuple[str, ...] = ()
    is_a_miss: bool = False  # the message got us no further
    is_small_talk: bool = False  # so saying it again is no miss
    offer: Offer | None = None
    refund_id: str | None = None  # which it offers to withdraw
    order_id: str | None = None  # that it is about
    buttons: tuple[str, ...] = ()  # names in `quick_replies.BUTTONS`
    choices: tuple[Choice, ...] | None = None  # buttons that have no name
    closes_request: bool = False

    @property
    def takes_own_words(self) -> bool:
        """A model's words go only beside a question or small talk. Beside a status or a rule they would colour it."""
        return self.asks_for is not None or self.is_small_talk or (self.is_a_miss and "ask_refund" in self.buttons)
