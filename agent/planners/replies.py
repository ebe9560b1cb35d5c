from dataclasses import dataclass

from agent.planners.base import Reply
from agent.wishes import Offer


@dataclass(frozen=True)
class Prompt(Reply):
    """A reply in our own words, so we know what an answer to it would mean."""

    offer: Offer | None = None
    order_id: str | None = None  # of an offered refund
    buttons: tuple[str, ...] = ()  # names in `choices.BUTTONS`
    settles_the_wish: bool = False
