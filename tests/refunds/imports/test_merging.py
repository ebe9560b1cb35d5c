"""What files, and the API beside them, do to the ledger."""

import io
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from refunds import orders
from refunds.imports import importing
from refunds.ledger import balances
from refunds.models import Customer, Order, Payment
from refunds.orders.stored import StoredOrders
from tenants.scope import tenant_scope
from tests.conftest import PRIYA_ASKS, WEDNESDAY_MORNING
from tests.people import error_code, expect, order_body
from tests.refunds.imports import files
from tests.refunds.imports.conftest import stopping_after
from tests.refunds.imports.files import NAMED, plain, razorpay, shopify, woocommerce

LATER_ORDER = {"order_id": "2", "email": "dev@example.com", "placed_at": "2026-06-09", "payment_id": "pay_2"}


def ledger(email="asha@example.com"):
    """For each of a customer's orders: its balance and its evidence of a double charge in rupees, and its payments."""
    found = {}
    for order in Order.objects.filter(customer__email=email):
        balance = balances.of(order)
        ids = sorted("?" if p.reference_is_ours else p.reference for p in balance.payments)
        found[order.number] = (balance.paise / 100, balance.evidence_paise(duplicates_refunded_paise=0) / 100, ids)
    return found


def everything():
    return [list(model.objects.order_by("pk").values()) for model in (Customer, Order, Payment)]


def forget_asha():
    Payment.objects.filter(order__customer__email="asha@example.com").delete()
    Order.objects.filter(customer__email="asha@example.com").delete()


def post(shop, order_id, *payments, **more):
    paid = [{"id": id, "amount_paise": rupees * 100} for id, rupees in payments]
    body = order_body(order_id, 0, email="asha@example.com", placed_at="2026-06-02T10:15:00", payments=paid, **more)
    return shop.http.post_json("/api/v1/orders", body)


@pytest.mark.parametrize("layout", files.LAYOUTS)
def test_a_dry_run_and_a_second_import_change_nothing(run, shop, layout):
    before = everything()
    assert {order["change"] for order in run(files.sample(layout), "--dry-run")["orders"]} == {"new"}
    assert (everything(), shop.audit(action="orders.imported")) == (before, [])

    run(files.sample(layout))
    [event], once = shop.audit(action="orders.imported"), everything()
    assert event["data"].keys() == {"layout", "sha256", "is_complete", "new", "updated", "unchanged", "errors"}
    assert (event["data"]["new"], event["data"]["errors"]) == (3, 2)
    assert [balance for balance, *_ in ledger("vikram@example.com").values()] == [4_25_800.25]

    again = run(files.sample(layout))
    assert ({order["change"] for order in again["orders"]}, again["notes"], everything()) == ({"unchanged"}, [], once)


def test_an_imported_order_is_refunded_in_the_chat_and_only_for_its_own_tenant(run, shop, acme):
    run(plain({"refunded": "400"}))
    shop.chat("asha@example.com").refund("Order 1001 arrived very late. Please refund it.")

    assert shop.paid("1001") == [6000_00]
    assert run(plain({"email": "dev@example.com"}), slug="acme")["orders"][0]["change"] == "new"


def test_cash_and_unknown_payments_are_marked(run, shop):
    run(files.sample("shopify"))
    cash = [{"id": "cash-9", "amount_paise": 500, "method": "cod"}]
    shop.post_order("9", 500, payments=cash)
    shop.post_order("9", 500, payments=[{"id": "cash-9", "amount_paise": 500}])

    marks = Payment.objects.filter(order__number__in=["#1001", "#1003", "9"]).order_by("order__number")
    assert list(marks.values_list("method", "reference_is_ours")) == [("", True), ("cod", True), ("cod", False)]


HALVES = razorpay({**NAMED, "amount": "3200"}, {**NAMED, "id": "pay_B", "amount": "3200"})


