"""What one message says, as a typed value. A tap, the local reader and Claude each give one."""

from dataclasses import dataclass

from pydantic import BaseModel

from agent.dialogue.items import Picks
from agent.dialogue.replies import Slot
from agent.reading import Cue, Remark, Topic
from refunds.claims.kinds import Claim


class OrderRequest(BaseModel):
    """What is wanted on one order. What is not known is left as it is here."""

    order_id: str | None = None
    topic: Topic | None = None  # if it is no refund that is wanted
    claim: str | None = None
    rivals: tuple[str, ...] = ()  # other claims that may have been meant
    claim_as_read: str | None = None  # by a tap, or by the local reader when it was sure. No model can set this
    picks: Picks = Picks()
    amount_paise: int | None = None
    amount_is_unclear: bool = False
    wants_everything: bool = False

    @property
    def names_amount(self) -> bool:
        return self.amount_paise is not None or self.amount_is_unclear or self.wants_everything

    def as_claim(self) -> Claim:
        return Claim(self.claim or Topic.OTHER, self.picks.units if self.picks.is_done else {})


@dataclass(frozen=True)
class Understanding:
    topic: Topic = Topic.OTHER
    wants_refund: bool = False
    is_sure: bool = True
    remark: Remark | None = None
    requests: tuple[OrderRequest, ...] = ()
    wrong: Slot | None = None  # what they say we have wrong, with nothing in its place
    opposes: bool = False  # an open card
    fitting_order_ids: tuple[str, ...] = ()  # if their words fit several
    names_an_unknown_order: bool = False
    cues: frozenset[Cue] = frozenset()
    subject: str = "none"  # of a question about the policy
    clause: str = ""  # that answers it
    summary: str = ""  # for staff
    language: str | None = None  # None if the message says too little
    says_only_cancel: bool = False  # with no word on what
    wavers: bool = False  # "I have changed my mind", which may be about the goods or the refund
    asks_for_money: bool = False  # in so many words, and with no second thoughts
    is_a_question: bool = False
    is_a_tap: bool = False
    is_a_models: bool = False

    @property
    def order_ids(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(request.order_id for request in self.requests if request.order_id))

    @property
    def is_plain(self) -> bool:
        """It leaves a model nothing to judge."""
        return self.is_a_tap or self.remark in (Remark.YES, Remark.NO)
