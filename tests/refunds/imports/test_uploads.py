"""Importing from the console."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from refunds.imports import importing, limits
from refunds.models import Order
from refunds.models.imports import Upload, UploadPiece
from tests.refunds.imports import files
from tests.refunds.imports.conftest import stopping_after
from tests.refunds.imports.files import plain

START = reverse("imports:upload", args=["nimbuspay"])
CAST_ORDERS = 3


class Crash(Exception):
    pass


def upload(staff, content, name="orders.csv"):
    response = staff.http.post(START, {"file": SimpleUploadedFile(name, content.encode())})
    assert response.status_code == 302
    return response.url


def page(staff, url):
    response = staff.http.get(url)
    assert response.status_code == 200
    return response.text


def assert_erased():
    assert not UploadPiece.objects.exists()
    assert "asha@" not in str(list(Upload.objects.values()))
    assert not Upload.objects.exclude(due_at=None).exists()


def test_finance_previews_a_file_and_then_imports_it(shop, lead, director):
    url = upload(lead, files.sample("shopify"), "<b>June.csv")

    preview = page(lead, url)
    for shown in ("Import 3 orders", "asha@example.com", "25 May 2026", "₹4,27,000.50", "no email", "&lt;b&gt;June"):
        assert shown in preview
    assert Order.objects.count() == CAST_ORDERS

    director.http.post(f"{url}start", {"revision": 1})

    assert "The import is done" in page(lead, url)
    assert Order.objects.count() == CAST_ORDERS + 3
    assert lead.http.post(f"{url}start", {"revision": 1}).status_code == 409
    [event] = shop.audit(action="orders.imported")
    assert (event["actor"], event["data"]["new"], event["data"]["errors"]) == (director.email, 3, 2)
    assert [line[:10] for line in lead.http.get(f"{url}rows.csv").getvalue().decode().splitlines()[1:]] == [
        "6,left out",
        "7,left out",
    ]
    assert_erased()


def test_an_ambiguous_file_asks_and_only_the_preview_that_was_seen_can_be_imported(lead, director):
    url = upload(lead, plain({"placed_at": "02/06/2026"}))
    assert "Row 2 has the date “02/06/2026”" in page(lead, url)
    assert lead.http.post(f"{url}start", {"revision": 1}).status_code == 409

    lead.http.post(f"{url}check", {"date_order": "day-first"})
    assert "2 Jun 2026" in page(lead, url)
    director.http.post(f"{url}check", {"date_order": "month-first"})
    assert lead.http.post(f"{url}start", {"revision": 2}).status_code == 409

    director.http.post(f"{url}start", {"revision": 3})
    assert Order.objects.get(number="1001").placed_at.month == 2


def test_a_file_that_is_discarded_left_or_unreadable_is_erased(lead, clock):
    discarded, left, unreadable = upload(lead, plain()), upload(lead, plain()), upload(lead, "asha@example.com")
    lead.http.post(f"{discarded}discard")
    clock.wait(hours=23)
    assert "Import 1 order" in page(lead, left)
    clock.wait(hours=1, seconds=1)

    assert "Nothing was imported" in page(lead, discarded)
    assert "Nothing was imported" in page(lead, left)
    assert "None of the first 50 rows" in page(lead, unreadable)
    assert Order.objects.count() == CAST_ORDERS
    assert_erased()


def test_a_worker_that_dies_is_followed_by_one_that_finishes(shop, lead, clock, broker, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 2)
    broker.deliveries = 2
    url = upload(lead, files.many(5) + "6,,2026-06-02,1,,,\n")
    with stopping_after(batches=1, by=Crash), pytest.raises(Crash):
        lead.http.post(f"{url}start", {"revision": 1})
    assert Order.objects.count() == CAST_ORDERS + 2
    assert "2 of 5 orders" in lead.http.get(url, headers={"HX-Request": "true"}).text

    clock.wait(minutes=3)

    assert lead.http.get(url, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    [event] = shop.audit(action="orders.imported")
    assert [event["data"][name] for name in ("new", "unchanged", "errors", "is_complete")] == [5, 0, 1, True]
    assert page(lead, url).count("no email address") == 1
    assert_erased()


def test_an_import_that_keeps_dying_stops_and_says_so(shop, lead, clock, broker):
    url = upload(lead, plain())
    broker.deliveries = 0
    lead.http.post(f"{url}start", {"revision": 1})
    assert "Waiting for a worker" in page(lead, url)
    broker.deliveries = 1
    for _ in range(3):
        with stopping_after(batches=0, by=Crash), pytest.raises(Crash):
            clock.wait(minutes=3)
    clock.wait(minutes=3)

    assert "stopped 3 times" in page(lead, url)
    assert shop.audit(action="orders.imported")[0]["data"]["is_complete"] is False
    assert_erased()


def test_the_limit_is_the_files_own_and_not_that_of_other_requests(lead, monkeypatch, settings):
    content = plain() + (" " * 9999 + "\n") * 300 + plain({"order_id": "2", "payment_id": "pay_B"})
    assert len(content) > 2 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    assert "Import 2 orders" in page(lead, upload(lead, content))

    monkeypatch.setattr(limits, "LARGEST_FILE_BYTES", limits.MB)
    for sent, cause in ((content, "1 MB at most"), ("", "The file is empty")):
        response = lead.http.post(START, {"file": SimpleUploadedFile("orders.csv", sent.encode())})
        assert (response.status_code, cause in response.text) == (400, True)


def test_the_pages_make_as_many_queries_for_many_rows_as_for_few(lead):
    def queries(url):
        with CaptureQueriesContext(connection) as made:
            page(lead, url)
        return len(made)

    few = queries(upload(lead, plain({"email": ""}))), queries(START)
    assert (queries(upload(lead, plain(*[{"email": ""}] * 200))), queries(START)) == few
