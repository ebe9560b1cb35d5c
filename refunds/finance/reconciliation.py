"""Compares the ledger with each gateway's own list, after taking in whatever a lost webhook would have told us."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from itertools import islice

from django.db.models import Q
from django.utils import timezone

from refunds import gateways, notices
from refunds.gateways import OutcomeUnknown, Report
from refunds.gateways.base import RUPEES, NoSuchThing
from refunds.ledger import mirrors, transitions
from refunds.models import Difference, GatewayAccount, Leg, Payment, Reconciliation
from refunds.payouts import chargeback_sync, gateway_sync, leg_status, send, shop_totals
from refunds.periods import Period
from tenants import audit, cases, rupees
from tenants.jobs import leases
from tenants.models import WorkItem
from tenants.scope import current_tenant

MOST_PAYMENTS_ASKED = 200  # in one run, about the shop's totals
MOST_ATTEMPTS = 3
DAILY_AT = time(4)
LEASE = timedelta(minutes=30)

Progress = Callable[[str], None]

_AT_THE_GATEWAY = (Leg.Status.UNKNOWN, *leg_status.ACCEPTED_LEGS)


@dataclass
class _Findings:
    matched: list[int] = field(default_factory=list)  # paise
    differences: list[Difference] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def ask_for(period: Period, *, actor: str) -> Reconciliation:
    """Leave a run for a worker. A second click joins the run that the first one asked for."""
    wanted = {"first_day": period.first_day, "last_day": period.last_day, "is_daily": False, "finished_at": None}
    run = Reconciliation.objects.filter(**wanted).first()
    run = run or Reconciliation.objects.create(**wanted, asked_by=actor, due_at=timezone.now())
    leases.nudge(run)
    return run


def run_now(period: Period, *, actor: str, progress: Progress) -> Reconciliation:
    """The row is born leased, so that no worker takes it from under the command."""
    run = Reconciliation.objects.create(
        first_day=period.first_day, last_day=period.last_day, asked_by=actor, due_at=timezone.now() + LEASE
    )
    _carry_out(run, progress)
    return run


def run_when_due(run_id: str) -> None:
    if run := leases.claim(Reconciliation, run_id, duration=LEASE):
        _carry_out(run, lambda _: None)


def schedule_daily_run() -> None:
    tenant = current_tenant()
    tomorrow = tenant.local_date(timezone.now()) + timedelta(days=1)
    due_at = datetime.combine(tomorrow, DAILY_AT, tenant.zone)
    defaults = {"first_day": tomorrow, "last_day": tomorrow, "asked_by": audit.SYSTEM, "due_at": due_at}
    Reconciliation.objects.get_or_create(is_daily=True, finished_at=None, defaults=defaults)


def _carry_out(run: Reconciliation, progress: Progress) -> None:
    period = Period.of() if run.is_daily else Period(run.first_day, run.last_day)
    findings = _Findings()
    if run.attempts > MOST_ATTEMPTS:
        findings.problems.append(f"The run was cut short {MOST_ATTEMPTS} times.")
    else:
        for account in _accounts(period):
            try:
                _compare(account, period, findings, progress)
            except OutcomeUnknown as error:
                findings.problems.append(f"{account} could not be compared. {error}")
    with leases.holding(Reconciliation, run.pk, run.lease):
        _finish(run, period, findings)


def _accounts(period: Period) -> list[GatewayAccount]:
    """The current gateway, any real one that was used in the period, and a store, whose refunds the others repeat."""
    current = gateways.current_account()
    used = Q(pk__in=period.legs().values("refund__gateway_account")) & ~Q(kind=GatewayAccount.Kind.SANDBOX)
    store = Q() if current.is_sandbox else Q(kind=GatewayAccount.Kind.SHOPIFY)
    accounts = GatewayAccount.objects.filter(used | store | Q(pk=current.pk), is_disconnected=False)
    return sorted(accounts, key=lambda account: (not account.is_store, account.kind))


def _compare(account: GatewayAccount, period: Period, findings: _Findings, progress: Progress) -> None:
    progress(f"Reading {account}'s refunds from {period.first_day} to {period.last_day}…")
    # Read before the gateway's list, so that a refund made meanwhile is not reported as missing there.
    sent = period.legs().filter(refund__gateway_account=account, status__in=_AT_THE_GATEWAY, is_transfer=False)
    legs = list(sent.select_related("refund__order", "payment"))
    with gateways.calling(account):
        reports = gateways.connect(account).refunds_between(period.start, period.end)
    reports = [report for report in reports if report.currency == RUPEES or gateway_sync.leg_of(account, report)]
    reports += _look_for_the_rest(account, legs, reports)
    if not account.is_sandbox:
        _sync(account, period, reports, progress)

    seen = set()
    for report in reports:
        leg = gateway_sync.leg_of(account, report)
        if leg and leg.gateway_refund_id not in ("", report.gateway_refund_id):
            leg = None  # a second refund under one reference
        if leg and leg.status in _AT_THE_GATEWAY and not report.has_failed:
            seen.add(leg.pk)
            if (leg.amount_paise, RUPEES) == (report.amount_paise, report.currency):
                findings.matched.append(leg.amount_paise)
            else:
                findings.differences.append(_difference(Difference.Kind.AMOUNT_DIFFERS, leg, report))
        elif not report.has_failed and not gateway_sync.is_release(report) and not _is_mirror(report):
            findings.differences.append(_difference(Difference.Kind.ONLY_AT_GATEWAY, None, report))
    still_sent = set(sent.values_list("pk", flat=True))
    missing = [leg for leg in legs if leg.pk in still_sent and leg.pk not in seen]
    findings.differences += [_difference(Difference.Kind.ONLY_HERE, leg, None) for leg in missing]


def _is_mirror(report: Report) -> bool:
    return mirrors.original_of(report.gateway_refund_id, gateway_sync.payment_of(report)) is not None


def _look_for_the_rest(account: GatewayAccount, legs: list[Leg], reports: list[Report]) -> Iterator[Report]:
    """Our clock and the gateway's may put a refund on different sides of midnight."""
    listed = {name for report in reports for name in (report.reference, report.gateway_refund_id) if name}
    for leg in legs:
        if not listed & {leg.pk, leg.gateway_refund_id}:
            with suppress(NoSuchThing), gateways.calling():
                if report := gateways.connect(account).find(send.instruction_for(leg.refund, leg)):
                    yield report


