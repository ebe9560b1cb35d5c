"""The queue and the packet page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from approvals import authority, decisions, outcomes, packets
from approvals.models import ApprovalPacket, Decision, Revision
from approvals.outcomes import OutcomeChanged
from approvals.pages import claims, evidence, forms, history, queues, search
from refunds import eligibility
from refunds.claims import explanations
from refunds.claims.kinds import CLAIMS
from refunds.ledger import assessments
from refunds.models import Chunk, Dispute, Reason, Refund, Status
from refunds.payouts import send
from tenants import rupees
from tenants.access import release_limits, staff
from tenants.access.staff import Permission, Staff
from tenants.console import ConsoleRequest, console_view, go_to, page_of
from tenants.console.paging import long_page_of, sum_of
from tenants.errors import Conflict, Refused

TABS = {"mine": "Needs me", "others": "Waiting on others", "escalated": "Escalated", "decided": "Decided"}

Action = Callable[[ConsoleRequest, ApprovalPacket], HttpResponse]


@console_view()
def queue(request: ConsoleRequest) -> HttpResponse:
    refunds = search.refunds(request.GET.get("q", ""))
    if (reason := request.GET.get("reason")) in Reason.values:
        refunds = refunds.filter(reason=reason)
    if (claim := request.GET.get("claim", "")) in CLAIMS:
        refunds = refunds.filter(search.claiming(claim))
    found = queues.of(request.staff, refunds)
    tabs = [name for name in TABS if name != "mine" or request.staff.may(Permission.DECIDE)]
    tab = request.GET["tab"] if request.GET.get("tab") in tabs else tabs[0]
    page = long_page_of(request, found.decided) if tab == "decided" else page_of(request, getattr(found, tab))
    listed = ApprovalPacket.objects.filter(pk__in=getattr(found, tab))
    context = {
        "tab": tab,
        "tabs": [(name, TABS[name], None if name == "decided" else len(getattr(found, name))) for name in tabs],
        "claims": claims.CHOICES,
        "page": page,
        "page_sum": sum_of(page, listed, "refund__amount_paise"),
        "rows": queues.rows(request.staff, list(page)),
    }
    return render(request, "approvals/queue.html#list" if request.htmx else "approvals/queue.html", context)


@console_view()
def packet(request: ConsoleRequest, packet_id: str) -> HttpResponse:
    packet = get_object_or_404(queues.with_history(), pk=packet_id)
    seen = packet.latest
    context = _records(seen) | {"history": history.of(packet), "longest_text": Decision.LONGEST_TEXT}
    if packet.state == ApprovalPacket.State.PENDING:
        context |= _prospects(seen, request.staff)
    elif packet.refund.status == Status.QUEUED:
        context["is_held"] = release_limits.payouts_are_held()
    context["evidence"] = evidence.of(packet.refund)
    context["claim"] = claims.review(seen, context.get("live"))
    return render(request, "approvals/packet.html", context)


def _needs_transfer(refund: Refund) -> bool:
    return any(send.why_not_by_gateway(refund, leg.payment) for leg in refund.live_legs())


def _prospects(seen: Revision, reviewer: Staff) -> dict[str, Any]:
    """The order as it is now, and what this person's approval would do."""
    live = assessments.judge_again(seen.packet.refund)
    as_an_edit = live.facts.model_copy(update={"is_reviewers_edit": True, "amount_paise": None})
    context = {
        "live": live,
        "why_not": live.verdict.denial and explanations.of_verdict(live.facts, live.verdict),
        "to_check": claims.to_check(live.verdict),
        "most_by_edit_paise": eligibility.decide(live.policy, as_an_edit).most_paise,
        "needs_transfer": _needs_transfer(seen.packet.refund),
        "new_doubts": live.doubts_since(packets.contents_of(seen).facts),
        "objection": authority.objection(reviewer, seen),
        "approvers": authority.approvers(seen),
        "first_approval": authority.valid_first_approval(seen, staff.everyone()),
        "why_a_note": decisions.why_a_note_is_needed(live, seen),
    }
    try:
        return context | {"outcome": decisions.preview_approval(seen, live)}
    except Refused as refusal:
        return context | {"must_be_edited": refusal}


@console_view()
def revision(request: ConsoleRequest, packet_id: str, number: int) -> HttpResponse:
    seen = get_object_or_404(Revision, packet_id=packet_id, number=number)
    return render(request, "approvals/revision.html", _records(seen) | {"claim": claims.review(seen, None)})


def _records(seen: Revision) -> dict[str, Any]:
    """A frozen revision, with the words that it points to."""
    contents = packets.contents_of(seen)
    cited = contents.citation
    clause = Chunk.objects.filter(
        document__doc_id=cited["document"], document__version=cited["version"], clause=cited["clause"]
    )
    notes = dict(Dispute.objects.filter(pk__in=[line.id for line in contents.disputes]).values_list("pk", "note"))
    return {
        "packet": seen.packet,
        "refund": seen.packet.refund,
        "seen": seen,
        "contents": contents,
        "clause": clause.values_list("text", flat=True),
        "disputes": [(line, notes.get(line.id, "")) for line in contents.disputes],
    }


