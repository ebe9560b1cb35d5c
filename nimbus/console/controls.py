"""Approval limits, the second approver and two-step sign-in. Everyone may read them; the owner sets them."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from approvals import authority
from nimbus.console.forms import REFUNDABLE
from tenants.access import sign_in, staff, tenant_settings
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view, go_to
from tenants.console.forms import RupeesField


def _limit(label: str, *, when_empty: str = "No limit", help_text: str = "") -> RupeesField:
    widget = forms.TextInput({"placeholder": when_empty})
    return RupeesField(label=label, required=False, validators=REFUNDABLE, widget=widget, help_text=help_text)


class ControlsForm(forms.Form):
    finance_oncall_limit_paise = _limit("Finance on-call may approve up to")
    finance_lead_limit_paise = _limit("Finance lead may approve up to")
    finance_director_limit_paise = _limit("Finance director may approve up to")
    two_approvers_above_paise = _limit(
        "Two approvers above",
        when_empty="Off",
        help_text="For refunds that are reviewed: two different people, each within their own limit.",
    )
    editor_may_approve = forms.BooleanField(
        label="Whoever edits an amount may then approve it", required=False, help_text="For a team of one."
    )
    requires_totp = forms.BooleanField(
        label="Require two-step sign-in",
        required=False,
        help_text="Everyone, you included, must then use an authenticator app to open the console or the staff API.",
    )
    # Every other field may be empty, so without this an empty POST would turn every control off.
    is_whole = forms.BooleanField(initial=True, widget=forms.HiddenInput)


@console_view()
def show(request: ConsoleRequest) -> HttpResponse:
    return render(request, "console/controls.html", _context(ControlsForm(initial=vars(request.staff.tenant))))


@console_view(Permission.MANAGE)
@require_POST
def change(request: ConsoleRequest) -> HttpResponse:
    form = ControlsForm(request.POST)
    if not form.is_valid():
        template = "console/controls.html#form" if request.htmx else "console/controls.html"
        return render(request, template, _context(form), status=400)
    del form.cleaned_data["is_whole"]
    tenant_settings.change(request.staff, **form.cleaned_data)
    return go_to(request, reverse("console:controls", args=[request.staff.tenant.slug]), "The controls are saved.")


def _context(form: ControlsForm) -> dict[str, Any]:
    team = staff.everyone()
    with_totp = set(sign_in.with_totp().filter(pk__in=[person.user.pk for person in team]))
    return {
        "form": form,
        "team": [(person, authority.limit_paise(person), person.user in with_totp) for person in team],
        "ceiling_paise": authority.most_that_can_be_approved_paise(team),
    }
