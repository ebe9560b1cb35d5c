"""Items and parcels, as a shop's server sends them and reads them back."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from refunds.ledger import balances
from refunds.models import GatewayChargeback, GatewayRefund, Order
from tests.people import error_code, expect, order_body
from tests.refunds.claims.conftest import desk  # noqa: F401
from tests.refunds.claims.support import KURTA, TOTAL_PAISE, VESTS, days_ago, goods, shipment


def post(shop, **more):
    return shop.http.post_json("/api/v1/orders", order_body("L-1", TOTAL_PAISE, **{"days_ago": 9} | more))


def get(shop):
    [order] = expect(shop.http.get("/api/v1/orders?order_id=L-1"), 200)["results"]
    return order


def test_an_order_reads_back_as_it_was_sent_and_can_be_sent_again(shop):
    parcel = shipment("delivered", delivered=0, item_ids=["kurta"], tracking_url="https://courier.example/DL123")
    sent = goods(parcel, invoice_number="INV/7", disputes=[{"kind": "chargeback", "status": "won"}])
    assert expect(post(shop, **sent), 201)["warnings"] == []

    order = get(shop)

    assert order["items"] == [KURTA | {"tax_paise": None}, VESTS | {"variant": "", "tax_paise": None}]
    assert order["shipments"][0].items() > (parcel | {"delivered_at": order["shipments"][0]["delivered_at"]}).items()
    assert all(order[key] == sent[key] for key in ("shipping_paise", "promised_by", "invoice_number"))
    assert (order["balance_paise"], order["payments"][0]["id"]) == (TOTAL_PAISE, "pay_L-1")
    expect(shop.http.post_json("/api/v1/orders", order), 200)
    assert (get(shop), shop.audit("L-1", "order.changed")) == (order, [])


def test_a_missing_fact_is_unknown_and_what_an_update_leaves_out_stays(shop):
    post(shop, items=[{"id": 1, "name": "Kurta", "quantity": 1, "paid_paise": 5_00}], shipments=None)
    order = get(shop)
    assert [order["items"][0]["tags"], order["shipments"], order["shipping_paise"], order["promised_by"]] == [None] * 4

    post(shop, shipments=[], shipping_paise=0)
    post(shop)

    assert (get(shop)["items"], get(shop)["shipments"], get(shop)["shipping_paise"]) == (order["items"], [], 0)


def test_a_bad_item_or_shipment_is_refused_by_its_key_and_changes_nothing(shop):
    post(shop, **goods(shipment("in_transit", item_ids=["vests"])))
    before = get(shop)
    of_item = {"id": "kurta", "quantity": 0, "paid_paise": -1, "tax_paise": 599_01, "tags": ["a"] * 251, "name": ""}
    of_shipment = [
        ("id", {"id": "s1"}),
        ("status", {"status": "undispatched"}),
        ("item_ids", {"item_ids": ["socks"]}),
        ("delivered_at", {"delivered_at": days_ago(-0.5).isoformat()}),
        ("delivered_at", {"shipped_at": days_ago(1).isoformat(), "delivered_at": days_ago(2).isoformat()}),
        ("tracking_url", {"tracking_url": "javascript:alert(1)"}),
    ]
    for key, sent in [
        *((f"items[1].{key}", {"items": [KURTA, VESTS | {key: value}]}) for key, value in of_item.items()),
        *(
            (f"shipments[1].{key}", goods(shipment("lost"), shipment("lost", id="s2") | bad))
            for key, bad in of_shipment
        ),
        ("items[1].quantity", {"items": [KURTA, VESTS | {"quantity": 10_001}]}),
        ("items", {"items": [KURTA | {"id": n} for n in range(251)], "shipments": []}),
        ("items", {"items": [KURTA]}),  # the stored parcel holds the vests
        ("promised_by", {"promised_by": "9999-12-31"}),
    ]:
        assert expect(post(shop, status="changed", **sent), 400)["error"]["message"].startswith(f"{key}:"), sent
    assert get(shop) == before


def test_units_that_a_refund_holds_cant_be_dropped_or_renamed(desk):  # noqa: F811
    desk.order(shipment("delivered", delivered=2))
    expect(desk.send("wrong_item", {"vests": 2}), 201)

    for items in ([], [KURTA, VESTS | {"id": "vests-2"}], [KURTA, VESTS | {"quantity": 2}]):
        assert error_code(post(desk.shop, items=items), 409) == "item_below_refunds"
    expect(post(desk.shop, items=[VESTS]), 200)

    assert desk.quote("wrong_item", vests=2)["items"] == [{"id": "vests", "quantity": 1, "amount_paise": 199_67}]


def test_a_refunded_item_cant_move_to_another_id_or_gain_units_that_nobody_paid_for(desk):  # noqa: F811
    desk.order(shipment("delivered", delivered=2))
    expect(desk.send("wrong_item", {"kurta": 1}), 201)
    two_kurtas = [KURTA | {"quantity": 2, "paid_paise": 2 * 1_299_00}, VESTS]

    for items in (
        [KURTA | {"id": "vests"}, VESTS | {"id": "kurta"}],
        [KURTA, VESTS, KURTA | {"id": "kurta-2"}],
        [KURTA | {"quantity": 2}, VESTS],
        two_kurtas,
    ):
        assert error_code(post(desk.shop, items=items), 409) == "item_listed_again"
    expect(post(desk.shop, items=[KURTA | {"name": "Tunic", "sku": "TU-M"}, VESTS | {"id": "vests-2"}]), 200)
    expect(post(desk.shop, items=[KURTA, VESTS]), 200)
    assert desk.outcome("wrong_item", kurta=1) == ("decline", 0)

    payments = [{"id": "pay_more", "amount_paise": 1_299_00}]
    expect(post(desk.shop, items=two_kurtas, payments=payments, total_paise=TOTAL_PAISE + 1_299_00), 200)
    assert desk.quote("wrong_item", kurta=2)["amount_paise"] == 1_299_00


def test_a_shipment_cant_name_goods_that_the_order_lacks(shop):
    parcel = shipment("in_transit", item_ids=["kurta"])

    refusal = expect(post(shop, shipments=[parcel]), 400)["error"]["message"]

    assert refusal == "shipments[0].item_ids: The order has no item kurta."


def test_the_audit_log_gets_the_figures_and_no_names(shop):
    same_day = {"placed_at": days_ago(3).isoformat()}
    post(shop, **same_day, **goods())
    post(shop, **same_day, items=[KURTA | {"name": "Tunic"}, VESTS])
    post(shop, **same_day, items=[KURTA | {"paid_paise": 5_00}, VESTS], shipments=[shipment("lost", id="DL123")])

    [event] = shop.audit("L-1", "order.changed")

    before, after = event["data"]["before"], event["data"]["after"]
    assert (before["items"][0]["paid_paise"], after["items"][0]["paid_paise"]) == (1_299_00, 5_00)
    assert (before["shipments"], after["shipments"][0]["status"]) == ([], "lost")
    assert not any(word in str(event) for word in ("Kurta", "Tunic", "DL123", "Innerwear"))


def test_items_above_the_total_bring_a_warning(shop):
    [warning] = expect(post(shop, **goods(shipping_paise=80_00)), 201)["warnings"]

    assert "add up to ₹1,978, which is more than the total of ₹1,977" in warning


def test_an_unpaid_order_is_kept_with_no_balance(shop):
    assert expect(post(shop, payments=[], total_paise=TOTAL_PAISE, **goods()), 201)["balance_paise"] == 0
    assert expect(post(shop, payments=[]), 200)["total_paise"] == TOTAL_PAISE

    cash = [{"id": "cash-1", "amount_paise": TOTAL_PAISE, "method": "cod"}]
    assert expect(post(shop, payments=cash), 200)["balance_paise"] == TOTAL_PAISE


def test_the_list_gives_each_balance_in_a_fixed_number_of_queries(shop, monkeypatch):
    post(shop)
    shop.post_order("L-2", 900_00)
    GatewayRefund.objects.create(gateway_refund_id="rfnd_1", payment_reference="pay_L-1", amount_paise=77_00)
    GatewayChargeback.objects.create(reference="dp_1", payment_reference="pay_L-2", amount_paise=100_00, status="lost")

    with CaptureQueriesContext(connection) as queries:
        listed = expect(shop.http.get("/api/v1/orders"), 200)["results"]

    assert len(queries) <= 10
    found = {order["order_id"]: order["balance_paise"] for order in listed}
    assert found == {order.number: balances.of(order).paise for order in Order.objects.all()}
    assert (found["L-1"], found["L-2"]) == (1_900_00, 800_00)

    monkeypatch.setattr("tenants.api.base.Pages.page_size", len(listed) - 1)
    last = expect(shop.http.get(expect(shop.http.get("/api/v1/orders"), 200)["next"]), 200)
    assert last == {"results": listed[-1:], "next": None}