def _sync(account: GatewayAccount, period: Period, reports: list[Report], progress: Progress) -> None:
    for count, report in enumerate(reports, start=1):
        gateway_sync.record_refund(account, report)
        if count % 500 == 0:
            progress(f"{count:,} of {len(reports):,} refunds…")
    chargeback_sync.sync(account, since=period.start - chargeback_sync.LONGEST_LIFE)

    # A payment that was not yet captured has no balance, so no refund would ever ask about it again.
    refunded_or_uncaptured = Q(refunded_elsewhere_paise__gt=0) | Q(gateway_captured_paise=0)
    payments = Payment.objects.filter(refunded_or_uncaptured, captured_at__gte=period.start)
    doubted = (
        payment
        for payment in payments.select_related("order").order_by("-captured_at")
        if (payment.gateway_captured_paise == 0 or shop_totals.needs_comparing(payment))
        and gateway_sync.is_payment_of(account, payment)
    )
    for payment in islice(doubted, MOST_PAYMENTS_ASKED):
        with suppress(NoSuchThing):
            gateway_sync.sync_payment(account, payment)


def _difference(kind: Difference.Kind, leg: Leg | None, report: Report | None) -> Difference:
    difference = Difference(kind=kind)
    if report:
        payment = gateway_sync.payment_of(report)
        difference.order_number = payment.order.number if payment else ""
        difference.payment_reference = payment.reference if payment else next(iter(report.payment_references), "")
        difference.gateway_refund_id = report.gateway_refund_id
        difference.gateway_paise = report.amount_paise if report.currency == RUPEES else None
    if leg:
        difference.refund, difference.order_number = leg.refund, leg.refund.order.number
        difference.payment_reference, difference.here_paise = leg.payment.reference, leg.amount_paise
        difference.gateway_refund_id = difference.gateway_refund_id or leg.gateway_refund_id
    return difference


def _finish(run: Reconciliation, period: Period, findings: _Findings) -> None:
    run.first_day, run.last_day = period.first_day, period.last_day
    run.matched, run.matched_paise = len(findings.matched), sum(findings.matched)
    run.finished_at, run.problem = timezone.now(), " ".join(findings.problems)
    run.due_at, run.lease = None, ""
    run.save()
    for difference in findings.differences:
        difference.reconciliation = run
    Difference.objects.bulk_create(sorted(findings.differences, key=lambda d: Difference.Kind.values.index(d.kind)))
    audit.record(
        "reconciliation.finished",
        actor=run.asked_by,
        reconciliation_id=run.pk,
        matched=run.matched,
        differences=len(findings.differences),
        is_complete=not run.problem,
    )
    for difference in findings.differences:
        _open_case(difference)
    if run.is_daily:
        schedule_daily_run()
        if run.problem:
            summary = f"The daily reconciliation is incomplete. {run.problem}"
            case = cases.open_case(WorkItem.Kind.REFUND_MISMATCH, subject_id="reconciliation", summary=summary)
            notices.email_finance_about(case)
        else:
            cases.close_resolved(WorkItem.Kind.REFUND_MISMATCH, subject_id="reconciliation")


def _open_case(difference: Difference) -> None:
    """Once for each difference, not every day. One that the gateway never acknowledged is in hand as `unknown`."""
    refund, run = difference.refund, difference.reconciliation
    if refund is None or not difference.gateway_refund_id:
        return
    if difference.kind == Difference.Kind.AMOUNT_DIFFERS and difference.gateway_paise is None:
        return  # it is in another currency, which opened a case as the report was recorded
    same = Difference.objects.filter(
        refund=refund, kind=difference.kind, gateway_refund_id=difference.gateway_refund_id
    )
    if not same.exclude(reconciliation=run).exists():
        paise = difference.gateway_paise
        found = "is missing from" if paise is None else f"shows as {rupees.display(paise)} in"
        what = f"{found} {refund.gateway_account}'s list ({difference.gateway_refund_id})."
        transitions.open_case(WorkItem.Kind.REFUND_MISMATCH, refund, what)
