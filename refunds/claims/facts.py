"""The snapshot that a refund is judged on. It holds ids and figures, and no names."""

from datetime import date, timedelta

from pydantic import BaseModel, ConfigDict

from refunds.claims.kinds import CLAIMS, MEANT_BY, Kind, Parcel
from refunds.models import Consent, Policy, Reason, Refund


class ItemFacts(BaseModel, frozen=True):
    id: str
    quantity: int
    claimed: int  # units
    refunded: int = 0
    left_paise: int  # the value of the units that are not yet refunded
    sku: str = ""
    tags: tuple[str, ...] | None = None
    parcel: Parcel = Parcel()

    @property
    def units_left(self) -> int:
        return max(self.quantity - self.refunded, 0)

    def value_paise(self, units: int) -> int:
        """A share of what is left, so that the last unit makes up the line, in whatever order refunds come and go."""
        return self.left_paise * units // self.units_left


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
    store_is_stale: bool = False

    claim: str = ""  # blank in a snapshot that has only a reason
    items: tuple[ItemFacts, ...] = ()
    parcel: Parcel = Parcel()  # of an order that lists no items
    promised_on: date | None = None  # by the shop. See `promised_under`
    shipping_paise: int | None = None
    unlisted_paise: int = 0  # what was paid beyond the items, which is the best guess at an unknown shipping
    shipping_is_refunded: bool = False
    fixed_sum_is_paid: bool = False  # for this claim
    fees_kept_paise: int = 0
    unnamed_paise: int = 0  # refunded, here or elsewhere, for nothing in particular
    unproven_paise: int = 0  # refunded on this order on the customer's word
    follows_another_claim: bool = False  # which was lately declined or reviewed
    shop_has_cancelled: bool = False
    is_unpaid: bool = False
    amount_is_reviewers: bool = False  # since an earlier edit
    is_judged_again: bool = False  # it is a refund that was already proposed
    is_returned: bool = False  # goods have come back for it
    is_relabelled: bool = False  # by a model, from the claim that the customer plainly made to a looser one
    other_items_wait: bool = False  # in a refund that may yet fall through

    @property
    def claim_name(self) -> str:
        return self.claim or MEANT_BY[self.reason]

    @property
    def kind(self) -> Kind:
        return CLAIMS[self.claim_name]

    def promised_under(self, policy: Policy) -> date | None:
        if self.promised_on and self.promised_on >= self.placed_on:  # an earlier one is a mistake
            return self.promised_on
        if policy.promised_within_days is None:
            return None
        return self.placed_on + timedelta(days=policy.promised_within_days)

    @property
    def age_days(self) -> int:
        return max((self.requested_on - self.placed_on).days, 0)

    def doubts_since(self, earlier: "Facts") -> list[str]:
        """New signs that the money has already gone back some other way."""
        signs = {
            "status_contradicts_balance": "The shop now calls this order refunded or cancelled.",
            "may_have_a_twin": "Another order may now stand for the same purchase.",
        }
        found = [sign for fact, sign in signs.items() if getattr(self, fact) and not getattr(earlier, fact)]
        proven_before = min(earlier.evidence_paise, self.amount_paise or 0)
        if self.reason == Reason.DUPLICATE and self.evidence_paise < proven_before:
            found.append("The second charge may have gone back already: the records now show less of it.")
        return found

    @property
    def has_evidence(self) -> bool:
        return self.evidence_paise >= Refund.SMALLEST_PAISE