@pytest.mark.parametrize(
    ("accounts", "expected"),
    [
        ([shopify(), razorpay(NAMED)], {"#1001": (6400, 0, ["pay_A"])}),
        ([shopify(), razorpay()], {"#1001": (6400, 0, ["pay_A"])}),
        ([plain(), razorpay({"order_id": "order_X"})], {"1001": (6400, 0, ["pay_A"])}),
        ([plain({"payment_id": "TXN-1"}), razorpay(NAMED)], {"1001": (6400, 0, ["pay_A"])}),
        ([woocommerce({"transaction_id": "pi_1"}), razorpay({"id": "ch_1"})], {"1001": (6400, 0, ["ch_1"])}),
        ([shopify({"refunded_amount": "400"}), razorpay({"amount_refunded": "400"})], {"#1001": (6000, 0, ["pay_A"])}),
        ([shopify({"refunded_amount": "4000"}), HALVES], {"#1001": (2400, 0, ["pay_A", "pay_B"])}),
        ([plain(), HALVES], {"1001": (6400, 0, ["pay_A", "pay_B"])}),
        ([shopify(), razorpay(NAMED, {**NAMED, "id": "pay_B"})], {"#1001": (12800, 6400, ["pay_A", "pay_B"])}),
        (
            [shopify(), razorpay({"created_at": "05/06/2026 10:00:00"})],
            {"#1001": (6400, 0, ["?"]), "pay_A": (6400, 0, ["pay_A"])},
        ),
    ],
    ids=[
        "by order id",
        "by customer, amount and day",
        "by payment id",
        "the shop's own payment id",
        "an intent and its charge",
        "one refund in both",
        "a refund across part payments",
        "part payments",
        "a true double charge",
        "two purchases",
    ],
)
def test_the_shops_file_and_the_gateways_agree_in_either_order(run, accounts, expected):
    for sequence in itertools.permutations(accounts):
        forget_asha()
        assert [run(content)["errors"] for content in sequence] == [[], []]
        assert ledger() == expected
        once = everything()
        assert [run(content)["errors"] for content in sequence] == [[], []]
        assert everything() == once


def test_the_api_and_both_files_agree_in_any_order(run, shop):
    for sequence in itertools.permutations([shopify(), razorpay(), None]):
        forget_asha()
        for content in sequence * 2:
            if content:
                assert run(content)["errors"] == []
            else:
                expect(post(shop, "1001", ("pay_A", 6400)), 200, 201)
        assert ledger() == {"1001": (6400, 0, ["pay_A"])}


def test_look_alikes_that_cannot_be_told_apart_are_reported(run):
    run(shopify({"name": "#1008"}, {"name": "#1009", "created_at": "2026-06-02 10:15:29 +0530"}))

    [error] = run(razorpay())["errors"]
    assert "#1008 or #1009" in error["message"]
    assert "may be order" in run(razorpay({"order_id": "55"}))["errors"][0]["message"]
    assert run(razorpay({"order_id": "1009"}))["errors"] == []
    assert "taken as one order" in run(razorpay({"id": "pay_B"}))["notes"][0]["message"]
    assert ledger() == {"#1008": (6400, 0, ["pay_B"]), "#1009": (6400, 0, ["pay_A"])}


def test_a_payment_that_may_be_money_we_know_is_not_added(run, shop):
    run(plain({"payment_id": "TXN-1"}))

    assert "may be the same money" in run(HALVES)["errors"][0]["message"]
    assert error_code(post(shop, "1001", ("pay_A", 3200)), 409) == "payment_unclear"
    assert ledger() == {"1001": (6400, 0, ["TXN-1"])}


def test_an_older_file_never_overwrites_a_newer(run):
    def state():
        return Order.objects.filter(number="1001").values_list("status", "total_paise").get(), ledger()["1001"][0]

    run(plain({"status": "delivered", "amount": "6000", "refunded": "500"}, LATER_ORDER))
    older = run(plain())
    assert state() == (("delivered", 6000_00), 5500)
    assert "stays at ₹6,000" in older["notes"][0]["message"]

    run(plain({"status": "returned", "amount": "6000", "refunded": "900"}, LATER_ORDER))
    assert state() == (("returned", 6000_00), 5100)
    run(plain({"amount": "7000"}), "--newest")
    assert state() == (("paid", 7000_00), 6100)


def test_a_later_fulfilment_shows_that_a_file_is_newer(run):
    run(shopify())
    run(shopify({"fulfillment_status": "fulfilled", "fulfilled_at": "2026-06-04 09:00:00 +0530"}))
    run(shopify())

    assert Order.objects.get(number="#1001").status == "fulfilled"


def test_a_file_adds_refunds_to_what_the_api_said_and_overwrites_none_of_it(run, shop):
    expect(post(shop, "1001", ("pay_A", 6400), customer={"email": "asha@example.com", "name": "Asha R."}), 201)
    content = plain({"amount": "9000", "placed_at": "2026-06-09", "refunded": "400", "status": "Someone Else"})

    report = run(content.replace("status", "name"), "--newest")

    order = Order.objects.get(number="1001")
    assert (order.status, order.total_paise, order.placed_at.day) == ("delivered", 6400_00, 2)
    assert (order.customer.name, ledger()) == ("Asha R.", {"1001": (6000, 0, ["pay_A"])})
    assert "never overrules the API" in report["notes"][0]["message"]


