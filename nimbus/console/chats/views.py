"""Every conversation in which a customer wrote, and one conversation's page."""

from django import forms
from django.conf import settings
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from agent.dialogue import transcripts
from agent.models import Session
from nimbus.console.chats import outcomes, search, stored_endings
from nimbus.console.forms import DatesForm, DayField
from tenants.console import ConsoleRequest, console_view
from tenants.console.paging import long_page_of
from tenants.database import planned_for_reports

LISTED = [
    "last_active_at",
    "channel",
    "ending",
    "rating",
    "rated_at",
    "customer__language",
    "customer__name",
    "customer__email",
    "customer__erased_at",
]
LATEST_FIRST = ["-last_active_at", "pk"]
ORDERS_SHOWN = 5


class Filters(DatesForm):
    field_order = ["q"]

    q = forms.CharField(
        label="Search",
        required=False,
        max_length=200,
        widget=forms.SearchInput(
            {"placeholder": "Customer, order, their words or id", "data-key": "/", "class": "wide"}
        ),
    )
    since = DayField(label="Last wrote since", required=False)
    until = None  # type: ignore[assignment]
    show = forms.CharField(required=False, widget=forms.HiddenInput)


@console_view()
@require_safe
def index(request: ConsoleRequest) -> HttpResponse:
    filters = Filters(request.GET)
    text = filters.cleaned_data["q"] if filters.is_valid() else ""
    found = search.chats(text).filter(**filters.lookups(since="last_active_at__gte"))
    if shows_nothing := request.GET.get("show") == "nothing":
        found = found.filter(stored_endings.came_to_nothing())
    with planned_for_reports():
        page = long_page_of(request, _listed(found, text), read_from=_listed(Session.objects.all(), text))
    latest = outcomes.latest_visits(list(page))
    context = {
        "filters": filters,
        "shows_nothing": shows_nothing,
        "page": page,
        "rows": [(chat, latest[chat.pk]) for chat in page],
    }
    return render(request, "console/chats.html", context)


@console_view()
@require_safe
def detail(request: ConsoleRequest, session_id: str) -> HttpResponse:
    session = get_object_or_404(Session.objects.select_related("customer"), pk=session_id)
    customer = session.customer
    context = {
        "session": session,
        "customer": customer,
        "language": dict(settings.LANGUAGES).get(customer.language),
        "said": transcripts.messages(session),
        "visit": outcomes.latest_visits([session])[session.pk],
        "orders": customer.orders.order_by("-placed_at")[:ORDERS_SHOWN],
    }
    return render(request, "console/chat.html", context)


def _listed(chats: QuerySet[Session], text: str) -> QuerySet[Session]:
    """In a search, each with the latest message that it found."""
    chats = chats.select_related("customer").only(*LISTED).order_by(*LATEST_FIRST)
    found = search.messages(text).filter(session=OuterRef("pk")).order_by("-created_at")
    return chats.annotate(found=Subquery(found.values("text")[:1])) if text else chats
