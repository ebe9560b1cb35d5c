from datetime import date, datetime
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from refunds.imports import uploads
from refunds.imports.forms import OptionsForm, StartForm, UploadForm
from refunds.imports.options import Options
from refunds.models.imports import Upload
from tenants import spreadsheets
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view, page_of
from tenants.database import in_batches
from tenants.errors import Refused

importer_view = console_view(Permission.IMPORT_ORDERS)


@importer_view
@require_http_methods(["GET", "POST"])
def upload(request: ConsoleRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        return _to_page_of(request, uploads.receive(form.cleaned_data["file"], actor=request.staff.email))
    context = {"form": form, "page": page_of(request, Upload.objects.defer("preview"))}
    return render(request, "refunds/imports/upload.html", context, status=400 if form.errors else 200)


@importer_view
@require_GET
def detail(request: ConsoleRequest, upload_id: str) -> HttpResponse:
    upload = get_object_or_404(Upload, pk=upload_id)
    if request.htmx:
        if not upload.is_working:
            return HttpResponseClientRefresh()
        return render(request, "refunds/imports/progress.html", {"upload": upload})
    options = OptionsForm(initial=upload.options)
    context = {
        "upload": upload,
        "options": options,
        "question": options[upload.problem_code] if upload.stage == Upload.Stage.UNCLEAR else None,
        "orders": [_shown(order) for order in upload.preview.get("orders", [])],
        "page": page_of(request, upload.remarks.all()),
    }
    return render(request, "refunds/imports/detail.html", context)


@importer_view
@require_POST
def check(request: ConsoleRequest, upload_id: str) -> HttpResponse:
    upload, form = get_object_or_404(Upload, pk=upload_id), OptionsForm(request.POST)
    if not form.is_valid():
        raise Refused("invalid", "Choose from the options that the page offers.")
    uploads.check_again(upload.pk, Options(**form.cleaned_data))
    return _to_page_of(request, upload)


@importer_view
@require_POST
def start(request: ConsoleRequest, upload_id: str) -> HttpResponse:
    upload, form = get_object_or_404(Upload, pk=upload_id), StartForm(request.POST)
    if not form.is_valid():
        raise Refused("invalid", "Start the import from its preview.")
    uploads.start(upload.pk, revision=form.cleaned_data["revision"], actor=request.staff.email)
    return _to_page_of(request, upload)


@importer_view
@require_POST
def discard(request: ConsoleRequest, upload_id: str) -> HttpResponse:
    upload = get_object_or_404(Upload, pk=upload_id)
    uploads.discard(upload.pk)
    return _to_page_of(request, upload)


@importer_view
@require_GET
def remarks(request: ConsoleRequest, upload_id: str) -> HttpResponseBase:
    found = in_batches(get_object_or_404(Upload, pk=upload_id).remarks.all(), "-is_error", "row", "pk")
    rows = ((remark.row or None, "left out" if remark.is_error else "note", remark.message) for remark in found)
    return spreadsheets.download(f"{upload_id}-rows.csv", ["row", "kind", "message"], rows)


def _shown(order: dict[str, Any]) -> dict[str, Any]:
    """A stored preview may have no goods."""
    return {"items": [], **order} | {
        "placed_at": datetime.fromisoformat(order["placed_at"]),
        "promised_by": (day := order.get("promised_by")) and date.fromisoformat(day),
        "parcel": (order.get("parcel") or "").replace("_", " "),
    }


def _to_page_of(request: ConsoleRequest, upload: Upload) -> HttpResponse:
    return redirect("imports:detail", request.staff.tenant.slug, upload.pk)
