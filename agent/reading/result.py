"""What the reader makes of one message."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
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


class Cue(Enum):
    CANCEL = auto()
    SECOND_THOUGHTS = auto()
    DONT = auto()
    INSTEAD = auto()
    LIKEWISE = auto()
    IT = auto()
    THE_REST = auto()
    ANOTHER = auto()
    ALL_ORDERS = auto()
    NONE_OF_THEM = auto()
    HOW_LONG = auto()
    WHY = auto()
    MY_CASE = auto()
    ARE_YOU_A_BOT = auto()
    HELP = auto()
    THE_POLICY = auto()
    WHERE_IS_MY_ORDER = auto()
    THE_GOODS = auto()
    THE_MONEY = auto()
    WHAT_IF = auto()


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
    cues: frozenset[Cue]
    claim: str | None = None  # only when it is said in so many words
    claims_mentioned: tuple[str, ...] = ()

    @property
    def names_amount(self) -> bool:
        return self.amount_paise is not None or self.amount_is_unclear or self.wants_everything
