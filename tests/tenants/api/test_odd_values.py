"""Values that are valid JSON or a valid cursor, and that Python or the database can't hold."""

from base64 import b64encode
from urllib.parse import urlencode

import pytest

from tests.people import error_code, expect, order_body


@pytest.mark.parametrize("moment", ["0001-01-01", "0001-01-01T00:00:00", "9999-12-31T23:59:59-23:59"])
def test_a_time_at_the_calendars_edge(shop, moment):
    posted = shop.http.post_json("/api/v1/orders", order_body("771200", 100_00, placed_at=moment))

    assert "placed_at" in expect(posted, 400)["error"]["message"]
    assert error_code(shop.http.get("/api/v1/refunds", {"updated_since": moment}), 400) == "invalid"


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"customer": {"email": "meera@example.com", "region": "\ud800"}}, "customer.region"),
        ({"disputes": [{"kind": "charge\udfffback"}]}, "disputes[0].kind"),
        ({"\ud800": 1}, "\\ud800"),
    ],
    ids=["choice", "in a list", "name"],
)
def test_half_of_a_surrogate_pair(shop, change, place):
    posted = shop.http.post_json("/api/v1/orders", order_body("771200", 100_00) | change)

    assert expect(posted, 400)["error"]["message"].startswith(f"{place}: ")


def test_a_whole_surrogate_pair_is_text(shop):
    shop.post_order("771200", 100_00, customer={"email": "meera@example.com", "name": "Meera 🌸"})


@pytest.mark.parametrize("position", ["2026-06-01 00:00:00+23:59", "0001-01-01 00:00:00+05:30"])
def test_a_cursor_that_no_page_gave(shop, position):
    cursor = b64encode(urlencode({"p": position}).encode()).decode()

    for route in ("refunds", "audit", "sandbox/payouts"):
        assert error_code(shop.http.get(f"/api/v1/{route}", {"cursor": cursor}), 400) == "invalid"
