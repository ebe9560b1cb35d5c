"""A verdict in plain English, for staff and for the shop's own server. Customers get `refunds.notices`."""

from datetime import date

from django.template.defaultfilters import pluralize

from refunds.claims.facts import Facts
from refunds.claims.goods import Progress
from refunds.claims.kinds import Finding, Parcel
from refunds.claims.rules import Need
from refunds.claims.verdicts import Denial, Verdict
from tenants.rupees import display

_DENIALS = {
    Denial.OPEN_CHARGEBACK: "The order has an open chargeback.",
    Denial.OUTSIDE_WINDOW: "It is outside the window of {window} from {start}.",
    Denial.NOTHING_LEFT: "Nothing is left to refund.",
    Denial.AMOUNT_TOO_HIGH: "It is more than the {most} that can be refunded.",
    Denial.NOT_OFFERED: "The policy gives no refund for this claim.",
    Denial.ON_TIME: "It was promised by {promised}, and delivered on {delivered}.",
    Denial.ALREADY_DISPATCHED: "It has been dispatched, so it can't be cancelled.",
    Denial.NOT_COVERED: "The claim is taken to be about other items, whose records fit it better.",
    Denial.EXCLUDED: "The rule for this claim leaves such items out.",
    Denial.ALREADY_REFUNDED: "What this claim pays has been refunded already.",
    Denial.NOTHING_DUE: "The rule for this claim comes to less than ₹1.",
    Denial.TOO_EARLY: "It is too early for this claim, since the goods may still arrive.",
    Denial.PERSON: "A person decides this claim.",
}
_ITEMS_LEFT_OUT = {
    Denial.OUTSIDE_WINDOW: "It is outside the window.",
    Denial.ON_TIME: "It was delivered on time.",
    Denial.ALREADY_REFUNDED: "It has been refunded already.",
}
_FINDINGS = {
    Finding.SUPPORTED: "The records support the claim.",
    Finding.UNPROVEN: "The records neither support nor contradict the claim.",
    Finding.TOO_EARLY: "The goods may still arrive.",
    Finding.CONTRADICTED: "The records contradict the claim.",
}
_PROGRESS = {
    None: "Nothing is known of its delivery",
    Progress.UNDISPATCHED: "Not dispatched",
    Progress.DISPATCHED: "Dispatched",
    Progress.IN_TRANSIT: "In transit",
    Progress.DELIVERED: "Delivered",
    Progress.LOST: "Lost",
    Progress.RETURNED: "Returned to the sender",
}


def of_verdict(facts: Facts, verdict: Verdict) -> str:
    if verdict.denial:
        return _of_denial(verdict.denial, facts, verdict)
    if verdict.finding == Finding.SUPPORTED and Need.RETURN in verdict.needs:
        return "The claim rests on the return of the goods."
    if verdict.finding == Finding.SUPPORTED and Need.CANCELLATION in verdict.needs:
        return "The claim rests on the shop stopping the order."
    return _FINDINGS[verdict.finding]


def of_item_left_out(denial: Denial) -> str:
    return _ITEMS_LEFT_OUT.get(denial) or _DENIALS[denial]


def _of_denial(denial: Denial, facts: Facts, verdict: Verdict) -> str:
    is_from_delivery = verdict.window_is_from_delivery
    return _DENIALS[denial].format(
        window=f"{verdict.window_days} day{pluralize(verdict.window_days)}",
        start="delivery" if is_from_delivery else f"the order on {_day(facts.placed_on)}",
        most=display(verdict.most_paise),
        promised=_day(verdict.promised_on),
        delivered=_day(verdict.delivered_on) if verdict.delivered_on else "or before that day",
    )


def of_parcel(parcel: Parcel) -> str:
    return _PROGRESS[parcel.progress] + (f" on {_day(parcel.delivered_on)}" if parcel.delivered_on else "")


def _day(day: date | None) -> str:
    return f"{day.day} {day:%B %Y}" if day else "an unknown day"
