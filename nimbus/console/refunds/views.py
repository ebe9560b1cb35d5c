"""Every refund, and the story of each."""

from urllib.parse import urlencode

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from approvals.pages import claims, evidence, search
from nimbus.console.forms import DatesForm
from nimbus.console.refunds import by_hand, raising, timelines
from refunds import eligibility
from refunds.claims import explanations
from refunds.claims.kinds import Claim
from refunds.eligibility import Facts
from refunds.finance import needs_attention
from refunds.models import Reason, Refund, Status
from refunds.models.ledger import AUTOMATIC, RAISED_BY_HAND
from tenants.console import ConsoleRequest, console_view
from tenants.console.paging import long_page_of, sum_of
from tenants.templatetags.plain import spaced

ROUTES = {
    "automatic": ("Automatic", AUTOMATIC),
    "reviewed": ("Reviewed", Q(packet__isnull=False)),
    "by_hand": ("Raised by hand", RAISED_BY_HAND),
}
LISTED = ["amount_paise", "status", "reason", "consent", "released_by", "created_at", "is_rehearsal"]
LISTED += ["claim", "claimed_items", "order__number", "customer__name", "customer__email", "packet__id"]


class Filters(DatesForm):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": "Order, customer, amount or id", "data-key": "/", "size": 22}),
    )
    status = forms.ChoiceField(required=False, choices=[("", "Any"), *Status.choices])
    claim = forms.ChoiceField(required=False, choices=[("", "Any"), *claims.CHOICES])
    reason = forms.ChoiceField(required=False, choices=Reason.choices, widget=forms.HiddenInput)  # for saved links
    route = forms.ChoiceField(required=False, choices=[("", "Any"), *((k, label) for k, (label, _) in ROUTES.items())])

    dated = forms.ChoiceField(label="By the day it was", required=False, choices=[("", "Asked"), ("paid", "Paid")])

    field_order = ["q", "status", "claim", "route", "dated"]

    def refunds(self) -> QuerySet[Refund]:
        by_day_paid = self.data.get("dated") == "paid"
        moment = "sent_at" if by_day_paid else "created_at"
        lookups = self.lookups(status="status", reason="reason", since=f"{moment}__gte", until=f"{moment}__lte")
        found = search.refunds(self.cleaned_data.get("q", "")).filter(**lookups)
        if by_day_paid:
            found = found.filter(status=Status.PROCESSED, is_rehearsal=False)
        if claim := self.cleaned_data.get("claim"):
            found = found.filter(search.claiming(claim))
        if route := self.cleaned_data.get("route"):
            found = found.filter(ROUTES[route][1])
        return _newest_first(found)


def _newest_first(refunds: QuerySet[Refund]) -> QuerySet[Refund]:
    return refunds.select_related("order", "customer", "packet").order_by("-created_at", "pk")


@console_view()
def index(request: ConsoleRequest) -> HttpResponse:
    filters = Filters(request.GET)
    found = filters.refunds()
    page = long_page_of(request, found, read_from=_newest_first(Refund.objects.only(*LISTED)))
    page_sum = sum_of(page, found, "amount_paise", paid=Q(status=Status.PROCESSED, is_rehearsal=False))
    return render(request, "console/refunds.html", {"filters": filters, "page": page, "page_sum": page_sum})


@console_view()
def detail(request: ConsoleRequest, refund_id: str) -> HttpResponse:
    refund = get_object_or_404(Refund.objects.select_related("order", "customer", "policy__document"), pk=refund_id)
    assessment = refund.assessments.latest("pk")
    facts = Facts.model_validate(assessment.facts)
    verdict = eligibility.decide(refund.policy, facts)
    context = {
        "refund": refund,
        "rule": claims.rule_of(refund.policy, facts),
        "breakdown": claims.breakdown_of(refund, verdict),
        "needs_finance": needs_attention.refunds().filter(pk=refund.pk).exists(),
        "evidence": evidence.of(refund),
        "timeline": timelines.of(refund),
        "legs": refund.legs.select_related("payment"),
        "assessment": assessment,
        "others": refund.order.refunds.exclude(pk=refund.pk).order_by("created_at"),
    }
    if assessment.denial:
        is_as_judged = verdict.denial == assessment.denial  # an older release may have judged it otherwise
        context["declined"] = explanations.of_verdict(facts, verdict) if is_as_judged else spaced(assessment.denial)
        if by_hand.as_an_exception(refund.policy, facts).is_eligible:
            context["exception_query"] = _as_an_exception(refund)
    return render(request, "console/refund.html", context)


def _as_an_exception(refund: Refund) -> str:
    claim = Claim.of(refund)
    units = {raising.UNITS + item_id: count for item_id, count in claim.items.items()}
    return urlencode({"order": refund.order.number, "claim": claim.name, "is_exception": "on", **units})
