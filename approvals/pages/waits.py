"""Everything that is awaited, and the page on which staff end a wait."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from approvals.pages import search
from approvals.waits import cancellations, deadlines, returns
from refunds.claims import goods
from refunds.finance import needs_attention
from refunds.ledger.waits import FOR_THE_CUSTOMER
from refunds.models import Photo, Wait, WaitingFor
from tenants import cases
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view, page_of, paging
from tenants.errors import Refused
from tenants.models import WorkItem

TABS = {
    "returns": ("Returns", [WaitingFor.RETURN]),
    "cancellations": ("Cancellations", [WaitingFor.CANCELLATION]),
    "customers": ("On customers", FOR_THE_CUSTOMER),
}


class Filters(forms.Form):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": "Order, email, name or refund id", "data-key": "/", "class": "wide"}),
    )


class ReceiptForm(forms.Form):
    note = forms.CharField(label="Note for the reviewer", required=False, max_length=Wait.LONGEST_TEXT)

    def __init__(self, data: Any, wait: Wait) -> None:
        super().__init__(data)
        self.item_ids, names = list(wait.units), goods.names_of(wait.order)
        for place, (item_id, units) in enumerate(wait.units.items()):
            label, hint = names.get(item_id, item_id), f"Of {units}"
            limits = {"min_value": 0, "max_value": units, "initial": units}
            self.fields[f"units{place}"] = forms.IntegerField(label=label, help_text=hint, **limits)

    @property
    def units(self) -> list[forms.BoundField]:
        return [self[f"units{place}"] for place in range(len(self.item_ids))]

    def received(self) -> dict[str, int] | None:
        return {id: self.cleaned_data[f"units{place}"] for place, id in enumerate(self.item_ids)} or None


@console_view()
@require_safe
def index(request: ConsoleRequest) -> HttpResponse:
    """A wait is due for as long as it is open, or its refund waits its turn."""
    filters = Filters(request.GET)
    found, its_cases = (
        Wait.objects.filter(due_at__isnull=False),
        needs_attention.open_cases(WorkItem.Kind.ORDER_ATTENTION),
    )
    if filters.is_valid() and (text := filters.cleaned_data["q"]):
        found = found.filter(Q(order__in=search.orders(text)) | Q(refund_id=text))
        its_cases = its_cases.filter(order_number__icontains=text)
    by_kind = dict(found.order_by().values_list("kind").annotate(Count("pk")))
    tabs = {name: (label, sum(by_kind.get(kind, 0) for kind in kinds)) for name, (label, kinds) in TABS.items()}
    tabs["cases"] = ("Need a person", its_cases.count())
    if (tab := request.GET.get("show", "")) not in tabs:
        tab = next((name for name, (_, count) in tabs.items() if count), "returns")
    context: dict[str, Any] = {"filters": filters, "tabs": tabs, "tab": tab}
    if tab == "cases":
        return render(request, "approvals/waits.html", context | {"page": page_of(request, its_cases)})
    found = found.filter(kind__in=TABS[tab][1])
    page = page_of(request, found.select_related("refund", "order__customer").order_by("deadline", "pk"))
    context |= {
        "page": page,
        "rows": [(wait, named_units(wait, wait.units)) for wait in page],
        "page_sum": paging.sum_of(page, found, "refund__amount_paise"),
    }
    return render(request, "approvals/waits.html", context)


@console_view()
@require_safe
def detail(request: ConsoleRequest, wait_id: str) -> HttpResponse:
    wait = _wait(wait_id)
    return _detail(request, wait, ReceiptForm(None, wait))


@console_view(Permission.HANDLE_CASES)
@require_http_methods(["GET", "POST"])
def act(request: ConsoleRequest, wait_id: str) -> HttpResponse:
    """A refusal is shown at this address, so a reload may come back to it as a GET."""
    wait = _wait(wait_id)
    form = ReceiptForm(request.POST, wait)
    try:
        if request.method == "POST":
            _act(request, wait, form)
            messages.success(request, "Recorded.")
    except Refused as refusal:
        return _detail(request, _wait(wait_id), form, refusal)
    return redirect("approvals:wait", request.staff.tenant.slug, wait_id)


@console_view(Permission.HANDLE_CASES)
@require_POST
def close_case(request: ConsoleRequest, case_id: str) -> HttpResponse:
    case = get_object_or_404(WorkItem, kind=WorkItem.Kind.ORDER_ATTENTION, pk=case_id)
    cases.close_case(case, actor=request.staff.email)
    messages.success(request, f"Case {case.pk} is closed.")
    return redirect("approvals:waits", request.staff.tenant.slug)


@console_view()
@require_safe
def photo(request: ConsoleRequest, photo_id: str) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(Photo, pk=photo_id).jpeg), content_type="image/jpeg")


def named_units(wait: Wait, units: dict[str, int]) -> str:
    names = goods.names_of(wait.order)
    return ", ".join(f"{count} \N{MULTIPLICATION SIGN} {names.get(id, id)}" for id, count in units.items())


def _act(request: ConsoleRequest, wait: Wait, form: ReceiptForm) -> None:
    match request.POST.get("action"):
        case "receive" | "receive_nothing" as action if wait.refund and wait.kind == WaitingFor.RETURN:
            if not form.is_valid():
                raise Refused("invalid", "Nothing was recorded. Correct the form below.")
            units = form.received() if action == "receive" else {}
            returns.receive(wait.refund, units, actor=request.staff.email, note=form.cleaned_data["note"])
        case "stopped" | "too_late" as action:
            cancellations.answer(wait.pk, staff=request.staff, is_stopped=action == "stopped")
        case "stop":
            deadlines.stop(wait.pk, staff=request.staff)
        case _:
            raise Refused("invalid", "Choose what to record.")


def _wait(wait_id: str) -> Wait:
    return get_object_or_404(Wait.objects.select_related("refund", "order__customer"), pk=wait_id)


def _detail(request: ConsoleRequest, wait: Wait, form: ReceiptForm, refusal: Refused | None = None) -> HttpResponse:
    context = {
        "wait": wait,
        "refund": wait.refund,
        "awaited": named_units(wait, wait.units),
        "received": named_units(wait, wait.received or {}),
        "can_receive": returns.can_receive(wait),
        "form": form,
        "refusal": refusal,
    }
    return render(request, "approvals/wait.html", context, status=refusal.status if refusal else 200)
