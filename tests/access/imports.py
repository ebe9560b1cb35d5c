from django.core.files.uploadedfile import SimpleUploadedFile

from refunds.imports import uploads
from tests.access.table import FINANCE, OWNER, Page

IMPORTERS = FINANCE | OWNER


def an_upload(world):
    file = SimpleUploadedFile(
        "orders.csv", b"order_id,email,placed_at,amount,payment_id\n1,a@example.com,2026-06-01,5,"
    )
    return {"upload_id": uploads.receive(file, actor="owner@example.com").pk}


RULES = [
    Page("imports:upload", IMPORTERS),
    Page("imports:upload", IMPORTERS, "post"),
    Page("imports:detail", IMPORTERS, args=an_upload),
    Page("imports:remarks", IMPORTERS, args=an_upload),
    Page("imports:check", IMPORTERS, "post", an_upload),
    Page("imports:start", IMPORTERS, "post", an_upload),
    Page("imports:discard", IMPORTERS, "post", an_upload),
]
