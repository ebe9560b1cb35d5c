"""Gathers the facts about a refund from the records, and keeps the snapshot behind each decision."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from refunds import eligibility, gateways
from refunds.eligibility import Facts, Verdict
from refunds.ledger import balances, erased_customers, twins
from refunds.ledger.balances import Balance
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
from refunds.models.orders import is_partly_refunded, is_undone
from tenants.jobs import switches
from tenants.models import Switch
from tenants.scope import current_tenant

CUSTOMER_TOTAL_SPAN = timedelta(days=30)
COURTESY_TOTAL_SPAN = timedelta(days=90)


@dataclass(frozen=True)
class Judgement:
    policy: Policy
    facts: Facts
    verdict: Verdict
    balance: Balance  # apart from the refund that was judged


class _Other(NamedTuple):
    order_id: int
    status: str
    reason: str
    amount_paise: int
    proposed_paise: int
    confirmed_at: datetime


def judge_request(
    order: Order,
    policy: Policy,
    *,
    reason: Reason,
    amount_paise: int | None = None,
    consent: Consent = Consent.CUSTOMER,
) -> Judgement:
    """Judge a refund that is being asked for now."""
    return _judge(order, policy, reason, amount_paise, consent, own=None)


def judge_again(refund: Refund, *, amount_paise: int | None = None) -> Judgement:
    """Today's balance and totals, under the policy and the date of the request: waiting closes no window.

    Another amount than the refund's own is a reviewer's edit.
    """
    amount_paise = refund.amount_paise if amount_paise is None else amount_paise
    return _judge(refund.order, refund.policy, Reason(refund.reason), amount_paise, Consent(refund.consent), own=refund)


def save_snapshot(refund: Refund, stage: Assessment.Stage, judgement: Judgement) -> None:
    Assessment.objects.create(
        refund=refund,
        stage=stage,
        facts=judgement.facts.model_dump(mode="json"),
        denial=judgement.verdict.denial or "",
        clause=judgement.verdict.clause,
    )


def facts_at_release(refund: Refund) -> Facts:
    """What the gate or the last reviewer went by."""
    return Facts.model_validate(refund.assessments.exclude(stage=Assessment.Stage.SENDING).latest("pk").facts)


def _judge(
    order: Order, policy: Policy, reason: Reason, amount_paise: int | None, consent: Consent, *, own: Refund | None
) -> Judgement:
    tenant, now = current_tenant(), timezone.now()
    balance, others = balances.of(order, apart_from=own), _others(order, own, since=now - COURTESY_TOTAL_SPAN)
    on_order = [other for other in others if other.order_id == order.pk]
    today = DailyTotal.objects.filter(day=tenant.local_date(now)).first()
    account = (own and own.gateway_account) or gateways.current_account()
    refunded_paise = balance.captured_paise - balance.paise
    facts = Facts(
        reason=reason,
        amount_paise=amount_paise,
        consent=consent,
        is_reviewers_edit=own is not None and amount_paise != own.amount_paise,
        placed_on=tenant.local_date(order.placed_at),
        requested_on=tenant.local_date(own.created_at if own else now),
        balance_paise=balance.paise,
        evidence_paise=balance.evidence_paise(duplicates_refunded_paise=_total(on_order, reason=Reason.DUPLICATE)),
        has_open_chargeback=balance.has_open_chargeback,
        status_contradicts_balance=is_undone(order.status) or (is_partly_refunded(order.status) and not refunded_paise),
        may_have_a_twin=twins.may_have_a_twin(order, balance.payments),
        order_refunded_paise=refunded_paise,
        earlier_refunds=len(on_order),
        earlier_refund_was_cut=any(
            other.status == Status.REJECTED or other.amount_paise < other.proposed_paise for other in on_order
        ),
        customer_30_day_paise=_total(others, since=now - CUSTOMER_TOTAL_SPAN),
        courtesy_90_day_paise=_total(others, since=now - COURTESY_TOTAL_SPAN, reason=Reason.COURTESY),
        automatic_today_paise=today.automatic_paise if today else 0,
        customer_is_marked=order.customer.always_review,
        automatic_refunds_are_off=switches.is_set(Switch.Kind.AUTOMATIC_REFUNDS),
        gateway_is_sandbox=account.is_sandbox,
    )
    return Judgement(policy, facts, eligibility.decide(policy, facts), balance)


def _others(order: Order, own: Refund | None, *, since: datetime) -> list[_Other]:
    """The customer's confirmed refunds: all on this order, and the recent ones on any, from before an erasure too."""
    refunds = Refund.objects.filter(
        Q(order=order) | Q(confirmed_at__gt=since),
        customer_id__in=erased_customers.ids_of(order.customer),
        confirmed_at__isnull=False,
        is_rehearsal=False,
    )
    return [_Other(*row) for row in refunds.exclude(pk=own.pk if own else "").values_list(*_Other._fields)]


def _total(others: list[_Other], *, since: datetime | None = None, reason: Reason | None = None) -> int:
    return sum(
        other.amount_paise
        for other in others
        if other.status in HOLDING_MONEY
        and reason in (None, other.reason)
        and (not since or other.confirmed_at > since)
    )
