"""Where accounts of an order disagree, the balance falls or a reviewer looks. It never rises."""

import itertools
import json

import pytest

from refunds.models import Order, Payment
from tests.approvals.test_gate import ask  # noqa: F401
from tests.people import expect
from tests.refunds.imports.files import NAMED, plain, razorpay, shopify, woocommerce
from tests.refunds.imports.test_merging import LATER_ORDER, everything, forget_asha, ledger, post
from tests.refunds.imports.test_uploads import page, upload

SHOPIFYS_ID, SHOPIFYS_PAYMENT = "6100000001001", "rKq2Zt81Lm"
WITH_IDS = {"id": SHOPIFYS_ID, "payment_reference": SHOPIFYS_PAYMENT}
VOID = {"email": "void@razorpay.com"}


@pytest.mark.parametrize(
    ("cells", "rupees"),
    [
        ({"outstanding_balance": "400.00"}, 6000),
        ({"outstanding_balance": "-400.00"}, 6400),
        ({"outstanding_balance": "400.00", "refunded_amount": "1000"}, 5000),
        ({"outstanding_balance": "6400.00", "refunded_amount": "6400"}, 0),
    ],
)
def test_what_shopify_is_still_owed_was_not_paid(run, cells, rupees):
    assert run(shopify(cells))["errors"] == []
    assert ledger() == {"#1001": (rupees, 0, ["?"])}


@pytest.mark.parametrize(
    "link",
    [
        {"notes": json.dumps({"shopify_order_id": SHOPIFYS_ID}), "order_id": "order_X"},
        {"notes": json.dumps({"shopify_order_id": SHOPIFYS_PAYMENT, "order_id": "checkout-7"})},
        {"notes": json.dumps({"order_id": int(SHOPIFYS_ID)})},
        {"order_id": SHOPIFYS_PAYMENT},
    ],
)
def test_an_offer_at_the_gateway_leaves_one_order_of_what_was_captured(run, link):
    for sequence in itertools.permutations([shopify(WITH_IDS), razorpay({**link, "amount": "5400"})]):
        forget_asha()
        assert [run(content)["errors"] for content in sequence] == [[], []]
        assert ledger() == {"#1001": (5400, 0, ["pay_A"])}
        once = everything()
        assert [run(content)["errors"] for content in sequence] == [[], []]
        assert everything() == once


def test_shopifys_id_outweighs_a_likeness(run):
    run(shopify(WITH_IDS))
    run(razorpay({"notes": json.dumps({"shopify_order_id": "6100000001002"})}))
    run(shopify({"name": "#1002", "id": "6100000001002"}))

    assert ledger() == {"#1001": (6400, 0, ["?"]), "#1002": (6400, 0, ["pay_A"])}


@pytest.mark.parametrize("differs", [{"amount": "5400"}, {"email": "asha.work@example.com"}])
def test_a_gateways_row_that_may_be_a_shops_order_is_reviewed(run, ask, differs):  # noqa: F811
    run(shopify())
    run(razorpay(differs))

    assert ask("pay_A", 100_00) == ["possible_twin"]


def test_so_is_the_shops_order_once_the_gateways_row_has_been_refunded(run, ask):  # noqa: F811
    run(razorpay({"amount": "5400"}))
    assert ask("pay_A", 5400_00) == []
    run(shopify())

    assert ask("#1001", 6400_00) == ["possible_twin"]


@pytest.mark.parametrize("address", ["", "void@razorpay.com"])
def test_a_payment_with_no_address_joins_the_order_that_it_names(run, address):
    run(woocommerce())
    report = run(razorpay({**NAMED, "email": address, "amount_refunded": "1500"}, {**VOID, "id": "pay_B"}))

    assert ledger() == {"1001": (4900, 0, ["pay_A"])}
    assert [order["email"] for order in report["orders"]] == ["asha@example.com"]
    assert [(error["row"], "no email" in error["message"]) for error in report["errors"]] == [(3, True)]


def test_one_address_serves_all_the_payments_of_an_order(run):
    run(razorpay({**NAMED, **VOID, "amount": "400"}, {**NAMED, "id": "pay_B", "amount": "6000"}))

    assert ledger() == {"1001": (6400, 0, ["pay_A", "pay_B"])}


