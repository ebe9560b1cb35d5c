"""Past cases, and what a policy makes of each: a quote, from the facts that the gate stored."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from approvals import quotes
from approvals.models import Revision
from approvals.quotes import Quote
from approvals.triggers import Trigger
from refunds import eligibility
from refunds.claims import rules
from refunds.claims.rules import Pays
from refunds.claims.verdicts import Unknown
from refunds.eligibility import Denial, Facts
from refunds.models import Assessment, Consent, Policy, Reason, Status, Wait
from tenants.database import in_batches

_ABOUT_THE_RAISER = ("raiser_limit", "two_approvers")


class Route(StrEnum):
    """A quote's route, as said of a case that is past. The CSV holds these words."""

    AUTOMATIC = "automatic"
    REVIEWED = "reviewed"
    PERSON = "person"
    TOO_EARLY = "too_early"
    DECLINED = "declined"

    @property
    def label(self) -> str:
        return "To a person" if self == Route.PERSON else self.replace("_", " ").capitalize()


REFUNDING = (Route.AUTOMATIC, Route.REVIEWED)
_ROUTES = {
    rules.Route.AUTOMATIC: Route.AUTOMATIC,
    rules.Route.REVIEW: Route.REVIEWED,
    rules.Route.PERSON: Route.PERSON,
    rules.Route.TOO_EARLY: Route.TOO_EARLY,
    rules.Route.DECLINE: Route.DECLINED,
}


class Review(StrEnum):
    UNCHANGED = "approved unchanged"
    EDITED = "edited"
    REJECTED = "rejected"


class Lack(NamedTuple):
    """A fact that a rule needs and a case does not hold, and what the replay does without it."""

    fact: str
    effect: str


_NO_ITEMS = Lack("The order's items", "Counted at the order's whole balance.")
_NO_PARCEL = Lack("Where the parcel was", "Counted as reviewed, since nothing proves the claim.")
_UNKNOWN = {
    Unknown.SHIPPING: Lack(
        "The shipping paid", "Counted as reviewed, and at a guess: a reviewer would set the amount."
    ),
    Unknown.TAGS: Lack("The items' tags", "Counted as reviewed. The rule might leave them out."),
    Unknown.SKU: Lack("The items' SKUs", "Counted as reviewed. The rule might leave them out."),
    Unknown.UNITS: Lack("How many units were in each parcel", "Counted as reviewed, and for all of them."),
    Unknown.DELIVERY_DATE: Lack("The delivery date", "Counted as reviewed. The window might have closed."),
}


class Outcome(NamedTuple):
    route: Route
    amount_paise: int  # where there would be no refund, what the case was for
    quote: Quote | None = None  # None if no policy covers it

    @property
    def why(self) -> str:
        return self.quote.why if self.quote else "No policy covers it."

    @property
    def is_a_guess(self) -> bool:
        """The rule pays something whose price the case does not hold, so a reviewer would set the amount."""
        quote = self.quote
        return bool(quote and quote.fired and quote.facts.kind.has_rule and quote.verdict.due_paise is None)


class Case(NamedTuple):
    refund_id: str
    order_number: str
    region: str
    tier: str
    at: datetime
    snapshot: str  # as JSON, which takes a fraction of the memory
    policy: Policy  # the version that decided it
    denial: str
    route: Route  # the one that it really took
    amount_paise: int
    review: Review | None
    withheld_paise: int  # by a reviewer's cut or rejection
    raisers_limits: tuple[Trigger, ...]  # which it passed. They are the team's controls, and no policy moves them

    @property
    def facts(self) -> Facts:
        return Facts.model_validate_json(self.snapshot)


def cases(since: datetime | None = None) -> Iterator[Case]:
    """Each request that policy declined or the gate judged, newest first. A proposal never confirmed is neither."""
    declined = Q(stage=Assessment.Stage.PROPOSAL) & ~Q(denial="")
    rows = Assessment.objects.filter(declined | Q(stage=Assessment.Stage.CONFIRMATION), refund__is_rehearsal=False)
    rows = rows.filter(created_at__gte=since) if since else rows
    columns = ["id", "order__number", "customer__region", "customer__tier", "policy", "packet", "status"]
    columns += ["released_by", "proposed_paise", "amount_paise"]
    stored = Cast("facts", TextField())  # pydantic reads JSON faster than it reads what `json` has read
    fields = ["pk", "created_at", "stored", "denial", *(f"refund__{name}" for name in columns)]
    found = in_batches(rows.annotate(stored=stored).values_list(*fields, named=True), "-pk")
    policy_of, limits = cache(lambda pk: Policy.objects.get(pk=pk)), _raisers_limits(since)
    waited = set(Wait.objects.values_list("refund", flat=True))
    for _, at, facts, denial, pk, number, region, tier, policy, packet, status, released_by, asked, paid in found:
        route = _ROUTES[quotes.route_of(Denial(denial))] if denial else Route.REVIEWED if packet else Route.AUTOMATIC
        if pk in waited and not denial:  # a wait may put off its review, or cause one, whatever the policy says
            route = _ROUTES[quotes.of(policy_of(policy), Facts.model_validate_json(facts)).route]
            route = Route.REVIEWED if pk in limits else route
        review, withheld = None, 0
        if route == Route.REVIEWED and status == Status.REJECTED:
            review, withheld = Review.REJECTED, asked
        elif route == Route.REVIEWED and packet and released_by:
            review, withheld = Review.UNCHANGED if paid == asked else Review.EDITED, max(asked - paid, 0)
        ending = (denial, route, asked, review, withheld, limits.get(pk, ()))
        yield Case(pk, number, region, tier, at, facts, policy_of(policy), *ending)


