"""Cash refunds that are ready for the bank, and each batch of them."""

from django.contrib import messages
from django.db.models import Count, Sum
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from refunds.finance import bank_files, batches, payout_details
from refunds.models import Batch, BatchLine
from tenants import spreadsheets
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view, page_of
from tenants.errors import Refused


@console_view()
@require_http_methods(["GET"])
def index(request: ConsoleRequest) -> HttpResponse:
    ready = batches.ready().select_related("refund__order", "refund__customer").prefetch_related("refund__legs")
    rows = [(each, batches.cash_paise(each.refund)) for each in ready[: batches.MOST_LINES]]
    made = Batch.objects.annotate(refunds=Count("lines"), amount_paise=Sum("lines__amount_paise"))
    context = {
        "ready": rows,
        "ready_paise": sum(paise for _, paise in rows),
        "has_more": len(rows) == batches.MOST_LINES,
        "page": page_of(request, made.order_by("-created_at")),
    }
    return render(request, "refunds/batches.html", context)


@console_view(Permission.SETTLE)
@require_POST
def create(request: ConsoleRequest) -> HttpResponse:
    slug, chosen = request.staff.tenant.slug, {id for id in request.POST.getlist("details") if id.isprintable()}
    try:
        batch, left_out = batches.create(chosen, by=request.staff)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("refunds:batches", slug)
    for why in left_out:
        messages.warning(request, f"Left out. {why}")
    return redirect("refunds:batch", slug, batch.pk) if batch else redirect("refunds:batches", slug)


@console_view()
@require_http_methods(["GET"])
def detail(request: ConsoleRequest, batch_id: str) -> HttpResponse:
    return _detail(request, get_object_or_404(Batch, pk=batch_id))


@console_view(Permission.SETTLE)
@require_http_methods(["GET", "POST"])
def act(request: ConsoleRequest, batch_id: str) -> HttpResponseBase:
    """A refusal is shown at this address, so a reload may come back to it as a GET."""
    batch = get_object_or_404(Batch, pk=batch_id)
    try:
        if request.POST.get("action") == "download":
            rows = batches.download(batch, by=request.staff)
            return spreadsheets.download(f"{request.staff.tenant.slug}-{batch.pk}.csv", bank_files.HEADER, rows)
        if request.method == "POST":
            messages.success(request, _act(request, batch))
    except Refused as refusal:
        return _detail(request, Batch.objects.get(pk=batch_id), refusal)
    return redirect("refunds:batch", request.staff.tenant.slug, batch_id)


def _act(request: ConsoleRequest, batch: Batch) -> str:
    match request.POST.get("action"):
        case "record" if (upload := request.FILES.get("file")) and upload.file:
            batches.record(batch, bank_files.read_result(upload.file, list(batch.lines.all())), by=request.staff)
            return "The result is recorded. Customers are told once someone else in finance approves it."
        case "record":
            raise Refused("invalid", "Choose the bank's result file.")
        case "approve":
            batches.approve(batch, by=request.staff, shown=request.POST.get("shown", ""))
            return "Approved."
        case "discard":
            if batches.discard(batch, by=request.staff).state == Batch.State.DISCARDED:
                return "Discarded. Its refunds are ready for another batch."
            return "Recorded as not sent. Its refunds are free once someone else in finance agrees."
    raise Refused("invalid", "Choose what to do with this batch.")


def _detail(request: ConsoleRequest, batch: Batch, refusal: Refused | None = None) -> HttpResponse:
    lines = list(batch.lines.select_related("refund__order", "refund__customer"))
    details = payout_details.with_flags().in_bulk([line.details_id for line in lines])
    context = {
        "batch": batch,
        "rows": [(line, details[line.details_id]) for line in lines],
        "amount_paise": sum(line.amount_paise for line in lines),
        "paid_paise": sum(line.amount_paise for line in lines if line.result == BatchLine.Result.PAID),
        "objection": batch.state == Batch.State.RECORDED and batches.objection(batch, lines, request.staff),
        "shown": batches.version_of(batch),
        "refusal": refusal,
    }
    return render(request, "refunds/batch.html", context, status=refusal.status if refusal else 200)
