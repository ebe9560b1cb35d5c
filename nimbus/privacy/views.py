"""The owner's privacy pages. An address is only ever posted, so that it stays out of URLs and access logs."""

from typing import Any

from django import forms
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from agent import retention
from agent.models import Retention
from nimbus.privacy import customers
from refunds import privacy as records
from refunds.models import Customer
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view, go_to, page_of
from tenants.errors import Conflict
from tenants.privacy import mail_to


class FindForm(forms.Form):
    email = forms.EmailField(label="Their email address", widget=forms.EmailInput({"autocomplete": "off"}))


class RetentionForm(forms.ModelForm):
    # The period may be empty, so without this an empty POST would turn it off.
    is_whole = forms.BooleanField(initial=True, widget=forms.HiddenInput)

    class Meta:
        model = Retention
        fields = ["days"]
        labels = {"days": "Days to keep a chat after its last message"}
        widgets = {"days": forms.NumberInput({"placeholder": "No limit"})}
        help_texts = {"days": "From 1 to 3,650, or empty for no limit. Deleting starts an hour after you save."}


class EraseForm(forms.Form):
    confirmation = forms.CharField(widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}))

    def __init__(self, customer: Customer, *args: Any) -> None:
        super().__init__(*args)
        self.address = customer.email
        self.fields["confirmation"].label = f"Type {self.address} to confirm"

    def clean_confirmation(self) -> None:
        if self.cleaned_data["confirmation"].lower() != self.address:
            raise forms.ValidationError("That is not this customer's address. Nothing was erased.")


@console_view(Permission.MANAGE)
@require_safe
def index(request: ConsoleRequest) -> HttpResponse:
    return _index(request)


@console_view(Permission.MANAGE)
@require_POST
def find(request: ConsoleRequest) -> HttpResponse:
    form = FindForm(request.POST)
    if form.is_valid():
        if customer := customers.find(form.cleaned_data["email"]):
            return redirect("privacy:customer", request.staff.tenant.slug, customer.pk)
        form.add_error("email", "No customer has this address. If they were erased, it is no longer known.")
    return _index(request, find_form=form, status=400)


@console_view(Permission.MANAGE)
@require_POST
def set_retention(request: ConsoleRequest) -> HttpResponse:
    form = RetentionForm(request.POST)
    if not form.is_valid():
        return _index(request, retention_form=form, status=400)
    days = form.cleaned_data["days"]
    retention.set_period(days, owner=request.staff)
    done = "The period is saved." if days else "Chats are kept with no limit."
    if days and (past := retention.expired(days).count()):
        done += f" In an hour, {past:,} chat{pluralize(past)} already past it will be deleted."
    return go_to(request, reverse("privacy:index", args=[request.staff.tenant.slug]), done)


@console_view(Permission.MANAGE)
@require_safe
def detail(request: ConsoleRequest, customer_id: str) -> HttpResponse:
    customer = get_object_or_404(Customer, pk=customer_id)
    return _detail(request, customer, EraseForm(customer))


@console_view(Permission.MANAGE)
@require_POST
def export(request: ConsoleRequest, customer_id: str) -> HttpResponse:
    held = customers.export(get_object_or_404(Customer, pk=customer_id), owner=request.staff)
    disposition = content_disposition_header(True, f"{request.staff.tenant.slug}-{customer_id}.json")
    readable = {"ensure_ascii": False, "indent": 2}
    return JsonResponse(held, json_dumps_params=readable, headers={"Content-Disposition": disposition})


@console_view(Permission.MANAGE)
@require_POST
def erase(request: ConsoleRequest, customer_id: str) -> HttpResponse:
    customer = get_object_or_404(Customer, pk=customer_id)
    form = EraseForm(customer, request.POST)
    # Once they are erased there is no address to type, and a second click should not look like a failure.
    if not customer.erased_at and not form.is_valid():
        return _detail(request, customer, form, status=400)
    try:
        customers.erase(customer, owner=request.staff)
    except Conflict as refusal:
        return _detail(request, customer, form, status=refusal.status)  # which lists the obstacles
    url = reverse("privacy:customer", args=[request.staff.tenant.slug, customer.pk])
    return go_to(request, url, "The customer is erased. Amounts and the audit log are unchanged.")


def _index(request: ConsoleRequest, *, status: int = 200, **bound: forms.BaseForm) -> HttpResponse:
    period = retention.current()
    context = {
        "find_form": FindForm(),
        "retention_form": RetentionForm(initial={"days": period.days}),
        "retention": period,
        "page": page_of(request, Customer.objects.filter(erased_at__isnull=False).order_by("-erased_at", "pk")),
    }
    return render(request, "privacy/index.html", context | bound, status=status)


def _detail(request: ConsoleRequest, customer: Customer, form: EraseForm, *, status: int = 200) -> HttpResponse:
    context = {
        "customer": customer,
        "form": form,
        "counts": {
            "Orders": customer.orders.count(),
            "Refunds": customer.refunds.count(),
            "Chats": customer.sessions.count(),
            "Emails": mail_to(customer.pk, customer.email).count(),
        },
        "obstacles": list(records.obstacles(customer)),
        "uploads": records.unimported_uploads(),
    }
    return render(request, "privacy/customer.html", context, status=status)
