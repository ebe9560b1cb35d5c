"""The console's inbox: every give-up, appeal and request for a person."""

import secrets
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from agent.dialogue import transcripts
from agent.inbox import assignment, handoffs
from agent.models import Message
from refunds.models import Customer
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view, page_of
from tenants.console.paging import long_page_of
from tenants.errors import Refused
from tenants.models import WorkItem

RECORDS_SHOWN = 5


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)


class ReplyForm(forms.Form):
    text = forms.CharField(required=False)  # its limits are those of any message
    client_id = forms.RegexField(r"^\w{1,40}\Z", required=False)


@console_view()
@require_safe
def index(request: ConsoleRequest) -> HttpResponse:
    search = SearchForm(request.GET)
    cases = _matching(search.cleaned_data["q"]) if search.is_valid() else handoffs.all_cases().none()
    cases = assignment.with_assignee(cases)
    still_open = cases.filter(closed_at=None)
    in_tab = {"open": Q(), "mine": Q(assignee=request.staff.email), "unassigned": Q(assignee=assignment.NOBODY)}
    if not request.staff.may(Permission.HANDLE_CASES):
        del in_tab["mine"]
    counts = still_open.aggregate(**{name: Count("pk", filter=rule) for name, rule in in_tab.items()})
    if (tab := request.GET.get("show", "")) == "closed":
        page = long_page_of(request, _listed(cases.exclude(closed_at=None)).order_by("-closed_at", "pk"))
    else:
        tab = tab if tab in in_tab else "open"
        page = page_of(request, _listed(still_open.filter(in_tab[tab])).order_by("opened_at", "pk"))
    context = {"page": page, "tab": tab, "tabs": [*((name, counts[name]) for name in in_tab), ("closed", None)]}
    return render(request, "agent/inbox.html#cases" if request.htmx else "agent/inbox.html", context)


@console_view()
@require_safe
def detail(request: ConsoleRequest, case_id: str) -> HttpResponse:
    context = _conversation(_case(case_id))
    customer = context["customer"]
    context |= {
        "orders": customer.orders.order_by("-placed_at")[:RECORDS_SHOWN],
        "refunds": customer.refunds.select_related("order").order_by("-created_at")[:RECORDS_SHOWN],
    }
    return render(request, "agent/case.html", context)


@console_view()
@require_safe
def poll(request: ConsoleRequest, case_id: str) -> HttpResponse:
    """Only the transcript is refreshed, and only on a change, so a reply that is being typed is left alone."""
    context = _conversation(_case(case_id))
    if context["version"] == request.GET.get("version"):
        return HttpResponse(status=204)
    return render(request, "agent/case.html#transcript", context)


@console_view(Permission.HANDLE_CASES)
@require_POST
def take_over(request: ConsoleRequest, case_id: str) -> HttpResponse:
    handoffs.take_over(_case(case_id), staff=request.staff)
    return _after(request, case_id, "transcript")


@console_view(Permission.HANDLE_CASES)
@require_POST
def assign(request: ConsoleRequest, case_id: str) -> HttpResponse:
    case = _case(case_id)
    if not (to := request.POST.get("to")):
        raise Refused("invalid", "Choose whom to assign this case to.")
    assignment.assign(case, assignment.NOBODY if to == "nobody" else to, staff=request.staff)
    return _after(request, case_id, "transcript")


@console_view(Permission.HANDLE_CASES)
@require_POST
def reply(request: ConsoleRequest, case_id: str) -> HttpResponse:
    case, form = _case(case_id), ReplyForm(request.POST)
    if not form.is_valid():
        raise Refused("invalid", "The reply holds a character that can't be stored. Remove it and send again.")
    text = form.cleaned_data["text"].replace("\r\n", "\n")
    handoffs.reply(case, text, staff=request.staff, client_id=form.cleaned_data["client_id"])
    return _after(request, case_id, "conversation")


@console_view(Permission.HANDLE_CASES)
@require_POST
def close(request: ConsoleRequest, case_id: str) -> HttpResponse:
    handoffs.close(_case(case_id), staff=request.staff)
    messages.success(request, f"Closed {case_id}. The agent answers that chat from here on.")
    return redirect("agent:inbox", request.staff.tenant.slug)


def _matching(text: str) -> QuerySet[WorkItem]:
    """By part of the customer's name or address, or of the case's order number, id or summary."""
    if not text:
        return handoffs.all_cases()
    customers = Customer.objects.filter(Q(name__icontains=text) | Q(email__icontains=text))
    return handoffs.all_cases().filter(
        Q(customer_id__in=customers.values("pk"))
        | Q(order_number__icontains=text.removeprefix("#"))
        | Q(pk__icontains=text)
        | Q(summary__icontains=text)
    )


def _listed(cases: QuerySet[WorkItem]) -> QuerySet[WorkItem]:
    customer = Customer.objects.filter(pk=OuterRef("customer_id"))
    latest = Message.objects.filter(session_id=OuterRef("subject_id")).exclude(role=Message.Role.AGENT).order_by("-pk")
    return cases.annotate(
        customer_name=Subquery(customer.values("name")),
        customer_email=Subquery(customer.values("email")),
        last_word=Subquery(latest.values("role")[:1]),
        holder=F("takeover__staff_email"),
    )


def _case(case_id: str) -> WorkItem:
    cases: QuerySet[WorkItem] = assignment.with_assignee(handoffs.all_cases())
    return get_object_or_404(cases.annotate(holder=F("takeover__staff_email")), pk=case_id)


def _after(request: ConsoleRequest, case_id: str, part: str) -> HttpResponse:
    if not request.htmx:
        return redirect("agent:case", request.staff.tenant.slug, case_id)
    return render(request, f"agent/case.html#{part}", _conversation(_case(case_id)))


def _conversation(case: Any) -> dict[str, Any]:
    session = handoffs.session_of(case)
    said = list(transcripts.messages(session).select_related("delivery"))
    deliveries = [message.delivery for message in said if hasattr(message, "delivery")]
    arrivals = sum(bool(delivery.read_at) + bool(delivery.emailed_at) for delivery in deliveries)
    return {
        "case": case,
        "session": session,
        "customer": session.customer,
        "language": dict(settings.LANGUAGES).get(session.customer.language),
        "transcript": said,
        "version": f"{len(said)} {arrivals} {case.holder} {case.assignee} {bool(case.closed_at)}",
        "assignees": assignment.assignees(),
        "client_id": f"staff_{secrets.token_hex(12)}",
        "idle_minutes": handoffs.IDLE_AFTER.seconds // 60,
        "longest": Message.LONGEST_TEXT,
    }
