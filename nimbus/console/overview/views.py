"""How refunds are going, what the model costs, and the switches that stop things."""

import statistics
from datetime import date, timedelta

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from agent import planners
from nimbus.console.overview import charts, endings, figures
from refunds.periods import Period
from tenants import cases
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view, go_to
from tenants.database import planned_for_reports
from tenants.errors import Refused
from tenants.jobs import switches
from tenants.models import Budget, Switch, WorkItem
from tenants.spend import budgets

PERIODS = ["7", "30", "90"]
EFFECTS = {
    Switch.Kind.PAYOUTS: "Approved refunds wait, and each is sent once when this is cleared.",
    Switch.Kind.AUTOMATIC_REFUNDS: "Nothing is paid without a reviewer.",
    Switch.Kind.EMAIL: "Emails wait in the outbox. The chat goes on.",
}


class SwitchForm(forms.Form):
    kind = forms.ChoiceField(choices=Switch.Kind.choices)
    to = forms.ChoiceField(choices=[("set", "set"), ("cleared", "cleared")])
    reason = forms.CharField(max_length=200, required=False)


@console_view()
def show(request: ConsoleRequest) -> HttpResponse:
    tenant = request.staff.tenant
    days = _days(request)
    period, budget = Period(days[0], days[-1]), Budget.objects.first()
    with planned_for_reports():
        automatic, reviewed, pending = figures.paid(period)
        requests, waits = figures.requests(period), figures.review_waits_s(period)
        classes = figures.by_traffic_class(period)
    spend = budgets.monthly_spend(tenant, budget.monthly_paise) if budget else None
    alerts = WorkItem.objects.filter(kind=WorkItem.Kind.BUDGET, closed_at=None).order_by("opened_at")
    is_set = {(switch.kind, switch.tenant_id) for switch in switches.in_force()}
    context = {
        "period": str(len(days)),
        "periods": PERIODS,
        "days": period,
        "pending": pending,
        "total": automatic + reviewed,
        "automatic": automatic,
        "reviewed": reviewed,
        "rehearsals": requests.rehearsals,
        "paid": charts.columns(days, {"Automatic": automatic.by_day, "Reviewed": reviewed.by_day}),
        "handoffs": charts.columns(days, {"Handoffs": figures.handoffs_by_day(period)}),
        "reviews": len(waits),
        "median_wait_s": statistics.median(waits) if waits else None,
        "waits": charts.bars(figures.in_bands(waits)),
        "reasons": charts.bars(requests.by_reason),
        "outcomes": charts.bars(requests.by_status),
        "spend": spend,
        "alert_percent": budgets.ALERT_PERCENT,
        "classes": classes,
        "uses_claude": planners.uses_claude(),
        "alerts": [(alert, budgets.alert_text(alert, spend)) for alert in alerts],
        "switches": [
            (kind, EFFECTS[kind], (kind, tenant.pk) in is_set, (kind, None) in is_set) for kind in Switch.Kind
        ],
    }
    return render(request, "console/overview.html", context)


@console_view()
@require_safe
def conversations(request: ConsoleRequest) -> HttpResponse:
    """A fragment, because it judges every chat of the period, and the switches must not wait for that."""
    days = _days(request)
    context = {"period": len(days), "since": days[0], "endings": endings.count(Period(days[0], days[-1]))}
    return render(request, "console/endings.html", context)


@console_view(Permission.SET_SWITCHES)
@require_POST
def switch(request: ConsoleRequest) -> HttpResponse:
    """The form names the state that it wants, so a second click or a stale tab can't flip it back."""
    form, member = SwitchForm(request.POST), request.staff
    if not form.is_valid():
        raise Refused("invalid", "Choose a switch, and give a reason of at most 200 characters.")
    kind, to = Switch.Kind(form.cleaned_data["kind"]), form.cleaned_data["to"]
    if to == "set":
        switches.set_switch(kind, tenant=member.tenant, actor=member.email, reason=form.cleaned_data["reason"])
    else:
        switches.clear_switch(kind, tenant=member.tenant, actor=member.email)
        if switches.is_set(kind):
            return _back(request, f"“{kind.label}” is cleared here, but is still set for the whole platform.")
    return _back(request, f"“{kind.label}” is {to}.")


@console_view(Permission.SET_SWITCHES)
@require_POST
def close_alert(request: ConsoleRequest, case_id: str) -> HttpResponse:
    cases.close_case(get_object_or_404(WorkItem, pk=case_id, kind=WorkItem.Kind.BUDGET), actor=request.staff.email)
    return _back(request, "The budget alert is closed.")


def _days(request: ConsoleRequest) -> list[date]:
    length = request.GET["days"] if request.GET.get("days") in PERIODS else "30"
    return [timezone.localdate() - timedelta(days=ago) for ago in reversed(range(int(length)))]


def _back(request: ConsoleRequest, message: str) -> HttpResponse:
    return go_to(request, reverse("console:overview", args=[request.staff.tenant.slug]), message)
