"""Gathers the facts about a refund from the records, and keeps the snapshot behind each decision."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from refunds import eligibility, gateways
from refunds.claims import explanations
from refunds.claims.amounts import Line, Part
from refunds.claims.kinds import MEANT_BY, Claim, Finding
from refunds.claims.rules import Need, rule_for
from refunds.eligibility import Facts, Verdict
from refunds.ledger import balances, parts, surroundings, twins
from refunds.ledger.balances import Balance
from refunds.models import (
    HOLDING_MONEY,
    Assessment,
    Consent,
    Leg,
    Order,
    Policy,
    Reason,
    Refund,
    Status,
    WaitingFor,
)
from refunds.models.orders import is_cancelled, is_partly_refunded, is_refunded
from tenants import audit
from tenants.rupees import display
from tenants.scope import current_tenant

CUSTOMER_TOTAL_SPAN = timedelta(days=30)
COURTESY_TOTAL_SPAN = timedelta(days=90)
CHANGED_CLAIM_SPAN = timedelta(days=7)


@dataclass(frozen=True)
class Judgement:
    policy: Policy
    facts: Facts
    verdict: Verdict
    balance: Balance  # apart from the refund that was judged
    others_on_order: list[Refund]  # rehearsals too, and only with the fields that `surroundings` reads
    payouts_are_held: bool

    @property
    def statuses_on_order(self) -> list[str]:
        return [other.status for other in self.others_on_order if not other.is_rehearsal]

    def can_pay(self, legs: list[Leg]) -> bool:
        """Whether the money is still there, whatever has become of the claim."""
        fits = (self.facts.amount_paise or 0) <= self.balance.paise and self.balance.has_room_for(legs)
        return fits and not self.balance.has_open_chargeback

    def doubts_since(self, earlier: Facts) -> list[str]:
        """What has come to light against the refund since an earlier decision."""
        return [*self.facts.doubts_since(earlier), *self.doubts_about_the_claim(earlier)]

    def doubts_about_the_claim(self, earlier: Facts) -> list[str]:
        """Of one that still passes."""
        if not (self.facts.kind.has_rule and self.verdict.is_eligible):
            return []
        doubts, before = [], eligibility.decide(self.policy, earlier)
        if self._is_weaker_than(before):
            doubts.append("The shop's records of the parcel have changed, and no longer bear the claim out.")
        if self._has_lost_units(before):
            doubts.append("Some of its units have since been refunded.")
        if set(self.verdict.needs) - set(before.needs):
            doubts.append("The shop no longer calls this order cancelled.")
        if self.verdict.pays_parts and (paise := self.facts.unnamed_paise - earlier.unnamed_paise) > 0:
            doubts.append(f"{display(paise)} has since been refunded elsewhere, and may have been for the same thing.")
        return doubts

    def _has_lost_units(self, before: Verdict) -> bool:
        """A short return claims fewer, and has lost none."""
        was = {line.id: line.quantity for line in before.lines if line.part == Part.ITEM}
        return any(item.units_left < min(item.claimed, was.get(item.id, 0)) for item in self.facts.items)

    def _is_weaker_than(self, before: Verdict) -> bool:
        """Whether the records now say less for the claim, or for some of its items."""
        now, best_first = self.verdict, list(Finding)
        has_lost_ground = before.covered.keys() - now.covered.keys() or set(now.unknown) - set(before.unknown)
        return bool(has_lost_ground) or best_first.index(now.finding) > best_first.index(before.finding)


def judge_request(
    order: Order,
    policy: Policy,
    *,
    claim: Claim,
    amount_paise: int | None = None,
    consent: Consent = Consent.CUSTOMER,
) -> Judgement:
    """Judge a refund that is being asked for now."""
    parts.check_claimed_items(order, claim)
    return _judge(order, policy, claim, amount_paise, consent, own=None)


def judge_again(refund: Refund, *, amount_paise: int | None = None) -> Judgement:
    """Today's balance, totals and parcels, under the policy and the date of the request: waiting closes no window.

    Another amount than the refund's own is a reviewer's edit.
    """
    amount_paise = refund.amount_paise if amount_paise is None else amount_paise
    return _judge(refund.order, refund.policy, Claim.of(refund), amount_paise, Consent(refund.consent), own=refund)


def save_snapshot(refund: Refund, stage: Assessment.Stage, judgement: Judgement) -> None:
    Assessment.objects.create(
        refund=refund,
        stage=stage,
        facts=judgement.facts.model_dump(mode="json"),
        denial=judgement.verdict.denial or "",
        clause=judgement.verdict.clause,
    )


def doubts_since_release(refund: Refund, now: Judgement) -> list[str]:
    """What the gate or the last reviewer did not know. Finance may pay in spite of it, within the balance."""
    at_release, denial = refund.assessments.exclude(stage=Assessment.Stage.SENDING).latest("pk"), now.verdict.denial
    doubts = now.doubts_since(Facts.model_validate(at_release.facts))
    if denial and denial != at_release.denial and not denial.is_about_the_balance:
        doubts.append(f"The claim would no longer pass. {explanations.of_verdict(now.facts, now.verdict)}")
    return doubts


def _judge(
    order: Order, policy: Policy, claim: Claim, amount_paise: int | None, consent: Consent, *, own: Refund | None
) -> Judgement:
    tenant, now = current_tenant(), timezone.now()
    balance = balances.of(order, apart_from=own)
    around = surroundings.of(order, apart_from=own, since=now - COURTESY_TOTAL_SPAN, today=tenant.local_date(now))
    others = [other for other in around.refunds if not other.is_rehearsal]
    on_order = [other for other in others if other.order_id == order.pk]
    confirmed = [other for other in on_order if other.confirmed_at]
    holding = [other for other in on_order if other.status in HOLDING_MONEY]
    is_sandbox = own.gateway_account.is_sandbox if own and own.gateway_account else not around.has_real_gateway
    refunded_paise = balance.captured_paise - balance.paise
    duplicates_paise = _total(other for other in holding if other.reason == Reason.DUPLICATE)
    unproven = [other for other in others if other.is_unproven and other.reason != Reason.DUPLICATE]
    refunded_lines = [*(line for other in holding for line in _lines(other)), *parts.refunded_elsewhere(order)]
    facts = Facts(
        reason=claim.kind.reason,
        claim=claim.name,
        amount_paise=amount_paise,
        consent=consent,
        is_reviewers_edit=own is not None and amount_paise != own.amount_paise,
        amount_is_reviewers=own is not None and own.amount_paise != own.proposed_paise,
        is_relabelled=own is not None and own.is_relabelled,
        is_judged_again=own is not None,
        is_returned=own is not None and _is_returned(own, claim),
        other_items_wait=any(o.status == Status.WAITING and Part.ITEM in {x.part for x in _lines(o)} for o in holding),
        placed_on=tenant.local_date(order.placed_at),
        requested_on=tenant.local_date(own.created_at if own else now),
        balance_paise=balance.paise,
        is_unpaid=not balance.payments,
        evidence_paise=balance.evidence_paise(duplicates_refunded_paise=duplicates_paise),
        has_open_chargeback=balance.has_open_chargeback,
        status_contradicts_balance=_is_undone(order, claim, refunded_paise=refunded_paise),
        shop_has_cancelled=is_cancelled(order.status),
        may_have_a_twin=twins.may_have_a_twin(order, balance.payments),
        order_refunded_paise=refunded_paise,
        earlier_refunds=len(confirmed),
        earlier_refund_was_cut=any(
            other.status == Status.REJECTED or other.amount_paise < other.proposed_paise for other in confirmed
        ),
        follows_another_claim=any(
            _was_declined_or_reviewed(other)
            and (other.claim or MEANT_BY[other.reason]) != claim.name
            and other.updated_at > now - CHANGED_CLAIM_SPAN
            for other in on_order
        ),
        fees_kept_paise=sum(other.fee_paise for other in holding),
        unnamed_paise=_unnamed_paise(balance, holding, duplicates_paise=duplicates_paise),
        unproven_paise=_total(other for other in unproven if other.order_id == order.pk),
        customer_30_day_paise=_total(others, since=now - CUSTOMER_TOTAL_SPAN),
        courtesy_90_day_paise=_total(
            (other for other in unproven if other.reason == Reason.COURTESY), since=now - COURTESY_TOTAL_SPAN
        ),
        automatic_today_paise=around.automatic_today_paise,
        customer_is_marked=order.customer.always_review,
        automatic_refunds_are_off=around.automatic_refunds_are_off,
        gateway_is_sandbox=is_sandbox,
        store_is_stale=bool(order.store_id) and _store_is_stale(),
        **parts.facts_of(order, claim, paid_paise=balance.price_paise, refunded=refunded_lines),
    )
    with_rehearsals = [other for other in around.refunds if other.order_id == order.pk]
    return Judgement(
        policy, facts, eligibility.decide(policy, facts), balance, with_rehearsals, around.payouts_are_held
    )


def _store_is_stale() -> bool:
    store = gateways.store_account()
    return store is None or store.is_stale


def _is_returned(refund: Refund, claim: Claim) -> bool:
    needs_a_return = Need.RETURN in rule_for(refund.policy, claim.name).needs  # which spares most refunds a query
    return needs_a_return and refund.waits.filter(received__isnull=False).exists()


def _is_undone(order: Order, claim: Claim, *, refunded_paise: int) -> bool:
    """A cancelled order is no surprise to someone who asks for it to be cancelled."""
    is_off = is_cancelled(order.status) and not claim.kind.stops_the_order
    return is_off or is_refunded(order.status) or (is_partly_refunded(order.status) and not refunded_paise)


def _unnamed_paise(balance: Balance, holding: list[Refund], *, duplicates_paise: int) -> int:
    """What was paid above a refund's lines names nothing, and a second charge given back is not for the goods."""
    named_paise = sum(min(other.amount_paise, parts.named_paise(_lines(other), balance.order)) for other in holding)
    in_the_store_paise = sum(line.amount_paise for line in parts.refunded_elsewhere(balance.order))
    named_paise += min(in_the_store_paise, sum(balance.elsewhere.values()))
    surplus_paise = min(duplicates_paise, max(balance.captured_paise - balance.order.total_paise, 0))
    return max(balance.captured_paise - balance.paise - named_paise - surplus_paise, 0)


def _was_declined_or_reviewed(other: Refund) -> bool:
    has_met_the_gate = other.confirmed_at is not None and other.waiting_for != WaitingFor.PHOTO
    return other.status == Status.DENIED or (has_met_the_gate and other.released_by != audit.SYSTEM)


def _lines(other: Refund) -> list[Line]:
    return [Line.model_validate(line) for line in other.lines]


def _total(others: Iterable[Refund], *, since: datetime | None = None) -> int:
    return sum(
        other.amount_paise
        for other in others
        if other.status in HOLDING_MONEY and other.confirmed_at and (not since or other.confirmed_at > since)
    )
