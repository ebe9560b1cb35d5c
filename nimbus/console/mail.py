"""The outbox. With no mail server set, this is the only place where an email can be read."""

from django import forms
from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from nimbus.console.forms import DatesForm
from tenants.console import ConsoleRequest, console_view
from tenants.console.paging import long_page_of
from tenants.models import Email
from tenants.spend import budgets


class Filters(DatesForm):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": "Address, order or subject", "data-key": "/", "size": 22}),
    )
    status = forms.ChoiceField(required=False, choices=[("", "Any"), *Email.Status.choices])

    field_order = ["q", "status"]


@console_view()
def index(request: ConsoleRequest) -> HttpResponse:
    filters = Filters(request.GET)
    lookups = filters.lookups(status="status", since="created_at__gte", until="created_at__lte")
    emails = _emails().filter(**lookups).order_by("-created_at", "pk")
    if text := filters.cleaned_data.get("q"):
        emails = emails.filter(Q(to__icontains=text) | Q(subject__icontains=text) | Q(order_number=text))
    context = {"filters": filters, "page": long_page_of(request, emails), "sends_mail": settings.NIMBUS_SENDS_MAIL}
    return render(request, "console/mail.html", context)


@console_view()
def detail(request: ConsoleRequest, email_id: str) -> HttpResponse:
    return render(request, "console/email.html", {"email": get_object_or_404(_emails(), pk=email_id)})


def _emails() -> QuerySet[Email]:
    return Email.objects.exclude(key__startswith=budgets.OPERATORS_ALERT)
