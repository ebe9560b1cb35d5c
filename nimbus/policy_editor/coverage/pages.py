"""The report of cases and rupees by clause."""

from django.http import HttpResponse
from django.shortcuts import render

from nimbus.console.forms import DatesForm
from nimbus.policy_editor.coverage import totals
from refunds.periods import Period
from tenants.console import ConsoleRequest, console_view


@console_view()
def report(request: ConsoleRequest) -> HttpResponse:
    period = Period.of()
    usual = {"since": period.first_day, "until": period.last_day}
    filters = DatesForm(request.GET if usual.keys() & request.GET.keys() else usual, initial=usual)
    if not filters.is_valid():
        return render(request, "policy/by_clause.html", {"filters": filters}, status=400)
    tables = totals.by_clause(**filters.cleaned_data)
    context = {"filters": filters, "tables": tables, "overall": totals.overall(tables)}
    return render(request, "policy/by_clause.html", context)
