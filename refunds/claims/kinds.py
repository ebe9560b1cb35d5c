"""The table of claims. One that is added here is known to the rules, the editor, the API, the tools and the chat."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum

from django.utils.translation import gettext_noop as _
from pydantic import BaseModel

from refunds.claims.goods import NEVER_ARRIVES, Progress
from refunds.models import Reason, Refund


class Finding(StrEnum):
    """What the records make of a claim."""

    SUPPORTED = "supported"
    UNPROVEN = "unproven"
    TOO_EARLY = "too_early"
    CONTRADICTED = "contradicted"


class Parcel(BaseModel, frozen=True):
    """Where some goods are, by their latest shipment. None is unknown."""

    progress: Progress | None = None
    shipped_on: date | None = None
    delivered_on: date | None = None
    may_be_split: bool = False  # another shipment, which was not lost, may hold some of the units

    @property
    def is_still_to_come(self) -> bool:
        return self.progress in (Progress.UNDISPATCHED, Progress.IN_TRANSIT)


@dataclass(frozen=True)
class Dates:
    requested_on: date
    promised_on: date | None
    grace_days: int
    window_ends_on: date  # the policy's own, from the order


def _late(parcel: Parcel, dates: Dates) -> Finding:
    if parcel.progress == Progress.DELIVERED and parcel.delivered_on and dates.promised_on:
        return Finding.SUPPORTED if parcel.delivered_on > dates.promised_on else Finding.CONTRADICTED
    if dates.promised_on and dates.requested_on <= dates.promised_on:  # nothing can be late yet
        return Finding.CONTRADICTED if parcel.progress == Progress.DELIVERED else Finding.TOO_EARLY
    return _once_delivered(parcel, dates)


def _not_received(parcel: Parcel, dates: Dates) -> Finding:
    if parcel.progress in NEVER_ARRIVES:
        return Finding.SUPPORTED
    if parcel.progress == Progress.DELIVERED:
        return Finding.CONTRADICTED
    if dates.promised_on:
        is_early = dates.requested_on < dates.promised_on + timedelta(days=dates.grace_days)
    else:  # or a parcel that is never scanned again could never be claimed
        is_early = parcel.is_still_to_come and dates.requested_on <= dates.window_ends_on
    return Finding.TOO_EARLY if is_early else Finding.UNPROVEN


def _cancel(parcel: Parcel, dates: Dates) -> Finding:
    if parcel.progress is None:
        return Finding.UNPROVEN
    return Finding.SUPPORTED if parcel.progress == Progress.UNDISPATCHED else Finding.CONTRADICTED


def _once_delivered(parcel: Parcel, dates: Dates) -> Finding:
    return Finding.TOO_EARLY if parcel.is_still_to_come else Finding.UNPROVEN


def _once_seen(parcel: Parcel, dates: Dates) -> Finding:
    """Nobody has seen what is in a lost parcel."""
    return Finding.CONTRADICTED if parcel.progress == Progress.LOST else _once_delivered(parcel, dates)


def _their_word(parcel: Parcel, dates: Dates) -> Finding:
    return Finding.UNPROVEN


@dataclass(frozen=True)
class Kind:
    reason: Reason
    label: str
    in_their_words: str  # on a button in the chat
    ground: str  # ends "I can ask for a refund of ₹79 on order 1001, …"
    check: Callable[[Parcel, Dates], Finding] = _once_delivered
    declined_as: str | None = None  # the denial, if the records contradict it. With none, it is reviewed
    has_window: bool = True  # unless its rule gives one
    has_grace: bool = False  # its check waits out the rule's `grace_days`
    stops_the_order: bool = False
    has_rule: bool = True


# Refunds, snapshots and rules are stored by these names: rename none.
CLAIMS = {
    "late": Kind(Reason.DELAY, _("Late"), _("It arrived late"), _("for the delay"), _late, declined_as="on_time"),
    "not_received": Kind(
        Reason.DELAY,
        _("Not received"),
        _("It has not arrived"),
        _("as not received"),
        _not_received,
        has_window=False,
        has_grace=True,
    ),
    "cancel": Kind(
        Reason.COURTESY,
        _("Cancelled"),
        _("I want to cancel my order"),
        _("as a cancellation"),
        _cancel,
        declined_as="already_dispatched",
        has_window=False,
        stops_the_order=True,
    ),
    "unwanted": Kind(Reason.COURTESY, _("Unwanted"), _("I want to return it"), _("as a return"), _once_seen),
    "damaged": Kind(Reason.COURTESY, _("Damaged"), _("It arrived damaged"), _("for the damage"), _once_seen),
    "wrong_item": Kind(
        Reason.COURTESY, _("Wrong item"), _("I got the wrong item"), _("for the wrong item"), _once_seen
    ),
    "missing_item": Kind(Reason.COURTESY, _("Missing item"), _("An item is missing"), _("for what was missing")),
    "charged_twice": Kind(
        Reason.DUPLICATE,
        _("Charged twice"),
        _("I was charged twice"),
        _("as a duplicate charge"),
        _their_word,
        has_rule=False,
    ),
    "other": Kind(Reason.COURTESY, _("Anything else"), _("Something else"), _("as a courtesy"), _their_word),
}

MEANT_BY: dict[str, str] = {Reason.DELAY: "late", Reason.DUPLICATE: "charged_twice", Reason.COURTESY: "other"}


@dataclass(frozen=True)
class Claim:
    """What is asked for: one of `CLAIMS`, and how many units of which items. With no items, it is for all."""

    name: str
    items: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def meant_by(cls, reason: str) -> "Claim":
        return cls(MEANT_BY[reason])

    @classmethod
    def of(cls, refund: Refund) -> "Claim":
        return cls(refund.claim or MEANT_BY[refund.reason], refund.claimed_items)

    @property
    def kind(self) -> Kind:
        return CLAIMS[self.name]
