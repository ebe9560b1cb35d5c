"""Past cases, and what a policy makes of each: the gate's own functions over the facts that it stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from approvals import triggers
from approvals.triggers import Trigger
from refunds import eligibility
from refunds.eligibility import Denial, Facts
from refunds.models import Assessment, Consent, Policy, Status
from tenants.database import in_batches


class Route(StrEnum):
    AUTOMATIC = "automatic"
    REVIEWED = "reviewed"
    DECLINED = "declined"


class Review(StrEnum):
    UNCHANGED = "approved unchanged"
    EDITED = "edited"
    REJECTED = "rejected"


_DENIALS = {
    Denial.OPEN_CHARGEBACK: "The order had an open chargeback.",
    Denial.OUTSIDE_WINDOW: "It is outside the window.",
    Denial.NOTHING_LEFT: "Nothing was left to refund.",
    Denial.AMOUNT_TOO_HIGH: "It is more than was left to refund.",
}


class Outcome(NamedTuple):
    route: Route
    amount_paise: int
    fired: tuple[Trigger, ...] = ()
    denial: Denial | None = None

    @property
    def why(self) -> str:
        if self.denial:
            return _DENIALS[self.denial]
        if self.fired:
            return str(self.fired[0])
        return "It is eligible, and no trigger fires." if self.route == Route.AUTOMATIC else "No policy covers it."


@dataclass(frozen=True, slots=True)
class Case:
    refund_id: str
    order_number: str
    region: str
    tier: str
    at: datetime
    facts: Facts
    denial: str
    route: Route  # the one that it really took
    amount_paise: int
    review: Review | None
    withheld_paise: int  # by a reviewer's cut or rejection


def cases(since: datetime | None = None) -> Iterator[Case]:
    """Each request that policy declined or the gate judged, newest first. A proposal never confirmed is neither."""
    declined = Q(stage=Assessment.Stage.PROPOSAL) & ~Q(denial="")
    rows = Assessment.objects.filter(declined | Q(stage=Assessment.Stage.CONFIRMATION), refund__is_rehearsal=False)
    rows = rows.filter(created_at__gte=since) if since else rows
    columns = ["id", "order__number", "customer__region", "customer__tier", "packet", "status", "released_by"]
    columns += ["proposed_paise", "amount_paise"]
    stored = Cast("facts", TextField())  # pydantic reads JSON faster than it reads what `json` has read
    fields = ["pk", "created_at", "stored", "denial", *(f"refund__{name}" for name in columns)]
    found = in_batches(rows.annotate(stored=stored).values_list(*fields, named=True), "-pk")
    for _, at, facts, denial, pk, number, region, tier, packet, status, released_by, asked, paid in found:
        route = Route.DECLINED if denial else Route.REVIEWED if packet else Route.AUTOMATIC
        review, withheld = None, 0
        if status == Status.REJECTED:
            review, withheld = Review.REJECTED, asked
        elif packet and released_by:
            review, withheld = Review.UNCHANGED if paid == asked else Review.EDITED, max(asked - paid, 0)
        yield Case(
            pk, number, region, tier, at, Facts.model_validate_json(facts), denial, route, asked, review, withheld
        )


def judge(policy: Policy | None, case: Case) -> Outcome:
    if policy is None:
        return Outcome(Route.REVIEWED, case.amount_paise)
    facts = case.facts
    if facts.consent in (Consent.CUSTOMER, Consent.WAIVED):  # which of the two was the policy's choice
        consent = Consent.CUSTOMER if policy.needs_confirmation else Consent.WAIVED
        facts = facts if consent == facts.consent else facts.model_copy(update={"consent": consent})
    verdict = eligibility.decide(policy, facts)
    amount_paise = facts.amount_paise or verdict.offer_paise
    if verdict.denial == Denial.AMOUNT_TOO_HIGH and case.denial != Denial.AMOUNT_TOO_HIGH:
        amount_paise = verdict.most_paise  # the customer would have been offered less
    elif verdict.denial:
        return Outcome(Route.DECLINED, case.amount_paise, denial=verdict.denial)
    if amount_paise != facts.amount_paise:
        facts = facts.model_copy(update={"amount_paise": amount_paise})
    fired = tuple(triggers.fired(policy, facts))
    return Outcome(Route.REVIEWED if fired else Route.AUTOMATIC, amount_paise, fired)
