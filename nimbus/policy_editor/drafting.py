"""The pages of a draft: start it, edit it, and see what it would do before publishing it."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from nimbus.policy_editor import drafts, figures, rule_form, tiers, what_if
from nimbus.policy_editor.effects import Effect
from nimbus.policy_editor.forms import (
    PolicyForm,
    SeenForm,
    StartDocumentForm,
    StartPolicyForm,
    TextForm,
    with_typed_window,
)
from refunds.models.policy import Draft
from tenants import audit, spreadsheets
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, View, console_view, go_to, page_of
from tenants.errors import Conflict, Refused

PERIODS = {"30": "30 days", "90": "90 days", "365": "A year", "all": "All"}
USUAL_PERIOD = "90"


@console_view(Permission.EDIT_POLICY)
def start(request: ConsoleRequest, is_document: bool = False) -> HttpResponse:
    form = (StartDocumentForm if is_document else StartPolicyForm)(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect("policy:edit", request.staff.tenant.slug, drafts.start(request.staff, **form.cleaned_data).pk)
    context = {"form": form, "is_document": is_document}
    return render(request, "policy/start.html", context, status=400 if form.is_bound else 200)


@console_view(Permission.EDIT_POLICY)
def edit(request: ConsoleRequest, draft_id: str) -> HttpResponse:
    draft = get_object_or_404(Draft, pk=draft_id)
    form_class, saved = PolicyForm if draft.tier else TextForm, vars(draft) | draft.figures
    if request.method != "POST":
        if draft.closed_by:
            return _leave_closed(request, draft)
        return render(request, "policy/edit.html", {"draft": draft, "form": form_class(initial=saved)})
    form, status = form_class(request.POST, initial=saved), 400
    if form.is_valid():
        try:
            drafts.edit(draft, request.staff, **form.cleaned_data)
        except Conflict as conflict:
            form.add_error(None, f"{conflict.message} What you typed is not saved, and is still below to copy.")
            status = conflict.status
        else:
            return go_to(request, _url(request, "draft", draft.pk), "The draft is saved. It is not in force yet.")
    template = "policy/edit.html#form" if request.htmx else "policy/edit.html"
    return render(request, template, {"draft": draft, "form": form}, status=status)


@console_view(Permission.EDIT_POLICY)
@require_POST
def sentence(request: ConsoleRequest, draft_id: str, claim: str) -> HttpResponse:
    """One row of the editor, read back as it is typed. It saves nothing."""
    draft = get_object_or_404(Draft.objects.exclude(tier=""), pk=draft_id)
    for row in rule_form.rows(request.POST, with_typed_window(draft.figures, request.POST)):
        if row.claim == claim:
            return render(request, "policy/rule_editor.html#sentence", {"row": row})
    raise Http404


@console_view()
def show(request: ConsoleRequest, draft_id: str) -> HttpResponse:
    """The publish page. It fetches its what-if afterwards, from the same address: a long history takes seconds."""
    draft = get_object_or_404(Draft, pk=draft_id)
    if draft.closed_by:
        return _leave_closed(request, draft)
    effect = Effect(draft)
    context: dict[str, Any] = {"draft": draft, "effect": effect, "periods": PERIODS, "period": _period(request)}
    if request.htmx and not request.htmx.history_restore_request:
        report = _report(request, effect)
        return render(
            request, "policy/what_if.html", context | {"report": report, "page": page_of(request, report.moves)}
        )
    others = drafts.others(request.staff)
    context |= {
        "figures": figures.in_words(effect.policy) if effect.policy else [],
        "rules": figures.rules_in_words(effect.policy) if effect.policy else [],
        "tier_warning": tiers.warning(effect.policy, tiers.in_use()) if effect.policy else "",
        "others": others,
        "needs_someone_else": drafts.needs_someone_else(effect, request.staff),
    }
    return render(request, "policy/draft.html", context)


@console_view(Permission.READ_AUDIT)
def moves_csv(request: ConsoleRequest, draft_id: str) -> HttpResponseBase:
    draft = get_object_or_404(Draft, pk=draft_id)
    moves = _report(request, Effect(draft)).moves
    audit.record("what_if.exported", actor=request.staff.email, draft_id=draft.pk, revision=draft.revision)
    header = ["refund_id", "order_id", "date", "in_force", "in_force_inr", "draft", "draft_inr", "why", "reviewer"]
    rows = (
        [
            *(case.refund_id, case.order_number, case.facts.requested_on.isoformat()),
            *(before.route, spreadsheets.rupees(before.amount_paise)),
            *(after.route, spreadsheets.rupees(after.amount_paise), after.why, case.review or ""),
        ]
        for case, before, after in moves
    )
    return spreadsheets.download(f"what-if-{draft.pk}.csv", header, rows)


def _step(take: Callable[..., None], done: str, *, closes: bool = False) -> View:
    @console_view(Permission.EDIT_POLICY)
    @require_POST
    def view(request: ConsoleRequest, draft_id: str) -> HttpResponse:
        draft, form = get_object_or_404(Draft, pk=draft_id), SeenForm(request.POST)
        if not form.is_valid():
            raise Refused("revision_needed", "The form did not say which revision you saw. Reload the draft.")
        take(draft, request.staff, **form.cleaned_data)
        return go_to(request, _url(request, "index") if closes else _url(request, "draft", draft.pk), done)

    return view


catch_up = _step(drafts.catch_up, "The draft is up to date. Check what it changes now.")
propose = _step(drafts.propose, "The draft now waits for a colleague’s approval.")
publish = _step(drafts.publish, "Published. It applies to new requests; earlier ones keep their version.", closes=True)
discard = _step(drafts.discard, "The draft is discarded.", closes=True)


def _leave_closed(request: ConsoleRequest, draft: Draft) -> HttpResponse:
    """Its link lives on in the emails that asked for approval."""
    return go_to(request, _url(request, "index"), f"{drafts.closed_text(draft)} This is the policy in force.")


def _period(request: ConsoleRequest) -> str:
    return asked if (asked := request.GET.get("days", "")) in PERIODS else USUAL_PERIOD


def _report(request: ConsoleRequest, effect: Effect) -> what_if.Report:
    if effect.policy is None:
        raise Refused("no_figures", "This draft changes only text, which decides no case.")
    period = _period(request)
    since = timezone.now() - timedelta(days=int(period)) if period.isdigit() else None
    return what_if.run(effect.in_force, effect.policy, since=since)


def _url(request: ConsoleRequest, name: str, *args: str) -> str:
    return reverse(f"policy:{name}", args=[request.staff.tenant.slug, *args])