def _raisers_limits(since: datetime | None) -> dict[str, tuple[Trigger, ...]]:
    """By refund. No snapshot holds them, so they are read from the packet."""
    firsts = Revision.objects.filter(number=1, packet__refund__consent=Consent.STAFF)
    firsts = firsts.filter(created_at__gte=since) if since else firsts
    return {
        refund_id: tuple(Trigger.model_validate(each) for each in fired if each["name"] in _ABOUT_THE_RAISER)
        for refund_id, fired in firsts.values_list("packet__refund", "contents__triggers")
    }


class Replay:
    """One case, to be tried under several policies."""

    def __init__(self, case: Case) -> None:
        self.case, self.facts = case, case.facts
        self._own = eligibility.decide(case.policy, self.facts)
        # Whoever took what the rule offered would take what another rule offers. An exception's sum is its own.
        is_the_offer = self._own.is_eligible and self.facts.amount_paise == self._own.offer_paise
        self._took_the_offer = is_the_offer and self.facts.consent != Consent.EXCEPTION

    def under(self, policy: Policy | None) -> Outcome:
        if policy is None:
            return Outcome(Route.REVIEWED, self.case.amount_paise)
        quote = self._quote(policy)
        route = _ROUTES[quote.route]
        if route not in REFUNDING:
            return Outcome(route, self.case.amount_paise, quote)
        if passed := [limit for limit in self.case.raisers_limits if quote.amount_paise > limit.limit_paise]:
            passed = [limit.model_copy(update={"total_paise": quote.amount_paise}) for limit in passed]
            route, quote = Route.REVIEWED, replace(quote, route=rules.Route.REVIEW, fired=(*quote.fired, *passed))
        return Outcome(route, quote.amount_paise, quote)

    def _quote(self, policy: Policy) -> Quote:
        facts, changes = self.facts, dict[str, Any]()
        is_the_policys_choice = facts.consent in (Consent.CUSTOMER, Consent.WAIVED)
        if is_the_policys_choice and policy.needs_confirmation != self.case.policy.needs_confirmation:
            changes["consent"] = Consent.CUSTOMER if policy.needs_confirmation else Consent.WAIVED
        elif eligibility.decides_alike(policy, self.case.policy, facts.claim_name):
            return quotes.of(policy, facts, verdict=self._own)
        facts = facts.model_copy(update=changes) if changes else facts
        asked = facts.model_copy(update={"amount_paise": None}) if self._took_the_offer else facts
        verdict = eligibility.decide(policy, asked)
        quote = quotes.of(policy, facts if verdict.offer_paise == facts.amount_paise else asked, verdict=verdict)
        if quote.verdict.denial == Denial.AMOUNT_TOO_HIGH and self.case.denial != Denial.AMOUNT_TOO_HIGH:
            # The customer would have been offered less.
            return quotes.of(policy, quote.facts.model_copy(update={"amount_paise": quote.verdict.most_paise}))
        return quote


def lacks(policy: Policy, quote: Quote) -> list[Lack]:
    facts, found = quote.facts, [_UNKNOWN[fact] for fact in quote.verdict.unknown]
    is_from_before_items = not facts.claim and facts.kind.has_rule
    if is_from_before_items and rules.rule_for(policy, facts.claim_name).pays in (Pays.ITEMS, Pays.ITEMS_AND_SHIPPING):
        found.append(_NO_ITEMS)
    if facts.reason == Reason.DELAY and any(trigger.name == "unproven" for trigger in quote.fired):
        parcels = [item.parcel for item in facts.items] or [facts.parcel]
        if not any(parcel.progress for parcel in parcels):
            found.append(_NO_PARCEL)
    return found
