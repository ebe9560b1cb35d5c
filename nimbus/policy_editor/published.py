"""The pages that show what is in force, what was, and what retrieval finds in it. Everyone may read them."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from nimbus.policy_editor import disagreements, figures, tiers
from nimbus.policy_editor.coverage import clauses
from nimbus.policy_editor.forms import SearchForm
from refunds.models import Policy, PolicyDocument, Refund, Region
from refunds.models.policy import Draft
from refunds.policy import documents
from refunds.policy import versions as policy_versions
from tenants.console import ConsoleRequest, console_view, page_of

SEARCH_RESULTS = 5


@console_view()
def index(request: ConsoleRequest) -> HttpResponse:
    in_force = policy_versions.in_force()
    texts = PolicyDocument.objects.filter(superseded_at=None).order_by("doc_id")
    kinds = tiers.in_use()
    context = {
        "policies": in_force,
        "rules_in_force": [(policy, figures.rules_in_words(policy)) for policy in in_force],
        "tier_warnings": [warning for policy in in_force if (warning := tiers.warning(policy, kinds))],
        "documents": [(text, _warnings(text, in_force)) for text in texts],
        "drafts": Draft.objects.filter(closed_by="").defer("markdown").order_by("-edited_at"),
        "uncovered": sorted({Region(kind[0]).label for kind in kinds if not policy_versions.closest(in_force, *kind)}),
    }
    return render(request, "policy/index.html", context | _search(request))


@console_view()
def search(request: ConsoleRequest) -> HttpResponse:
    return render(request, "policy/search.html", _search(request))


@console_view()
def version(request: ConsoleRequest, policy_id: int) -> HttpResponse:
    policy = get_object_or_404(Policy.objects.select_related("document"), pk=policy_id)
    versions = policy_versions.history(policy.region, policy.tier)
    previous, is_in_force = versions.filter(pk__lt=policy.pk).first(), versions.first() == policy
    context = {
        "policy": policy,
        "figures": figures.in_words(policy),
        "rules": figures.rules_in_words(policy),
        "clauses": clauses.of(policy.document.markdown, [policy]),
        "warnings": _warnings(policy.document, policy_versions.in_force()) if is_in_force else [],
        "changes": figures.changes(previous, policy) if previous else [],
        "is_in_force": is_in_force,
        "tier_warning": tiers.warning(policy, tiers.in_use()),
        "decided": Refund.objects.filter(policy=policy).count(),
        "page": page_of(request, versions),
    }
    return render(request, "policy/version.html", context)


@console_view()
def document(request: ConsoleRequest, document_id: int) -> HttpResponse:
    text = get_object_or_404(PolicyDocument, pk=document_id)
    versions = PolicyDocument.objects.filter(doc_id=text.doc_id).defer("markdown").order_by("-pk")
    context = {
        "document": text,
        "clauses": text.chunks.defer("vector"),
        "warnings": _warnings(text, policy_versions.in_force()),
        "page": page_of(request, versions),
    }
    return render(request, "policy/document.html", context)


def _warnings(text: PolicyDocument, in_force: list[Policy]) -> list[str]:
    return disagreements.find(text.markdown, text.region, [policy for policy in in_force if policy.document == text])


def _search(request: ConsoleRequest) -> dict[str, Any]:
    form = SearchForm(request.GET if "q" in request.GET else None)
    if not form.is_valid():
        return {"search": form}
    asked = form.cleaned_data
    time_range: documents.TimeRange = asked["time_range"] or "current"
    found = documents.search(
        asked["q"], region=asked["region"] or Region.ANY, time_range=time_range, top_k=SEARCH_RESULTS
    )
    return {"search": form, "findings": found}
