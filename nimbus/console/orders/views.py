"""Every order, and one order's page."""

from django import forms
from django.db.models import Case, Exists, OuterRef, When
from django.http import HttpResponse
from django.shortcuts import redirect, render

from approvals.pages import search
from nimbus.console.orders import records
from refunds.ledger import transitions
from refunds.models import Order, Payment
from refunds.orders.stored import spellings
from tenants.console import ConsoleRequest, console_view, page_of
from tenants.console.paging import long_page_of
from tenants.errors import NotFound

LISTED = ["number", "placed_at", "status", "total_paise", "customer__name", "customer__email", "customer__erased_at"]


class Filters(forms.Form):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": "Order number, email or name", "data-key": "/", "class": "wide"}),
    )


@console_view()
def index(request: ConsoleRequest) -> HttpResponse:
    filters = Filters(request.GET)
    text = filters.cleaned_data["q"] if filters.is_valid() else ""
    # Or order 1001 would be lost among 10010 to 10019.
    the_very_one_first = [Case(When(number__in=spellings(text), then=0), default=1)] if text else []
    found = search.orders(text) if filters.is_valid() else Order.objects.none()
    found, every = (
        orders.select_related("customer")
        .only(*LISTED)
        .annotate(is_paid=Exists(Payment.objects.filter(order=OuterRef("pk"))))
        .order_by(*the_very_one_first, "-placed_at", "-pk")
        for orders in (found, Order.objects.all())
    )
    page = long_page_of(request, found, read_from=every)
    return render(request, "console/orders.html", {"filters": filters, "page": page})


@console_view()
def detail(request: ConsoleRequest) -> HttpResponse:
    if not (number := request.GET.get("number")):
        return redirect("console:orders", request.staff.tenant.slug)
    if (order := records.find(number)) is None:
        raise NotFound("order_not_found", f"There is no order “{number[:100]}”.")
    context = {
        "order": order,
        "records": records.of(order),
        "page": page_of(request, order.refunds.order_by("-created_at", "pk")),
        "open_refund": transitions.open_refunds(order).first(),
        "chats": records.chats_about(order),
    }
    return render(request, "console/order.html", context)
