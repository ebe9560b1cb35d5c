import time
from unittest.mock import patch

import pytest

from integrations.shopify import intake
from refunds import gateways
from tests.fakes.gateway import Killed
from tests.fakes.shopify.orders import Line, Parcel, Sale
from tests.integrations.shopify.support import clothes, page, stored
from tests.refunds.gateways.support import balance, refund


def test_items_discounts_tax_shipping_and_parcels_come_in(live, shop):
    clothes(live)

    order = stored(shop)
    assert (order["total_paise"], order["shipping_paise"], order["balance_paise"]) == (1_977_00, 79_00, 1_977_00)
    assert [(i["name"], i["quantity"], i["paid_paise"], i["tax_paise"], i["tags"]) for i in order["items"]] == [
        ("Kurta", 1, 1_299_00, 61_86, []),
        ("Vest", 3, 599_00, 0, ["Innerwear"]),
    ]
    assert [(s["status"], s["carrier"], len(s["item_ids"])) for s in order["shipments"]] == [
        ("delivered", "Delhivery", 2)
    ]


def test_tax_is_added_where_prices_leave_it_out(live, shop):
    live.sell("#1001", lines=[Line("Mug", 100_10, tax=18_02)], shipping=50_00, shipping_tax=9_00, taxes_included=False)

    order = stored(shop)
    assert (order["items"][0]["paid_paise"], order["shipping_paise"], order["total_paise"]) == (118_12, 59_00, 177_12)


def test_odd_lines_and_parcels_are_read_with_care(live, shop):
    lines = [
        Line("Gone", 100_00, tags=None),
        Line("Card", 500_00, is_gift_card=True),
        *(Line("Pin", 1_00) for _ in range(43)),
    ]
    parcels = [Parcel(lines[:1], status="CANCELLED"), Parcel(lines[1:], "OUT_FOR_DELIVERY", url="javascript:alert(1)")]
    live.sell("#1001", lines=lines, parcels=parcels)

    order = stored(shop)
    assert (len(order["items"]), [item.get("tags") for item in order["items"][:2]]) == (45, [None, ["gift-card"]])
    assert [(each["status"], each["tracking_url"]) for each in order["shipments"]] == [("in_transit", "")]


def test_only_money_that_came_in_counts(live):
    live.sell("1001", sales=[Sale("pay_a", 6_400_00, status="FAILURE"), Sale("pay_b", 6_400_00)])
    live.sell("1002", sales=[Sale("cod", 6_400_00, is_cash=True, status="PENDING")])
    live.sell("1003", is_cash=True, is_test=True)

    assert [balance(number) for number in ("1001", "1002", "1003")] == [6_400_00, 0, 0]


def test_units_that_an_edit_took_off_cannot_be_claimed(live, shop):
    order = clothes(live)
    live.refund_by_hand(order, 0, units={order.lines[0].id: 1, order.lines[1].id: 1})

    live.tell_of(order)

    assert [(item["quantity"], item["paid_paise"]) for item in stored(shop)["items"]] == [(2, 399_33)]


@pytest.mark.parametrize(
    ("odd", "says"),
    [
        ({"email": None}, "It has no email address"),
        ({"currency": "USD"}, "It was paid in USD"),
        ({"lines": [Line("Pin", 1_00) for _ in range(51)]}, "It is too large"),
    ],
)
def test_an_order_that_is_left_out_is_listed_with_its_cause(live, shop, odd, says):
    live.sell("#1001", **odd)
    live.sell("#1002")

    assert f"#1001 {says}" in page(live)
    assert (stored(shop), bool(stored(shop, "#1002"))) == (None, True)


def test_it_comes_in_once_it_has_an_email_and_then_keeps_its_customer(live, shop, clock):
    order = live.sell("#1001", email=None)
    for order.email in ("meera@example.com", "ravi@example.com"):
        clock.skip(minutes=3)
        order.touch()
        clock.wait()

        assert (stored(shop)["customer"]["email"], "Left out" in page(live)) == ("meera@example.com", False)


def test_the_poll_finds_what_no_webhook_told_and_reads_nothing_twice(live, shop, clock):
    order = live.fake.sell("1001")
    clock.wait(minutes=3)
    live.refund_by_hand(order, 400_00)
    clock.wait(minutes=3)
    assert balance() == 6_000_00

    clock.wait(minutes=3)

    assert live.operations.count("Order") == 2


def test_a_webhook_is_only_a_cue_and_must_be_signed(live, shop):
    order = live.fake.sell("1001")
    body = b'{"id": %d, "total_price": "99999.00"}' % int(order.id)

    assert live.post(body, live.sign(body, "another")).status_code == 400
    assert stored(shop, "1001") is None
    live.deliver(body, body, b'{"id": 404}', b"[]", b"\xff")
    assert (balance(), "Left out" in page(live)) == (6_400_00, False)


def test_a_deleted_subscription_is_made_again(live, clock):
    live.subscriptions.pop()

    clock.wait(minutes=61)

    assert len(live.subscriptions) == 5


def test_a_backfill_pages_keeps_within_the_rate_and_resumes_after_a_kill(store, clock):
    store.set_plan(rate=100)
    store.fake.largest_page = 7
    for number in range(60):  # twenty to a second, so that some pages can't be told apart by time
        store.fake.sell(str(number), [Line("Pin", 1_00) for _ in range(15)], updated=int(time.time()) - number // 20)
    store.connect()
    assert "of 60 read, newest first" in page(store)

    with patch.object(intake, "_record", side_effect=Killed), pytest.raises(Killed):
        clock.wait(seconds=10)
    for _ in range(12):
        clock.wait(seconds=10)

    assert "Up to date Address kettles.myshopify.com Orders 60" in page(store), page(store)[400:]
    assert (store.throttled, store.operations.count("Order")) == (0, 61)


def test_one_order_that_shopify_cannot_give_blocks_no_other(store, shop, clock):
    store.fake.sell("1001")
    store.unreadable.add(store.fake.sell("1002", updated=int(time.time()) + 1).id)
    store.connect()

    clock.wait(seconds=10)

    assert (balance(), "Shopify answered 500" in page(store)) == (6_400_00, True)


def test_an_older_read_never_overwrites_a_newer(live, shop, monkeypatch):
    order, fetch = live.sell("#1001", parcels=[]), intake._fetch

    def overtaken(*args):
        old = fetch(*args)
        monkeypatch.setattr(intake, "_fetch", fetch)
        live.cancel(order)
        intake.read(gateways.store_account(), order.id)
        return old

    monkeypatch.setattr(intake, "_fetch", overtaken)
    live.tell_of(order)

    assert stored(shop)["status"] == "cancelled"


def test_stale_data_stops_automatic_refunds_and_the_owner_is_told_once(live, shop, clock, lead, mailoutbox):
    live.sell()
    live.sell("1002", email="ravi@example.com")
    live.fake.is_down = True
    for _ in range(4):
        clock.wait(minutes=20)

    assert refund().status == "awaiting_approval"
    assert shop.audit("1001", "refund.gated")[0]["data"]["triggers"] == ["stale_store"]
    assert "not automatic just now" in page(live)
    assert [mail.subject for mail in mailoutbox].count("Nimbus can't read your Shopify store") == 1
    lead.approve()
    assert live.paid() == []

    live.fake.is_down = False
    clock.wait(minutes=3)
    assert (refund("1002").status, live.paid()) == ("processed", [6_400_00] * 2)