def _about_a_packet(action: Action) -> Callable[..., HttpResponse]:
    """What the reviewer can mend is shown inside the form. A stale tab gets the prompt to reload."""

    @wraps(action)
    def view(request: ConsoleRequest, packet_id: str) -> HttpResponse:
        try:
            return action(request, get_object_or_404(ApprovalPacket, pk=packet_id))
        except Refused as refusal:
            if isinstance(refusal, Conflict) or not request.htmx:
                raise
            return render(request, "approvals/decide.html#refusal", {"refusal": refusal}, status=refusal.status)

    return view


@console_view()
@_about_a_packet
def watch(request: ConsoleRequest, packet: ApprovalPacket) -> HttpResponse:
    """Polled by an open packet page, so that a reviewer learns that it is stale before they decide."""
    decisions.still_open(packet, forms.RevisionForm(request.GET).read()["revision"])
    return HttpResponse(status=204)


@console_view(Permission.DECIDE)
@require_POST
@_about_a_packet
def approve(request: ConsoleRequest, packet: ApprovalPacket) -> HttpResponse:
    packet = decisions.approve(packet, reviewer=request.staff, **forms.ApproveForm(request.POST).read())
    return _show(request, packet, "Approved")


@console_view(Permission.DECIDE)
@require_POST
@_about_a_packet
def reject(request: ConsoleRequest, packet: ApprovalPacket) -> HttpResponse:
    packet = decisions.reject(packet, reviewer=request.staff, **forms.RejectForm(request.POST).read())
    return _show(request, packet, "Rejected")


@console_view(Permission.DECIDE)
@require_POST
@_about_a_packet
def ask(request: ConsoleRequest, packet: ApprovalPacket) -> HttpResponse:
    data = forms.AskForm(request.POST).read()
    packet = decisions.ask(packet, reviewer=request.staff, revision=data["revision"], question=data["question"])
    return _show(request, packet, "Asked")


@console_view(Permission.DECIDE)
@_about_a_packet
def preview(request: ConsoleRequest, packet: ApprovalPacket) -> HttpResponse:
    return _preview_edit(request, packet, forms.EditForm(request.GET).read())


@console_view(Permission.DECIDE)
@require_POST
@_about_a_packet
def edit(request: ConsoleRequest, packet: ApprovalPacket) -> HttpResponse:
    data = forms.EditForm(request.POST).read()
    try:
        amount_paise = rupees.parse(data["amount"])
        packet = decisions.edit(
            packet,
            reviewer=request.staff,
            revision=data["revision"],
            amount_paise=amount_paise,
            note=data["note"],
            # Enter can be pressed before the preview has caught up with the typing.
            foretold=data["foretold"] if data["read_as_paise"] == amount_paise else "",
        )
    except Refused as refusal:
        if isinstance(refusal, OutcomeChanged):  # the page is not stale: a fresh preview is enough
            refusal = Refused(refusal.code, refusal.message)
        if isinstance(refusal, Conflict) or not request.htmx:
            raise
        return _preview_edit(request, packet, data, refusal)
    return _show(request, packet, "Edited")


def _preview_edit(
    request: ConsoleRequest, packet: ApprovalPacket, data: dict[str, Any], refusal: Refused | None = None
) -> HttpResponse:
    seen = decisions.still_open(packet, data["revision"])
    context: dict[str, Any] = {"refusal": refusal, "needs_transfer": _needs_transfer(packet.refund)}
    if data["amount"]:
        try:
            context["read_as_paise"] = amount_paise = rupees.parse(data["amount"])
            context["preview"] = foreseen = decisions.preview_edit(seen, amount_paise, reviewer=request.staff)
            context["why_a_note"] = decisions.why_a_note_is_needed(foreseen.judgement, seen)
        except Refused as objection:
            context["refusal"] = objection
    return render(request, "approvals/decide.html#preview", context, status=refusal.status if refusal else 200)


@console_view(Permission.HANDLE_CASES)
@require_POST
@_about_a_packet
def add_note(request: ConsoleRequest, packet: ApprovalPacket) -> HttpResponse:
    """Redraws only the history, so that a decision which is half written stays."""
    decisions.add_note(packet, author=request.staff, text=forms.NoteForm(request.POST).read()["note"])
    if not request.htmx:
        return go_to(request, _url(request, packet), "Note added.")
    context = {"packet": packet, "history": history.of(packet), "longest_text": Decision.LONGEST_TEXT}
    response = render(request, "approvals/history.html", context)
    response["HX-Retarget"], response["HX-Reswap"] = "#history", "outerHTML"
    return response


def _show(request: ConsoleRequest, packet: ApprovalPacket, done: str) -> HttpResponse:
    if packet.state == ApprovalPacket.State.CLOSED:
        return go_to(request, _url(request, packet), "Nothing was paid: the refund is closed, as no longer eligible.")
    amount = rupees.display(packet.refund.amount_paise)
    what_next = {
        ApprovalPacket.State.APPROVED: outcomes.released_text(packet.refund),
        ApprovalPacket.State.PENDING: f"Nothing is paid yet: {amount} needs another approval.",
        ApprovalPacket.State.WAITING: "The question is in the customer’s chat, and is being emailed.",
        ApprovalPacket.State.REJECTED: "The customer is being given your reason.",
    }
    return go_to(request, _url(request, packet), f"{done}. {what_next[packet.state]}")


def _url(request: ConsoleRequest, packet: ApprovalPacket) -> str:
    return reverse("approvals:packet", args=[request.staff.tenant.slug, packet.pk])
