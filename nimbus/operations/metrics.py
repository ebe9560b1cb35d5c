"""Prometheus gauges. All are read from rows when asked for, so every process gives the same answer."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from django.db.models import Count, Min, QuerySet
from django.utils import timezone
from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from approvals.models import ApprovalPacket
from nimbus.operations import backlogs, holds
from refunds.models import Refund, Status
from tenants.models import Budget, Platform, Switch, Tenant, WorkItem
from tenants.scope import all_tenants
from tenants.spend import budgets


def exposition() -> bytes:
    with all_tenants():
        return generate_latest(_FromRows())


class _FromRows(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        queues = backlogs.by_queue().items()
        yield _gauge("queue_due", "Rows that are due and unclaimed.", "queue", {q: b.rows for q, b in queues})
        yield _gauge(
            "queue_age_seconds", "How long the oldest has been due.", "queue", {q: b.oldest_s for q, b in queues}
        )
        yield from _money(dict(Tenant.objects.values_list("pk", "slug")))
        yield from _spend()


def _money(slugs: dict[int, str]) -> Iterator[GaugeMetricFamily]:
    now = timezone.now()

    def count(name: str, meaning: str, rows: QuerySet) -> GaugeMetricFamily:
        counts = dict(rows.order_by().values_list("tenant").annotate(Count("pk")))
        return _gauge(name, meaning, "tenant", {slug: counts.get(pk, 0) for pk, slug in slugs.items()})

    waiting = ApprovalPacket.objects.filter(refund__status=Status.AWAITING_APPROVAL)
    yield count("packets_waiting", "Refunds that wait for a reviewer.", waiting)
    yield count("packets_overdue", "Those past their deadline.", waiting.filter(deadline__lte=now))
    yield count("cases_open", "Cases that only a person can finish.", WorkItem.objects.filter(closed_at=None))

    unknown = Refund.objects.filter(status=Status.UNKNOWN)
    yield count("refunds_unknown", "Refunds sent to a gateway that has not confirmed them.", unknown)
    since: dict[int, datetime] = dict(unknown.order_by().values_list("tenant").annotate(Min("sent_at")))
    ages = {slug: (now - (since.get(pk) or now)).total_seconds() for pk, slug in slugs.items()}
    yield _gauge("refunds_unknown_age_seconds", "How long ago the oldest of them was sent.", "tenant", ages)

    held = (
        slugs if holds.current() else Switch.objects.filter(kind=Switch.Kind.PAYOUTS).values_list("tenant", flat=True)
    )
    is_held = {slug: pk in held for pk, slug in slugs.items()}
    yield _gauge("payouts_held", "1 while the tenant's switch, or the platform's, holds payouts.", "tenant", is_held)


def _spend() -> Iterator[GaugeMetricFamily]:
    month = {
        b.tenant.slug: budgets.monthly_spend(b.tenant, b.monthly_paise) for b in Budget.objects.select_related("tenant")
    }
    yield _gauge("model_spend_paise", "Spent this month.", "tenant", {t: s.spent_paise for t, s in month.items()})
    yield _gauge("model_budget_paise", "The month's budget.", "tenant", {t: s.limit_paise for t, s in month.items()})
    ceiling_paise = Platform.objects.get().monthly_ceiling_paise
    yield GaugeMetricFamily("nimbus_model_ceiling_paise", "The month's ceiling for all tenants.", value=ceiling_paise)


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(f"nimbus_{name}", meaning, labels=[label])
    for labelled, value in values.items():
        gauge.add_metric([labelled], value)
    return gauge
