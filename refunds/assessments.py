"""Gathers the facts about a refund from the records, and keeps the snapshot behind each decision."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from refunds import balances, eligibility, gateways
from refunds.eligibility import Facts, Verdict
from refunds.models import (
    HOLDING_MONEY,
    Assessment,
    Consent,
    DailyTotal,
    Order,
    Policy,
    Reason,
    Refund,
    Status,
)
from tenants import switches
from tenants.models import Switch
from tenants.scope import current_tenant


@dataclass(frozen=True)
class Judgement:
    policy: Policy
    facts: Facts
    verdict: Verdict


def judge_request(
    order: Order,
    policy: Policy,
    *,
    reason: Reason,
    amount_paise: int | None = None,
    consent: Consent = Consent.CUSTOMER,
) -> Judgement:
    """Judge a refund that is being asked for now."""
    facts = _gather(order, reason, amount_paise, consent, own=None)
    return Judgement(policy, facts, eligibility.decide(policy, facts))


def judge_again(refund: Refund, *, amount_paise: int | None = None) -> Judgement:
    """Today's balance and totals, under the policy and the date of the request: waiting closes no window."""
    amount_paise = refund.amount_paise if amount_paise is None else amount_paise
    facts = _gather(refund.order, Reason(refund.reason), amount_paise, Consent(refund.consent), own=refund)
    return Judgement(refund.policy, facts, eligibility.decide(refund.policy, facts))


def keep(refund: Refund, stage: Assessment.Stage, judgement: Judgement) -> None:
    Assessment.objects.create(
        refund=refund,
        stage=stage,
        facts=judgement.facts.model_dump(mode="json"),
        denial=judgement.verdict.denial or "",
        clause=judgement.verdict.clause,
    )


def _gather(order: Order, reason: Reason, amount_paise: int | None, consent: Consent, *, own: Refund | None) -> Facts:
    tenant, now = current_tenant(), timezone.now()
    balance = balances.of(order, apart_from=own)
    counted, on_order = Q(status__in=HOLDING_MONEY), Q(order=order)
    others = Refund.objects.filter(customer_id=order.customer_id, is_rehearsal=False).exclude(pk=own.pk if own else "")
    totals = others.aggregate(
        duplicates=_total(counted & on_order & Q(reason=Reason.DUPLICATE)),
        month=_total(counted & Q(confirmed_at__gt=now - timedelta(days=30))),
        courtesy=_total(counted & Q(confirmed_at__gt=now - timedelta(days=90), reason=Reason.COURTESY)),
        earlier=Count("pk", filter=on_order & Q(confirmed_at__isnull=False)),
        cut=Count("pk", filter=on_order & (Q(status=Status.REJECTED) | Q(amount_paise__lt=F("proposed_paise")))),
    )
    today = DailyTotal.objects.filter(day=tenant.local_date(now)).first()
    account = (own and own.gateway_account) or gateways.current_account()
    return Facts(
        reason=reason,
        amount_paise=amount_paise,
        consent=consent,
        placed_on=tenant.local_date(order.placed_at),
        requested_on=tenant.local_date(own.created_at if own else now),
        balance_paise=balance.paise,
        evidence_paise=balance.evidence_paise(duplicates_refunded_paise=totals["duplicates"]),
        has_open_chargeback=balance.has_open_chargeback,
        order_refunded_paise=balance.captured_paise - balance.paise,
        earlier_refunds=totals["earlier"],
        earlier_refund_was_cut=totals["cut"] > 0,
        customer_30_day_paise=totals["month"],
        courtesy_90_day_paise=totals["courtesy"],
        automatic_today_paise=today.automatic_paise if today else 0,
        customer_is_marked=order.customer.always_review,
        automatic_refunds_are_off=switches.is_set(Switch.Kind.AUTOMATIC_REFUNDS),
        gateway_is_sandbox=account.is_sandbox,
    )


def _total(which: Q) -> Sum:
    return Sum("amount_paise", filter=which, default=0)
