"""The sentences about items and parcels that come before a notice's own."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from refunds.claims.amounts import Part
from refunds.claims.goods import Progress
from refunds.claims.rules import Need
from refunds.eligibility import Denial
from tenants.rupees import display

_LINES = {
    Part.ITEM: _("%(quantity)s × %(name)s: %(amount)s."),
    Part.SHIPPING: _("Shipping: %(amount)s."),
    Part.FIXED: _("A fixed sum: %(amount)s."),
}
_LEFT_OUT = {
    Denial.EXCLUDED: _("%(name)s is left out, since clause %(clause)s of our refund policy excludes it."),
    Denial.ALREADY_REFUNDED: _("%(name)s is left out, since another refund already covers it."),
    Denial.OUTSIDE_WINDOW: _("%(name)s is left out, since its time for a refund has passed."),
    Denial.ON_TIME: _("%(name)s is left out, since it was delivered on time."),
    Denial.ALREADY_DISPATCHED: _("%(name)s is left out, since it has been dispatched."),
    Denial.TOO_EARLY: _("%(name)s is left out, since it may still arrive."),
    Denial.NOT_COVERED: _(
        "%(name)s is left out, since our records show otherwise for it. You can ask about it separately."
    ),
}
_PROGRESS = {
    Progress.UNDISPATCHED: _("Your parcel has not been dispatched yet."),
    Progress.DISPATCHED: _("Your parcel has been dispatched."),
    Progress.IN_TRANSIT: _("Your parcel is on its way."),
    Progress.DELIVERED: _("Your parcel is marked as delivered."),
    Progress.LOST: _("The courier reports your parcel as lost."),
    Progress.RETURNED: _("Your parcel has been returned to us."),
}
_NEEDS = {
    Need.PHOTO: _("We need a photo that shows the problem."),
    Need.RETURN: _("It can be refunded only once we have it back."),
    Need.CANCELLATION: _("The order is not cancelled yet: our team must stop it before it can be refunded."),
}


def breakdown(values: Mapping[str, Any]) -> Iterator[str]:
    """What an amount is made of."""
    for line in values.get("lines", ()):
        if line["amount_paise"] or line["part"] == Part.ITEM:
            yield gettext(_LINES[line["part"]]) % (line | {"amount": display(line["amount_paise"])})
    if fee_paise := values.get("fee_paise"):
        yield gettext("A fee of %(fee)s is kept back.") % {"fee": display(fee_paise)}


def preamble(values: Mapping[str, Any]) -> Iterator[str]:
    if tags := values.get("excluded_tags"):
        yield gettext("This kind of refund does not cover: %(tags)s.") % {"tags": ", ".join(tags)}
    for item in values.get("left_out", ()):
        yield gettext(_LEFT_OUT[item["why"]]) % {"name": item["name"], "clause": values["clause"]}
    for parcel in values.get("parcels", ()):
        yield of_parcel(parcel)


def of_needs(values: Mapping[str, Any]) -> list[str]:
    return [gettext(_NEEDS[need]) for need in values.get("needs", ())]


def of_parcel(parcel: Mapping[str, str]) -> str:
    where = gettext(_PROGRESS[Progress(parcel["status"])])
    tracking = " ".join(filter(None, map(parcel.get, ("carrier", "tracking_number", "tracking_url"))))
    return where + " " + gettext("Tracking: %(tracking)s") % {"tracking": tracking} if tracking else where
