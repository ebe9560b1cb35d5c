"""Items, fees and parcels in a shop's file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refunds.imports.goods import pricing
from refunds.ledger import balances
from refunds.models import Order
from tests.people import expect
from tests.refunds.claims.conftest import desk  # noqa: F401
from tests.refunds.claims.support import days_ago, goods
from tests.refunds.imports.files import as_csv, razorpay
from tests.refunds.imports.test_uploads import page, upload

PLACED, LATER = "2026-06-04 10:15:00 +0530", "2026-06-05 16:00:00 +0530"
KURTA = {"Lineitem name": "Kurta - M", "Lineitem sku": "KU-M", "Lineitem quantity": "1", "Lineitem price": "600.00"}
VESTS = {"Lineitem name": "Vest", "Lineitem sku": "IN-V", "Lineitem quantity": "2", "Lineitem price": "200.00"}
FULFILLED = {"Fulfillment Status": "fulfilled", "Fulfilled at": LATER}


def table(*rows):
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    return as_csv([headings, *([row.get(heading, "") for heading in headings] for row in rows)])


def shopify(first=(), items=(KURTA, VESTS)):
    """₹1,000 of items and ₹50 of shipping."""
    each = {"Name": "#1001", "Email": "asha@example.com", "Created at": PLACED}
    sums = {"Shipping": "50.00", "Taxes": "0.00", "Discount Amount": "0.00", "Total": "1050.00", "Refunded Amount": "0"}
    order = {"Financial Status": "paid", "Fulfillment Status": "unfulfilled", **sums, **dict(first)}
    return table(each | order | items[0], *(each | item for item in items[1:]))


def woocommerce(*rows, **cells):
    order = {"order_number": "1001", "billing_email": "asha@example.com", "order_date": PLACED, "status": "completed"}
    sums = {
        "shipping_total": "50",
        "shipping_tax_total": "9",
        "fee_total": "20",
        "tax_total": "111",
        "refunded_total": "",
    }
    return table(*(order | sums | {"discount_total": "100", "order_total": "1081"} | cells | row for row in rows))


def plain(*rows):
    order = {"order_id": "1001", "email": "asha@example.com", "placed_at": PLACED, "amount": "1050", "refunded": ""}
    return table(*(order | {"payment_id": "pay_A"} | row for row in rows))


def stored():
    return Order.objects.get(number__in=["1001", "#1001"])


def rupees(report):
    """What was paid for each line, and last for the shipping."""
    [order] = report["orders"]
    figures = [*(item["paid_paise"] for item in order["items"]), order["shipping_paise"]]
    return [paise and paise / 100 for paise in figures]


def notes(report):
    return " ".join(note["message"] for note in report["notes"])


def test_a_shopify_orders_lines_and_shipping_come_to_its_total(run):
    own_discount = (KURTA | {"Lineitem discount": "100.00"}, VESTS)
    for first, items, expected in [
        ({}, (KURTA, VESTS), [600, 400, 50]),
        ({"Taxes": "152.54"}, (KURTA, VESTS), [600, 400, 50]),
        ({"Taxes": "180.00", "Total": "1230.00"}, (KURTA, VESTS), [708, 472, 50]),
        ({"Taxes": "72.00", "Total": "1122.00"}, (KURTA | {"Lineitem taxable": "false"}, VESTS), [600, 472, 50]),
        ({"Discount Amount": "100.01", "Total": "949.99"}, (KURTA, VESTS), [539.99, 360, 50]),
        ({"Discount Amount": "100.00", "Taxes": "162.00", "Total": "1112.00"}, (KURTA, VESTS), [637.2, 424.8, 50]),
        ({"Discount Amount": "190.00", "Total": "860.00"}, own_discount, [450, 360, 50]),
        ({"Discount Amount": "0.00", "Total": "950.00"}, own_discount, [500, 400, 50]),
        ({"Discount Amount": "50.00", "Subtotal": "1000.00", "Total": "1000.00"}, (KURTA, VESTS), [600, 400, 0]),
        ({"Duties": "30.00", "Total": "1080.00"}, (KURTA, VESTS), [600, 400, 80]),
        ({}, (KURTA, VESTS, KURTA | {"Lineitem quantity": "0"}), [600, 400, 50]),
    ]:
        report = run(shopify(first, items), "--dry-run")
        assert (rupees(report), notes(report)) == (expected, ""), first
    assert rupees(run(shopify() * 2, "--dry-run")) == [600, 400, 50]


def test_both_of_woocommerces_layouts_give_the_same_items(run):
    packed = {
        "line_item_1": "name:Kurta | Blue &amp; white|id:7|sku:KU-M|quantity:1|total:540.004|tax:27|meta:Size:M",
        "line_item_2": "name:Vest|sku:IN-V|quantity:2|total:360.00|sub_total:400.00|tax:75",
    }
    headings = ("item_name", "item_sku", "item_quantity", "item_total", "item_total_tax")
    by_row = [("Kurta | Blue & white", "KU-M", "1", "540", "27"), ("Vest", "IN-V", "2", "360", "75")]

    assert rupees(run(woocommerce(packed))) == [567, 435, 79]
    again = run(woocommerce(*(dict(zip(headings, row, strict=True)) for row in by_row)), "--newest")

    assert (again["orders"][0]["change"], again["notes"]) == ("unchanged", [])
    assert [(item["sku"], item["tax_paise"], item["tags"]) for item in stored().items] == [
        ("KU-M", 27_00, None),
        ("IN-V", 75_00, None),
    ]
    assert [each["status"] for each in stored().shipments] == ["dispatched"]
    rebate = woocommerce(packed, fee_total="-90", order_total="971")
    assert rupees(run(rebate, "--dry-run", "--newest")) == [513, 399, 59]


@pytest.mark.slow
@given(
    st.lists(st.integers(0, 10**7), min_size=1, max_size=6), st.integers(0, 100), st.integers(0, 10**4), st.booleans()
)
def test_no_paisa_is_lost(prices, percent_off, fees, adds_tax):
    discount = sum(prices) * percent_off // 100
    tax = (sum(prices) - discount) * 18 // 100
    total = sum(prices) - discount + fees + tax * adds_tax
    lines, figures = list(map(pricing.Price, prices)), pricing.Figures(total, fees, 0, tax, discount, 0, None)

    shares = pricing.share_out(lines, figures, pricing.nearest_reading(lines, figures))

    assert (sum(shares.paid_paise), shares.fees_paise) == (total - fees, fees)
    assert all(0 <= part <= paid for part, paid in zip(shares.tax_paise, shares.paid_paise, strict=True))


def test_items_that_cant_be_read_or_dont_add_up_are_noted_by_their_row_and_the_rest_is_kept(run):
    bad = (KURTA, VESTS | {"Lineitem price": "Vest"})
    free_shipping = {"Discount Amount": "50.00", "Subtotal": "1000.00", "Total": "1000.00"}
    for content, row, cause, shipping in [
        (shopify(FULFILLED, bad), 3, "not a sum", 50),
        (shopify(FULFILLED | free_shipping, bad), 3, "not a sum", None),
        (shopify(FULFILLED | free_shipping | {"Subtotal": "950.00"}, bad), 3, "not a sum", 50),
        (shopify(FULFILLED, (KURTA, VESTS | {"Lineitem quantity": "1.5"})), 3, "whole number", 50),
        (shopify(FULFILLED, (KURTA, VESTS | {"Lineitem price": "2000.00"})), 2, "₹3,600 more", 50),
        (shopify(FULFILLED, (KURTA,)), 2, "₹400 less", 50),
        (shopify(FULFILLED | {"Shipping": "free"}), 2, "shipping “free”", None),
        (woocommerce({"line_item_1": "One Vest"}), 2, "not of the form", 79),
        (woocommerce({"line_item_1": "name:Vest|quantity:1"}), 2, "not a sum", 79),
    ]:
        report = run(content, "--dry-run")
        assert (rupees(report), report["orders"][0]["parcel"], report["errors"]) == ([shipping], "dispatched", [])
        assert [note["row"] for note in report["notes"]] == [row]
        assert cause in notes(report)
        assert "Vest" not in notes(report)


def test_a_line_with_no_column_for_its_quantity_is_one_unit(run):
    rows = (
        {"product_name": "Mug", "item_total": "400"},
        {"product_name": "Tray", "item_total": "500", "order_total": ""},
    )

    [order] = run(woocommerce(*rows), "--dry-run")["orders"]

    assert [(item["name"], item["quantity"]) for item in order["items"]] == [("Mug", 1), ("Tray", 1)]


def test_two_exports_joined_end_to_end_give_the_items_once_and_the_later_state(run):
    unpaid = shopify({"Payment Method": "COD", "Financial Status": "pending", "Fulfilled at": ""})

    report = run(unpaid + shopify({"Payment Method": "COD"} | FULFILLED), "--dry-run")

    [order] = report["orders"]
    assert (rupees(report), order["amount_paise"], order["parcel"]) == ([600, 400, 50], 1050_00, "dispatched")


def test_two_exports_joined_end_to_end_keep_a_cancellation(run):
    run(shopify({"Cancelled at": ""}) + shopify({"Cancelled at": PLACED}))

    assert stored().status == "cancelled"


def test_an_items_id_outlasts_sorting_and_a_newer_file_cant_free_a_refunded_unit(run, desk):  # noqa: F811
    run(shopify(FULFILLED))
    ids = {item["name"]: item["id"] for item in stored().items}
    body = {"order_id": "#1001", "claim": "wrong_item", "items": [{"id": ids["Vest"], "quantity": 2}]}
    headers = {"Idempotency-Key": "k"}
    expect(desk.shop.http.post("/api/v1/refunds", body, content_type="application/json", headers=headers), 201)

    run(shopify(items=(VESTS, KURTA)), "--newest")
    for items in [
        (KURTA, VESTS | {"Lineitem name": "Vests"}),
        (KURTA | {"Lineitem price": "1000.00"},),
        (KURTA, VESTS | {"Lineitem quantity": "1", "Lineitem price": "400.00"}),
        (KURTA, VESTS | {"Lineitem quantity": "4", "Lineitem price": "100.00"}),
        (KURTA | {"Lineitem price": "200.00"}, VESTS, VESTS | {"Lineitem name": "Vests"}),
    ]:
        assert "keeps its items" in notes(run(shopify(items=items), "--newest"))

    assert {item["name"]: item["id"] for item in stored().items} == ids


def test_a_parcel_only_moves_on(run):
    for status in ("unfulfilled", "partial"):
        run(shopify({"Fulfillment Status": status}), "--newest")
        assert stored().shipments is None
    assert run(woocommerce({}, status="processing"), "--dry-run", "--newest")["orders"][0]["parcel"] is None

    assert run(shopify(FULFILLED))["orders"][0]["parcel"] == "dispatched"
    yesterday, before = (f"{days_ago(days):%Y-%m-%d %H:%M:%S +0000}" for days in (1, 2))
    run(plain({"delivered_at": yesterday}))
    assert "keeps its delivery date" in notes(run(plain({"delivered_at": before})))
    run(shopify(FULFILLED), "--newest")
    run(shopify(), "--newest")

    [parcel] = stored().shipments
    assert (parcel["status"], parcel["shipped_at"][:10], parcel["delivered_at"][:10]) == (
        "delivered",
        LATER[:10],
        yesterday[:10],
    )


def test_an_older_file_leaves_a_newer_ones_items(run):
    run(shopify(FULFILLED))

    older = run(shopify(items=(KURTA | {"Lineitem price": "1000.00"},)))

    assert rupees(older) == [600, 400, 50]
    assert "keeps its items and shipping" in notes(older)


def test_a_file_fills_the_apis_gaps_and_overrules_nothing(run, shop):
    shop.post_order("1001", 1050_00, email="asha@example.com")
    assert rupees(run(shopify(), "--newest")) == [600, 400, 50]

    shop.post_order("1001", 1050_00, email="asha@example.com", **goods())
    before = stored()
    report = run(shopify(FULFILLED), "--newest")

    assert (stored().items, stored().shipping_paise, stored().shipments) == (before.items, 79_00, [])
    assert "keeps its shipments" in notes(report)


def test_the_plain_layout_gives_shipping_and_dates(run):
    day = f"{days_ago(-2):%Y-%m-%d}"
    split = plain({"amount": "50", "shipping": "79", "promised_by": day}, {"payment_id": "pay_B", "shipping": "79"})
    [order] = run(split, "--dry-run")["orders"]
    assert (order["shipping_paise"], order["promised_by"], order["parcel"]) == (79_00, day, None)

    for cells, cause in [
        ({"shipping": "1050.01"}, "more than the amount"),
        ({"delivered_at": day}, "in the future"),
        ({"promised_by": "2020-01-31"}, "before the order"),
        ({"promised_by": "soon"}, "not a date"),
    ]:
        report = run(plain(cells), "--dry-run")
        assert [report["orders"][0][fact] for fact in ("shipping_paise", "promised_by", "parcel")] == [None] * 3
        assert cause in notes(report)


@pytest.mark.parametrize(
    ("unpaid", "paid"),
    [
        (shopify({"Payment Method": "COD", "Financial Status": "pending"}), shopify({"Payment Method": "COD"})),
        tuple(woocommerce({}, payment_method="cod", order_total="1050", status=s) for s in ("processing", "completed")),
        tuple(plain({"payment_id": "cod", "status": status}) for status in ("pending", "delivered")),
    ],
    ids=["shopify", "woocommerce", "plain"],
)
def test_unpaid_cash_on_delivery_has_no_balance_until_a_file_says_paid(run, unpaid, paid):
    run(unpaid)
    run(razorpay({"amount": "1050", "created_at": PLACED}))  # another purchase of hers
    waiting = stored()
    assert (waiting.total_paise, balances.of(waiting).paise) == (1050_00, 0)

    assert run(paid)["notes"] == []
    run(unpaid)

    assert [(p.method, p.captured_paise) for p in stored().payments.all()] == [("cod", 1050_00)]
    assert stored().status != waiting.status


def test_the_preview_shows_the_goods(lead):
    preview = page(lead, upload(lead, shopify(FULFILLED, (KURTA | {"Lineitem name": "<b>Kurta"}, VESTS))))

    for shown in ("1 × &lt;b&gt;Kurta", "2 × Vest", "₹400", "Shipping and fees ₹50", "Dispatched"):
        assert shown in preview
