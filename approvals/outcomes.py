"""What a button will do. Each form that moves money carries the outcome that it showed, and is held to it."""

from enum import StrEnum

from refunds.ledger import waits
from refunds.ledger.assessments import Judgement
from refunds.models import Refund, Status
from tenants.access import release_limits
from tenants.errors import Conflict
from tenants.rupees import display


class Outcome(StrEnum):
    REVIEWED = "reviewed"  # of a refund raised by hand
    REVIEWED_AGAIN = "reviewed_again"  # of an edit
    FIRST_APPROVAL = "first_approval"
    PAID = "paid"
    HELD = "held"  # released, and paid once the hold on payouts is cleared
    WAITS = "waits"  # passed, and paid once the goods are back or the order is stopped
    CLOSED = "closed"  # of approving a refund that is no longer eligible

    @property
    def releases(self) -> bool:
        return self in (Outcome.PAID, Outcome.HELD, Outcome.WAITS)


class OutcomeChanged(Conflict):
    def __init__(self) -> None:
        super().__init__("outcome_changed", "Nothing was changed: this would not do what you were shown. Look again.")


def of_releasing(judgement: Judgement, refund: Refund | None) -> Outcome:
    """With None, for a refund that is yet to be raised."""
    if waits.goods_awaited(judgement.verdict, refund):
        return Outcome.WAITS
    return Outcome.HELD if release_limits.payouts_are_held() else Outcome.PAID


def check(outcome: Outcome, *, foretold: str | None) -> None:
    """None is for a caller that shows nothing beforehand. A form that has lost its outcome sends an empty one."""
    if foretold not in (None, outcome):
        raise OutcomeChanged


def released_text(refund: Refund) -> str:
    if refund.waiting_for:
        return f"{display(refund.amount_paise)} now waits for {refund.get_waiting_for_display()}."
    if refund.status == Status.QUEUED and release_limits.payouts_are_held():
        return f"Payouts are held, so {display(refund.amount_paise)} waits until that is cleared."
    return f"{display(refund.amount_paise)} is released for payment."
