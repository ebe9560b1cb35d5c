"""What the reader makes of one message."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

Reason = Literal["delay", "duplicate", "courtesy"]
Language = Literal["en", "hi", "hi-latn", "ta"]
Expecting = Literal["order", "amount", "reason"]


class Intent(StrEnum):
    REFUND_REQUEST = "refund_request"
    REFUND_STATUS = "refund_status"
    POLICY_QUESTION = "policy_question"
    HUMAN = "human"
    OTHER = "other"


class Act(StrEnum):
    YES = "yes"
    NO = "no"
    WITHDRAW = "withdraw"
    APPEAL = "appeal"
    GREETING = "greeting"
    THANKS = "thanks"


@dataclass(frozen=True)
class Reading:
    intent: Intent
    sure: bool  # if not, ask rather than act
    act: Act | None  # YES and NO only when the whole message is a plain yes or no
    reason: Reason | None
    reason_is_sure: bool
    amount_paise: int | None
    amount_is_unclear: bool  # an amount was attempted, but can't be taken as one sum in rupees
    wants_everything: bool
    order_ids: tuple[str, ...]  # spelled as the shop spells them, in order of mention
    unknown_order_id: str | None
    wants_latest_order: bool
    list_position: int | None  # counted from 1; -1 is the last
    language: Language
    language_is_sure: bool
