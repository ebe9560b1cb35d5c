"""Reconciliation, and the accountant's exports."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django import forms
from django.db.models import Count
from django.http import HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from refunds import gateways
from refunds.finance import export, item_export, needs_attention, reconciliation
from refunds.models import Difference, Reconciliation
from refunds.periods import Period
from tenants import audit, spreadsheets
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view, page_of
from tenants.errors import Refused
from tenants.models import WorkItem

RUNS_SHOWN = 10


class PeriodForm(forms.Form):
    first_day = forms.DateField(required=False)
    last_day = forms.DateField(required=False)


@console_view(Permission.READ_AUDIT)
@require_safe
def show(request: ConsoleRequest, run_id: str = "") -> HttpResponse:
    return _show(request, run_id)


def _show(request: ConsoleRequest, run_id: str = "", *, refused: dict[str, object] | None = None) -> HttpResponse:
    finished = Reconciliation.objects.filter(finished_at__isnull=False).order_by("-finished_at")
    shown = get_object_or_404(Reconciliation.objects.all(), pk=run_id) if run_id else finished.first()
    differences = Difference.objects.filter(reconciliation=shown)
    context = {
        "run": shown,
        "counts": dict(differences.order_by().values_list("kind").annotate(Count("pk"))),
        "page": page_of(request, differences),
        "earlier": finished.annotate(difference_count=Count("differences"))[:RUNS_SHOWN],
        "next_run": Reconciliation.objects.filter(is_daily=True, finished_at=None).first(),
        "account": gateways.current_account(),
        "period": Period.of(),
        "open_mismatches": needs_attention.open_cases(WorkItem.Kind.REFUND_MISMATCH).count(),
        "refused": refused,
    }
    return render(request, "refunds/reconciliation.html", context, status=400 if refused else 200)


@console_view(Permission.SETTLE)
@require_http_methods(["GET", "POST"])
def run(request: ConsoleRequest) -> HttpResponse:
    if request.method == "GET":  # a reload of the page that refused a period
        return redirect("refunds:reconciliation", request.staff.tenant.slug)
    try:
        period = _period(request.POST)
    except Refused as refusal:
        return _show(request, refused={"form": "run", "typed": request.POST, "why": refusal.message})
    asked = reconciliation.ask_for(period, actor=request.staff.email)
    return redirect("refunds:reconciliation_run", request.staff.tenant.slug, asked.pk)


@console_view(Permission.READ_AUDIT)
@require_safe
def export_csv(request: ConsoleRequest) -> HttpResponseBase:
    return _download(request, "refunds", export.HEADER, export.rows)


@console_view(Permission.READ_AUDIT)
@require_safe
def export_items_csv(request: ConsoleRequest) -> HttpResponseBase:
    return _download(request, "refunded-items", item_export.HEADER, item_export.rows)


def _download(
    request: ConsoleRequest, name: str, header: Sequence[str], rows: Callable[[Period], Iterator[list[Any]]]
) -> HttpResponseBase:
    try:
        period = _period(request.GET)
    except Refused as refusal:
        return _show(request, refused={"form": "export", "typed": request.GET, "why": refusal.message})
    first_day, last_day = period.first_day, period.last_day
    audit.record("accounts.exported", actor=request.staff.email, file=name, first_day=first_day, last_day=last_day)
    filename = f"{request.staff.tenant.slug}-{name}-{first_day}-to-{last_day}.csv"
    return spreadsheets.download(filename, header, rows(period))


def _period(data: QueryDict) -> Period:
    if not (form := PeriodForm(data)).is_valid():
        raise Refused("invalid", "Give each day in the form 2026-04-01.")
    return Period.of(**form.cleaned_data)
