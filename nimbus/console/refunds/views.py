"""Every refund, the story of each, and raising one by hand."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from approvals import outcomes, triggers
from approvals.pages import search
from nimbus.console.forms import DatesForm, RaiseForm
from nimbus.console.refunds import by_hand, timelines
from refunds import gateways
from refunds.claims.kinds import Claim
from refunds.finance import needs_attention
from refunds.ledger import assessments
from refunds.models import OPEN, Consent, Reason, Refund, Status
from refunds.models.ledger import AUTOMATIC, RAISED_BY_HAND
from refunds.payouts import send
from refunds.policy import versions as policy_versions
from tenants import rupees
from tenants.access.staff import Permission, Staff
from tenants.console import ConsoleRequest, console_view, go_to
from tenants.console.paging import long_page_of
from tenants.errors import Refused

ROUTES = {
    "automatic": ("Automatic", AUTOMATIC),
    "reviewed": ("Reviewed", Q(packet__isnull=False)),
    "by_hand": ("Raised by hand", RAISED_BY_HAND),
}
LISTED = ["amount_paise", "status", "reason", "consent", "released_by", "created_at", "is_rehearsal"]
LISTED += ["order__number", "customer__name", "customer__email", "packet__id"]


class Filters(DatesForm):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": "Order, customer, amount or id", "data-key": "/", "size": 22}),
    )
    status = forms.ChoiceField(required=False, choices=[("", "Any"), *Status.choices])
    reason = forms.ChoiceField(required=False, choices=[("", "Any"), *Reason.choices])
    route = forms.ChoiceField(required=False, choices=[("", "Any"), *((k, label) for k, (label, _) in ROUTES.items())])

    dated = forms.ChoiceField(label="By the day it was", required=False, choices=[("", "Asked"), ("paid", "Paid")])

    field_order = ["q", "status", "reason", "route", "dated"]

    def refunds(self) -> QuerySet[Refund]:
        by_day_paid = self.data.get("dated") == "paid"
        moment = "sent_at" if by_day_paid else "created_at"
        lookups = self.lookups(status="status", reason="reason", since=f"{moment}__gte", until=f"{moment}__lte")
        found = search.refunds(self.cleaned_data.get("q", "")).filter(**lookups)
        if by_day_paid:
            found = found.filter(status=Status.PROCESSED, is_rehearsal=False)
        if route := self.cleaned_data.get("route"):
            found = found.filter(ROUTES[route][1])
        return _newest_first(found)


def _newest_first(refunds: QuerySet[Refund]) -> QuerySet[Refund]:
    return refunds.select_related("order", "customer", "packet").order_by("-created_at", "pk")


@console_view()
def index(request: ConsoleRequest) -> HttpResponse:
    filters = Filters(request.GET)
    page = long_page_of(request, filters.refunds(), read_from=_newest_first(Refund.objects.only(*LISTED)))
    return render(request, "console/refunds.html", {"filters": filters, "page": page})


@console_view()
def detail(request: ConsoleRequest, refund_id: str) -> HttpResponse:
    refund = get_object_or_404(Refund.objects.select_related("order", "customer", "policy__document"), pk=refund_id)
    context = {
        "refund": refund,
        "needs_finance": needs_attention.refunds().filter(pk=refund.pk).exists(),
        "timeline": timelines.of(refund),
        "legs": refund.legs.select_related("payment"),
        "assessment": refund.assessments.last(),
        "others": refund.order.refunds.exclude(pk=refund.pk).order_by("created_at"),
    }
    return render(request, "console/refund.html", context)


@console_view(Permission.RAISE_REFUNDS)
def raise_by_hand(request: ConsoleRequest) -> HttpResponse:
    if request.method != "POST":
        initial = {name: request.GET[name] for name in ("order", "reason", "is_exception") if name in request.GET}
        return render(request, "console/raise.html", {"form": RaiseForm(initial=initial)})
    form, status = RaiseForm(request.POST), 400
    if form.is_valid():
        data = form.cleaned_data
        try:
            refund = by_hand.raise_refund(
                data["order"],
                staff=request.staff,
                reason=Reason(data["reason"]),
                amount_paise=data["amount"],
                why=data["why"],
                is_exception=data["is_exception"],
                request_id=data["request_id"],
                foretold=request.POST.get("foretold", ""),
            )
        except Refused as refusal:
            # Swapping the form in would refresh its preview, and a double click would then carry the new outcome.
            if request.htmx and isinstance(refusal, outcomes.OutcomeChanged):
                raise
            form.add_error(None, refusal.message)
            status = refusal.status
        else:
            gated = f"The refund of {rupees.display(refund.amount_paise)} has gone to a reviewer."
            url = reverse("console:refund", args=[request.staff.tenant.slug, refund.pk])
            return go_to(request, url, outcomes.released_text(refund) if refund.released_by else gated)
    if request.htmx:
        return render(request, "console/raise.html#form", {"form": form}, status=status)
    return render(request, "console/raise.html", {"form": form} | _prospects(form, request.staff), status=status)


@console_view(Permission.RAISE_REFUNDS)
def preview(request: ConsoleRequest) -> HttpResponse:
    """Whose order it is, and what the gate would do with the form as it stands."""
    form = RaiseForm(request.GET)
    form.is_valid()
    return render(request, "console/raise.html#prospects", _prospects(form, request.staff))


def _prospects(form: RaiseForm, raiser: Staff) -> dict[str, Any]:
    data = form.cleaned_data
    if not (order := data.get("order")):
        return {"unknown": form.data.get("order", "").strip()}
    try:
        policy = policy_versions.for_customer(order.customer)
    except Refused as refusal:
        return {"refusal": refusal}
    judgement = assessments.judge_request(
        order,
        policy,
        claim=Claim.meant_by(data.get("reason", Reason.DELAY)),
        amount_paise=data.get("amount"),
        consent=Consent.EXCEPTION if data["is_exception"] else Consent.STAFF,
    )
    fired = []
    if amount_paise := data.get("amount"):
        fired = triggers.fired(policy, judgement.facts) + by_hand.limits_passed(raiser, amount_paise)
    return {
        "order": order,
        "facts": judgement.facts,
        "verdict": judgement.verdict,
        "open_refund": order.refunds.filter(status__in=OPEN, is_rehearsal=False).first(),
        "triggers": fired,
        "needs_transfer": send.needs_a_transfer(gateways.current_account(), judgement.balance.payments),
        "outcome": amount_paise and by_hand.outcome(is_reviewed=bool(fired)),
    }