def test_cash_is_cash_under_any_checkouts_name_and_takes_nobodys_payment(run):
    cash = ["GoKwik Cash on Delivery", "shiprocket_cod", "Pay on delivery", "Cash", "SnapmintCOD", "COD (Cashfree)"]
    names = [*cash, "Cashfree Payments", "QR code"]
    run(shopify(*({"name": n, "email": f"c{n}@example.com", "payment_method": name} for n, name in enumerate(names))))
    methods = Payment.objects.filter(reference_is_ours=True).order_by("order__number").values_list("method", flat=True)
    assert list(methods) == ["cod"] * len(cash) + ["", ""]

    run(shopify({"payment_method": cash[0]}))
    run(razorpay())
    run(shopify({"name": "#1002"}))
    assert ledger() == {"#1001": (6400, 0, ["?"]), "#1002": (6400, 0, ["pay_A"])}


@pytest.mark.parametrize("others", [[], [LATER_ORDER]], ids=["the same dates", "the corrected row alone"])
def test_a_lower_figure_holds_and_the_preview_shows_what_will_be_stored(run, others):
    def previewed(content):
        [order] = run(content, "--dry-run")["orders"]
        return order["amount_paise"], order["change"]

    run(plain({"amount": "64000"}, *others))
    assert previewed(plain()) == (6400_00, "updated")
    run(plain())
    assert (ledger()["1001"][0], Order.objects.get(number="1001").total_paise) == (6400, 6400_00)

    assert previewed(plain({"amount": "64000"})) == (6400_00, "unchanged")
    run(plain({"amount": "64000"}, *others))
    assert ledger()["1001"][0] == 6400


def test_a_correction_below_what_we_have_refunded_leaves_nothing(run, ask):  # noqa: F811
    run(plain({"amount": "64000"}))
    ask("1001", 7000_00)
    run(plain())

    assert ledger()["1001"][0] == 0


def test_the_api_does_not_raise_what_the_gateway_says_it_captured(run, shop):
    expect(post(shop, "1001", ("pay_A", 6400)), 201)
    run(razorpay({"amount": "5400"}))

    assert expect(post(shop, "1001", ("pay_A", 6400)), 200)["balance_paise"] == 5400_00


@pytest.mark.parametrize(
    ("paid", "cancelled"),
    [
        (woocommerce(), woocommerce({"status": "wc-cancelled"})),
        (plain(), plain({"status": "Cancelled"})),
        (shopify({"name": "1001"}), shopify({"name": "1001", "cancelled_at": "2026-06-03 09:00:00 +0530"})),
    ],
    ids=["woocommerce", "plain", "shopify"],
)
def test_an_order_that_a_later_file_shows_cancelled_is_reviewed(run, ask, paid, cancelled):  # noqa: F811
    for content in (paid, cancelled, paid):
        run(content)

    assert ask("1001", 6400_00) == ["order_status"]


def test_a_files_cancellation_counts_against_the_apis_order_too(shop, run, ask):  # noqa: F811
    run(plain({}))
    Order.objects.filter(number="1001").update(source="api", as_of=None)
    run(plain({"status": "cancelled"}))

    assert ask("1001", 6400_00) == ["order_status"]


def test_woocommerce_may_give_each_item_a_row(run):
    item = {"order_total": ""}
    [order] = run(woocommerce({}, item, item))["orders"]
    assert order["amount_paise"] == 6400_00
    assert run(woocommerce({}, {**item, "refund_items": "amount:400"}))["orders"] == []


def test_the_page_shows_what_will_be_stored_and_speaks_of_no_flags(run, lead):
    run(plain())
    shown = page(
        lead, upload(lead, plain({"amount": "64000.00"}, {**LATER_ORDER, "placed_at": "2026-06-01", "amount": "6.400"}))
    )

    assert "₹64,000" not in shown
    assert "which mark is the decimal one" in shown
    assert "--decimal" not in shown


def test_the_page_warns_of_orders_with_no_payment_id(lead):
    warning = "no payment id from the gateway"
    url = upload(lead, shopify({}, {"name": "#1002", "payment_method": "COD"}))
    assert f"1 order has {warning}" in page(lead, url)
    lead.http.post(f"{url}start", {"revision": 1})
    assert warning in page(lead, url)

    assert warning not in page(lead, upload(lead, plain()))
