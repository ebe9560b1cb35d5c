"""The audit log, and the two reports that an auditor asks for first."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from nimbus.console.events import Told
from nimbus.console.forms import DatesForm
from tenants import audit, audit_exports
from tenants.console import ConsoleRequest, console_view, page_of
from tenants.models import AuditEvent
from tenants.staff import Permission

_IS_AN_APPROVAL = Q(action__in=["approval.approved", "approval.first_approved"]) | Q(data__paid_now=True)

REPORTS = {
    "": ("All events", Q()),
    "just_under": ("Edits to just under the threshold", Q(data__just_under_the_threshold=True)),
    "past_evidence": ("Approvals past the evidence", _IS_AN_APPROVAL & Q(data__past_the_evidence=True)),
}


class Filters(DatesForm):
    report = forms.ChoiceField(required=False, choices=[(name, name) for name in REPORTS], widget=forms.HiddenInput)
    actor = forms.CharField(
        required=False, max_length=254, widget=forms.TextInput({"placeholder": "An email, agent or system"})
    )
    action = forms.CharField(
        required=False, max_length=60, widget=forms.TextInput({"list": "actions", "placeholder": "Such as approval"})
    )
    order = forms.CharField(required=False, max_length=100, widget=forms.TextInput({"size": 12, "data-key": "/"}))

    field_order = ["actor", "action", "order"]

    def events(self) -> QuerySet[AuditEvent]:
        lookups = self.lookups(
            actor="actor__istartswith",
            action="action__startswith",
            order="order_number",
            since="at__date__gte",
            until="at__date__lte",
        )
        return AuditEvent.objects.filter(REPORTS[self.cleaned_data.get("report", "")][1], **lookups)


@console_view(Permission.READ_AUDIT)
def index(request: ConsoleRequest) -> HttpResponse:
    filters = Filters(request.GET)
    page = page_of(request, filters.events().order_by("-seq"))
    context = {
        "filters": filters,
        "report": filters.cleaned_data.get("report", ""),
        "reports": [(name, label) for name, (label, _) in REPORTS.items()],
        "actions": AuditEvent.objects.values_list("action", flat=True).distinct().order_by("action"),
        "page": page,
        "rows": [Told(event) for event in page],
    }
    return render(request, "console/audit.html", context)


@console_view(Permission.READ_AUDIT)
def chain(request: ConsoleRequest) -> HttpResponse:
    """Loaded after the page, because it hashes every event again."""
    context: dict[str, Any] = {"public_key": audit_exports.public_key()}
    try:
        context["head"] = audit.verify(request.staff.tenant)
    except audit.BrokenChain as error:
        context["fault"] = str(error)
    return render(request, "console/audit.html#chain", context)
