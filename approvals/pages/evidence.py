"""What a refund has been given since it was asked for, as staff see it on its packet and its page."""

from typing import Any

from approvals.pages.waits import named_units
from approvals.waits import reasons
from refunds.finance import payout_details
from refunds.models import Refund


def of(refund: Refund) -> dict[str, Any]:
    waits = list(refund.waits.all())
    for wait in waits:
        wait.order = refund.order
    return {
        "photos": list(reasons.photos_of(refund)),
        "waits": [(wait, named_units(wait, wait.received or {})) for wait in waits],
        "details": payout_details.with_flags().filter(refund=refund, is_current=True).first(),
    }
