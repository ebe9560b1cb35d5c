"""The audit log, and the reports that an auditor asks for first."""

from django import forms
from django.db import connection
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.functional import cached_property

from nimbus.console.audit.events import describe
from nimbus.console.forms import DatesForm
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view
from tenants.console.paging import long_page_of
from tenants.models import AuditEvent
from tenants.models.audit import JUST_UNDER, PAST_THE_EVIDENCE
from tenants.scope import current_tenant

_IS_AN_APPROVAL = Q(action__in=["approval.approved", "approval.first_approved"]) | Q(data__paid_now=True)
# No index holds the flag of the last report, so this lets the index of actions serve it.
_IS_A_DECISION = Q(action__in=["approval.approved", "approval.first_approved", "approval.edited"])

REPORTS = {
    "": ("All events", Q()),
    "just_under": ("Edits to just under the threshold", JUST_UNDER),
    "past_evidence": ("Approvals past the evidence", _IS_AN_APPROVAL & PAST_THE_EVIDENCE),
    "past_rule": ("Approvals past the rule", _IS_A_DECISION & _IS_AN_APPROVAL & Q(data__past_the_rule=True)),
}

# Hops along the index from each action to the next, where DISTINCT would read every event.
_ACTIONS = """
    WITH RECURSIVE hop (action) AS (
        SELECT MIN(action) FROM tenants_auditevent WHERE tenant_id = %(tenant)s
        UNION ALL
        SELECT (SELECT MIN(action) FROM tenants_auditevent WHERE tenant_id = %(tenant)s AND action > hop.action)
        FROM hop WHERE hop.action IS NOT NULL
    )
    SELECT action FROM hop WHERE action IS NOT NULL
"""


class Filters(DatesForm):
    report = forms.ChoiceField(required=False, choices=[(name, name) for name in REPORTS], widget=forms.HiddenInput)
    actor = forms.CharField(required=False, max_length=254, widget=forms.TextInput({"placeholder": "Email, or agent"}))
    action = forms.CharField(
        required=False, max_length=60, widget=forms.TextInput({"list": "actions", "placeholder": "Such as approval"})
    )
    order = forms.CharField(required=False, max_length=100, widget=forms.TextInput({"size": 12, "data-key": "/"}))

    field_order = ["actor", "action", "order"]

    @cached_property
    def actions(self) -> list[str]:
        """Every action that this tenant's log holds."""
        with connection.cursor() as cursor:
            cursor.execute(_ACTIONS, {"tenant": current_tenant().pk})
            return [action for (action,) in cursor.fetchall()]

    def events(self) -> QuerySet[AuditEvent]:
        lookups = self.lookups(actor="actor__istartswith", order="order_number", since="at__gte", until="at__lte")
        if start := self.cleaned_data.get("action", "").lower():
            lookups["action__in"] = [action for action in self.actions if action.startswith(start)]
        return AuditEvent.objects.filter(REPORTS[self.cleaned_data.get("report", "")][1], **lookups)

    def newest_first(self) -> QuerySet[AuditEvent]:
        """By time if days are chosen, so that a day long ago is reached without reading all that came after."""
        events = self.events()
        has_days = self.cleaned_data.get("since") or self.cleaned_data.get("until")
        return events.order_by("-at", "-seq") if has_days else events.order_by("-seq")


@console_view(Permission.READ_AUDIT)
def index(request: ConsoleRequest) -> HttpResponse:
    filters = Filters(request.GET)
    page = long_page_of(request, filters.newest_first())
    context = {
        "filters": filters,
        "report": filters.cleaned_data.get("report", ""),
        "reports": [(name, label) for name, (label, _) in REPORTS.items()],
        "actions": filters.actions,
        "page": page,
        "rows": describe(page),
    }
    return render(request, "console/audit.html", context)
