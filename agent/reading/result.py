"""What the reader makes of one message."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Literal

Reason = Literal["delay", "duplicate", "courtesy"]
Language = Literal["en", "hi", "hi-latn", "ta"]
Expecting = Literal["order", "amount", "reason", "items"]


class Intent(StrEnum):
    REFUND_REQUEST = "refund_request"
    REFUND_STATUS = "refund_status"
    POLICY_QUESTION = "policy_question"
    HUMAN = "human"
    OTHER = "other"


class Topic(StrEnum):
    """The claims, and then what else a message can be about."""

    LATE = "late"
    NOT_RECEIVED = "not_received"
    CANCEL = "cancel"
    UNWANTED = "unwanted"
    DAMAGED = "damaged"
    WRONG_ITEM = "wrong_item"
    MISSING_ITEM = "missing_item"
    CHARGED_TWICE = "charged_twice"
    OTHER = "other"
    WHERE_IS_ORDER = "where_is_order"
    EXCHANGE = "exchange"
    CHANGE_ORDER = "change_order"
    PAID_NO_ORDER = "paid_no_order"
    REFUND_STATUS = "refund_status"
    WITHDRAW = "withdraw"
    POLICY_QUESTION = "policy_question"
    HUMAN = "human"


class Remark(StrEnum):
    """What means something only after what was just said. Yes and no are plain ones, with nothing else beside them."""

    YES = "yes"
    NO = "no"
    GREETING = "greeting"
    THANKS = "thanks"
    APPEAL = "appeal"
    AGREE = "agree"
    OBJECT = "object"
    CANCEL_IT = "cancel_it"  # which may mean the order or the refund
    KEEP = "keep"
    STALL = "stall"
    FINE = "fine"
    WHY = "why"
    BOT = "bot"
    HELP = "help"


class Act(StrEnum):
    YES = "yes"
    NO = "no"
    WITHDRAW = "withdraw"
    APPEAL = "appeal"
    GREETING = "greeting"
    THANKS = "thanks"


class Cue(Enum):
    INSTEAD = auto()
    LIKEWISE = auto()
    IT = auto()
    THE_REST = auto()
    ANOTHER = auto()
    ALL_ORDERS = auto()
    NONE_OF_THEM = auto()
    THE_ONE = auto()
    CHANGE_OF_MIND = auto()
    WRONG_TAP = auto()


@dataclass(frozen=True)
class Meaning:
    """What the customer wants, and why."""

    intent: Intent
    sure: bool  # of the intent, or the remark. If not, ask rather than act
    topic: Topic = Topic.OTHER
    remark: Remark | None = None
    claim: str | None = None  # the likeliest, if a request gives one
    rivals: tuple[str, ...] = ()  # other claims that it may be
    subject: str = "none"  # of a question about the policy
    opposes: bool = False  # it has some sign of no, cancel, wrong or less
    concepts: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True)
class Reading(Meaning):
    amount_paise: int | None
    amount_is_unclear: bool  # an amount was attempted, but can't be taken as one sum in rupees
    amount_has_currency: bool = False  # so it is no size, model or order number
    figures_paise: tuple[int, ...]  # every number that could be a sum, and that the message does not rule out
    wants_everything: bool
    order_ids: tuple[str, ...]  # spelled as the shop spells them, in order of mention
    unknown_order_id: str | None
    wants_latest_order: bool
    list_position: int | None  # counted from 1; -1 is the last
    language: Language
    language_is_sure: bool
    cues: frozenset[Cue]

    @property
    def names_amount(self) -> bool:
        return self.amount_paise is not None or self.amount_is_unclear or self.wants_everything

    @property
    def act(self) -> Act | None:
        return next((act for act in Act if act.value in (self.remark, self.topic)), None)

    @property
    def reason(self) -> Reason | None:
        return reason_of(self.claim) if self.claim else None


def reason_of(claim: str) -> Reason:
    """As in the table of claims, which can't be imported without Django."""
    return "delay" if claim in ("late", "not_received") else "duplicate" if claim == "charged_twice" else "courtesy"
