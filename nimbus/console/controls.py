"""Approval limits, the second approver and two-step sign-in. Everyone may read them; the owner changes them."""

from typing import Any

from django import forms
from django.core.validators import MaxValueValidator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from approvals import authority
from refunds.models import Refund
from tenants.access import approval_controls, sign_in, staff
from tenants.access.staff import Permission, Staff
from tenants.console import ConsoleRequest, console_view, go_to
from tenants.console.forms import RupeesField
from tenants.errors import Refused
from tenants.models import ControlsProposal
from tenants.rupees import display


def _limit(label: str, *, when_empty: str = "No limit", help_text: str = "") -> RupeesField:
    widget = forms.TextInput({"placeholder": when_empty})
    most = MaxValueValidator(Refund.LARGEST_PAISE, "Enter ₹0 to ₹2 crore, or leave it empty.")
    return RupeesField(label=label, required=False, validators=[most], widget=widget, help_text=help_text)


class ControlsForm(forms.Form):
    finance_oncall_limit_paise = _limit("Finance on-call may approve up to")
    finance_lead_limit_paise = _limit("Finance lead may approve up to")
    finance_director_limit_paise = _limit("Finance director may approve up to")
    two_approvers_above_paise = _limit(
        "Two approvers above",
        when_empty="Off",
        help_text="For refunds that are reviewed or raised by hand: two different people, each within their own limit.",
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
    form = ControlsForm(initial=vars(request.staff.tenant))
    return render(request, "console/controls.html", _context(form, request.staff))


@console_view(Permission.MANAGE)
@require_POST
def change(request: ConsoleRequest) -> HttpResponse:
    form = ControlsForm(request.POST)
    if not form.is_valid():
        template = "console/controls.html#form" if request.htmx else "console/controls.html"
        return render(request, template, _context(form, request.staff), status=400)
    del form.cleaned_data["is_whole"]
    if approval_controls.change(request.staff, **form.cleaned_data):
        return _back(request, "What loosens a control waits for a second person. Any other change is saved.")
    return _back(request, "The controls are saved.")


@console_view(approval_controls.SECONDS_A_PROPOSAL)
@require_POST
def decide(request: ConsoleRequest) -> HttpResponse:
    proposal_id = request.POST.get("proposal", "")
    match request.POST.get("action"):
        case "approve":
            approval_controls.approve(proposal_id, by=request.staff)
            return _back(request, "The looser controls are in force.")
        case "discard":
            approval_controls.discard(proposal_id, by=request.staff)
            return _back(request, "Discarded. The controls stand as they were.")
    raise Refused("invalid", "Choose whether to approve or discard the change.")


def _back(request: ConsoleRequest, message: str) -> HttpResponse:
    return go_to(request, reverse("console:controls", args=[request.staff.tenant.slug]), message)


def _changes(proposal: ControlsProposal) -> list[tuple[Any, str, str]]:
    def as_text(field: forms.Field, value: int | None) -> str:
        if isinstance(value, bool):
            return "On" if value else "Off"
        return field.widget.attrs["placeholder"] if value is None else display(value)

    return [
        (field.label, as_text(field, proposal.before[name]), as_text(field, proposal.after[name]))
        for name, field in ControlsForm.base_fields.items()
        if name in proposal.after
    ]


def _context(form: ControlsForm, viewer: Staff) -> dict[str, Any]:
    team, proposal = staff.everyone(), ControlsProposal.objects.first()
    with_totp = set(sign_in.with_totp().filter(pk__in=[person.user.pk for person in team]))
    return {
        "form": form,
        "proposal": proposal,
        "changes": proposal and _changes(proposal),
        "objection": proposal and approval_controls.objection(proposal, viewer, viewer.tenant),
        "team": [(person, authority.limit_paise(person), person.user in with_totp) for person in team],
        "ceiling_paise": authority.most_that_can_be_approved_paise(team),
    }
