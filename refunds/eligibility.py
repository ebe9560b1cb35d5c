"""Whether a refund is allowed: a pure function of a policy version and a snapshot of facts."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from pydantic import BaseModel, ConfigDict

from refunds.models import Consent, Policy, Reason, Refund


class Facts(BaseModel):
    """Everything that eligibility and the gate may look at. Totals leave out the refund being judged.

    Snapshots are stored for good, so a field that is added later needs a default.
    """

    model_config = ConfigDict(frozen=True)

    reason: Reason
    amount_paise: int | None  # None when nobody has named one yet
    consent: Consent = Consent.CUSTOMER
    is_reviewers_edit: bool = False
    placed_on: date
    requested_on: date

    balance_paise: int
    evidence_paise: int = 0
    has_open_chargeback: bool = False
    status_contradicts_balance: bool = False
    may_have_a_twin: bool = False  # see `refunds.ledger.twins`

    order_refunded_paise: int = 0
    earlier_refunds: int = 0
    earlier_refund_was_cut: bool = False  # or rejected
    customer_30_day_paise: int = 0
    courtesy_90_day_paise: int = 0
    automatic_today_paise: int = 0
    customer_is_marked: bool = False
    automatic_refunds_are_off: bool = False
    gateway_is_sandbox: bool = True

    @property
    def age_days(self) -> int:
        return max((self.requested_on - self.placed_on).days, 0)

    def doubts_since(self, earlier: "Facts") -> list[str]:
        """New signs that the money has already gone back some other way."""
        signs = {
            "status_contradicts_balance": "The shop now calls this order refunded or cancelled.",
            "may_have_a_twin": "Another order may now stand for the same purchase.",
        }
        return [sign for fact, sign in signs.items() if getattr(self, fact) and not getattr(earlier, fact)]

    @property
    def has_evidence(self) -> bool:
        return self.evidence_paise >= Refund.SMALLEST_PAISE


class Denial(StrEnum):
    OPEN_CHARGEBACK = "open_chargeback"
    OUTSIDE_WINDOW = "outside_window"
    NOTHING_LEFT = "nothing_left"
    AMOUNT_TOO_HIGH = "amount_too_high"


@dataclass(frozen=True)
class Verdict:
    denial: Denial | None
    clause: str
    window_days: int
    most_paise: int = 0
    offer_paise: int = 0  # what to propose when the customer names no amount

    @property
    def is_eligible(self) -> bool:
        return self.denial is None


def decide(policy: Policy, facts: Facts) -> Verdict:
    is_evidenced = facts.reason == Reason.DUPLICATE and facts.has_evidence
    if is_evidenced:
        clause, window_days = policy.duplicate_clause, policy.evidenced_window_days
    else:
        clause, window_days = policy.window_clause, policy.window_days

    if facts.has_open_chargeback:
        return Verdict(Denial.OPEN_CHARGEBACK, policy.chargeback_clause, window_days)
    if facts.balance_paise < Refund.SMALLEST_PAISE:
        return Verdict(Denial.NOTHING_LEFT, policy.balance_clause, window_days)
    is_exception = facts.consent == Consent.EXCEPTION  # which the gate always sends to a reviewer
    if facts.age_days > window_days and not is_exception:
        return Verdict(Denial.OUTSIDE_WINDOW, clause, window_days)

    most = min(facts.balance_paise, Refund.LARGEST_PAISE)
    offer = min(facts.evidence_paise, most) if is_evidenced else most
    if facts.age_days > policy.window_days and not is_exception:
        most = offer
    if facts.amount_paise is not None and facts.amount_paise > most:
        limiting_clause = clause if most < facts.balance_paise else policy.balance_clause
        return Verdict(Denial.AMOUNT_TOO_HIGH, limiting_clause, window_days, most, offer)
    return Verdict(None, clause, window_days, most, offer)
