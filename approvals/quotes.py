"""What would come of a claim now, by the same rules and triggers as a refund. It changes nothing."""

from dataclasses import dataclass

from approvals import triggers
from approvals.triggers import Trigger
from refunds import eligibility
from refunds.claims import explanations
from refunds.claims.rules import Route
from refunds.eligibility import Denial, Facts, Verdict
from refunds.models import Policy

_NO_REFUND = {Denial.TOO_EARLY: Route.TOO_EARLY, Denial.PERSON: Route.PERSON}


@dataclass(frozen=True)
class Quote:
    route: Route
    amount_paise: int  # 0 unless it is automatic or reviewed
    facts: Facts
    verdict: Verdict
    fired: tuple[Trigger, ...] = ()

    @property
    def why(self) -> str:
        return " ".join(map(str, self.fired)) or explanations.of_verdict(self.facts, self.verdict)


def of(policy: Policy, facts: Facts, *, verdict: Verdict | None = None) -> Quote:
    """Pure. With no amount among the facts, it is for what the policy offers. Give their `verdict` if it is at hand."""
    verdict = verdict or eligibility.decide(policy, facts)
    if verdict.denial:
        return Quote(route_of(verdict.denial), 0, facts, verdict)
    if facts.amount_paise is None:
        facts = facts.model_copy(update={"amount_paise": verdict.offer_paise})
    fired = tuple(triggers.fired(policy, facts, verdict=verdict))
    return Quote(Route.REVIEW if fired else Route.AUTOMATIC, facts.amount_paise or 0, facts, verdict, fired)


def route_of(denial: Denial) -> Route:
    return _NO_REFUND.get(denial, Route.DECLINE)
