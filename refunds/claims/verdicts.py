"""What comes of judging a claim."""

from collections.abc import Mapping
from datetime import date
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from refunds.claims.amounts import Line
from refunds.claims.kinds import Finding
from refunds.claims.rules import Need


class Denial(StrEnum):
    """Each is also the name of its notice."""

    OPEN_CHARGEBACK = "open_chargeback"
    OUTSIDE_WINDOW = "outside_window"
    NOTHING_LEFT = "nothing_left"
    AMOUNT_TOO_HIGH = "amount_too_high"
    NOT_OFFERED = "not_offered"
    ON_TIME = "on_time"
    ALREADY_DISPATCHED = "already_dispatched"
    NOT_COVERED = "not_covered"  # the records bear the claim out for other items only
    EXCLUDED = "excluded"
    ALREADY_REFUNDED = "already_refunded"
    NOTHING_DUE = "nothing_due"
    # There is no refund to make, but nothing is recorded against the customer.
    TOO_EARLY = "too_early"
    PERSON = "person"

    @property
    def is_recorded(self) -> bool:
        return self not in (Denial.TOO_EARLY, Denial.PERSON)

    @property
    def is_about_the_balance(self) -> bool:
        return self in (Denial.OPEN_CHARGEBACK, Denial.NOTHING_LEFT)


class Unknown(StrEnum):
    """A fact that the rule needs, and the shop has not given."""

    SHIPPING = "shipping"
    TAGS = "tags"
    SKU = "sku"
    DELIVERY_DATE = "delivery_date"
    UNITS = "units"  # how many of a line were in which parcel


class Verdict(NamedTuple):
    """A tuple, since the what-if makes a million, and a frozen dataclass is several times slower to build."""

    denial: Denial | None
    clause: str
    window_days: int | None
    most_paise: int = 0  # that whoever asks may have
    offer_paise: int = 0  # what to propose when the customer names no amount

    finding: Finding = Finding.UNPROVEN
    covered: Mapping[str, int] = MappingProxyType({})  # units, by item
    left_out: Mapping[str, Denial] = MappingProxyType({})  # by item
    lines: tuple[Line, ...] = ()  # what paying it would use up
    fee_paise: int = 0
    due_paise: int | None = None  # by the rule. None for a double charge, and where it can't be worked out
    pays_parts: bool = False  # not the balance, so another refund may have paid the same without saying so
    needs: tuple[Need, ...] = ()
    unknown: tuple[Unknown, ...] = ()
    promised_on: date | None = None
    delivered_on: date | None = None  # the latest, of the goods that it speaks of
    window_is_from_delivery: bool = False

    @property
    def is_eligible(self) -> bool:
        return self.denial is None