def test_an_order_never_changes_hands_and_a_refused_row_leaves_no_trace(run):
    before = everything()
    taken = {"order_id": "new", "payment_id": "pay_339182"}
    report = run(plain({"order_id": "448100"}, taken))
    errors = report["errors"] + run(razorpay({"id": "pay_448100"}))["errors"]

    causes = ["another customer", "already belongs to order 339182", "another customer"]
    assert [cause in error["message"] for cause, error in zip(causes, errors, strict=True)] == [True] * 3
    assert everything() == before


def test_our_own_refund_coming_back_in_a_file_is_not_counted_twice(run, shop, priya):
    priya.refund("Order 448100 was late. Please refund ₹1,000.")
    hers = {"email": "priya@example.com"}

    run(shopify({**hers, "name": "#448100", "refunded_amount": "1000"}))
    run(razorpay({**hers, "id": "pay_448100", "amount_refunded": "1000"}))
    assert ledger(**hers)["448100"][0] == 5400
    run(shopify({**hers, "name": "#448100", "refunded_amount": "1500"}))
    assert ledger(**hers)["448100"][0] == 4900


def test_our_refund_of_a_double_charge_is_not_put_on_the_other_payment(run, shop):
    run(shopify())
    run(razorpay(NAMED, {**NAMED, "id": "pay_B", "created_at": "02/06/2026 10:16:00"}))
    shop.chat("asha@example.com").refund("I was charged twice for order #1001.")
    run(shopify({"refunded_amount": "6400"}))

    assert (shop.paid(), ledger()["#1001"][0]) == ([6400_00], 6400)


def test_an_order_with_a_refund_keeps_its_number_and_its_money(run, shop):
    run(razorpay())
    shop.chat("asha@example.com").refund(PRIYA_ASKS.replace("448100", "pay_A"))

    assert "imported as pay_A" in run(shopify())["errors"][0]["message"]
    assert error_code(post(shop, "1001", ("pay_A", 6400)), 409) == "order_has_refunds"
    assert "can't be less" in run(razorpay({"amount": "5"}), "--newest")["errors"][0]["message"]
    assert ledger() == {"pay_A": (0, 0, ["pay_A"])}


def test_a_batch_takes_a_few_queries_whatever_its_size(run):
    with CaptureQueriesContext(connection) as queries:
        assert len(run(files.many(300))["orders"]) == 300
    assert len(queries) < 30


def test_an_import_that_is_stopped_is_audited_as_far_as_it_got(run, shop, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 2)
    with stopping_after(batches=1, by=KeyboardInterrupt), pytest.raises(CommandError, match="Stopped after 2 orders"):
        run(files.many(3))
    run(files.many(3))

    events = [event["data"] for event in shop.audit(action="orders.imported")]
    assert [(e["new"], e["unchanged"], e["is_complete"]) for e in events] == [(2, 0, False), (1, 2, True)]


def test_the_command_speaks_plainly(tenant):
    printed = io.StringIO()
    call_command("import_orders", "--tenant", "nimbuspay", "--dry-run", files.SAMPLES / "plain.csv", stdout=printed)

    assert "Row 6 is left out. The currency is “USD”" in printed.getvalue()
    assert "25 May 2026 18:40  ₹4,27,000.50, ₹1,200.25 refunded" in printed.getvalue()
    assert "3 new, 0 updated, 0 unchanged. Rows left out: 2." in printed.getvalue()


@pytest.mark.postgres_only
def test_two_writers_that_both_find_an_order_missing_make_one(tenant, monkeypatch):
    both_have_looked, insert, waited = threading.Barrier(2, timeout=30), StoredOrders.save, set()

    def insert_together(*args, **kwargs):
        if threading.get_ident() not in waited:
            waited.add(threading.get_ident())
            both_have_looked.wait()
        insert(*args, **kwargs)

    def record(payment_id):
        customer, paid = orders.CustomerDetails("asha@example.com"), [orders.PaymentDetails(payment_id, 6400_00)]
        with tenant_scope(tenant):
            try:
                return orders.record(
                    orders.OrderDetails("1001", WEDNESDAY_MORNING, "paid", customer, paid), actor="system"
                )[1]
            finally:
                connection.close()

    monkeypatch.setattr(StoredOrders, "save", insert_together)
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(record, ["pay_A", "pay_A"])) == [False, True]
    assert ledger() == {"1001": (6400, 0, ["pay_A"])}
