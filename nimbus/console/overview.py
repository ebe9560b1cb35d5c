"""How refunds are going, what the model costs, and the switches that stop things."""

import statistics
from datetime import timedelta

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from agent import claude_key
from nimbus.console import charts, past_days
from nimbus.console.figures import Figures
from refunds.models import Reason, Status
from tenants import budgets, switches, work
from tenants.console import ConsoleRequest, console_view, go_to
from tenants.errors import Refused
from tenants.models import Budget, Switch, WorkItem
from tenants.staff import Permission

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
    period = request.GET["days"] if request.GET.get("days") in PERIODS else "30"
    days = [timezone.localdate() - timedelta(days=ago) for ago in reversed(range(int(period)))]
    figures, budget = Figures(past_days.of(days)), Budget.objects.first()
    by_route = {"Automatic": figures.paid_by_day("automatic"), "Reviewed": figures.paid_by_day("reviewed")}
    waits = figures.waits_s
    ours = {switch.kind: switch for switch in Switch.objects.filter(tenant=tenant)}
    context = {
        "period": period,
        "periods": PERIODS,
        "totals": figures.paid_totals(),
        "rehearsals": figures.rehearsals(),
        "paid": charts.columns(days, by_route),
        "handoffs": charts.columns(days, {"Handoffs": figures.handoffs_by_day()}),
        "reviews": len(waits),
        "median_wait_s": statistics.median(waits) if waits else None,
        "waits": charts.bars(figures.waits_in_bands()),
        "reasons": charts.bars(figures.requests_by("reason", Reason)),
        "outcomes": charts.bars(figures.requests_by("status", Status)),
        "spend": budget and budgets.standing(tenant, budget.monthly_paise),
        "alert_percent": budgets.ALERT_PERCENT,
        "classes": figures.by_class(),
        "uses_claude": claude_key.is_set(),
        "alerts": WorkItem.objects.filter(kind=WorkItem.Kind.BUDGET, closed_at=None).order_by("opened_at"),
        "switches": [(kind, EFFECTS.get(kind, ""), ours.get(kind)) for kind in Switch.Kind],
    }
    return render(request, "console/overview.html", context)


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
    return _back(request, f"“{kind.label}” is {to}.")


@console_view(Permission.SET_SWITCHES)
@require_POST
def close_alert(request: ConsoleRequest, case_id: str) -> HttpResponse:
    work.close_item(get_object_or_404(WorkItem, pk=case_id, kind=WorkItem.Kind.BUDGET), actor=request.staff.email)
    return _back(request, "The budget alert is closed.")


def _back(request: ConsoleRequest, message: str) -> HttpResponse:
    return go_to(request, reverse("console:overview", args=[request.staff.tenant.slug]), message)
