"""Items and parcels, as a shop's server sends them."""

from refunds.claims.goods import items_of, shipments_of
from refunds.models import Order
from tests.people import expect, order_body
from tests.refunds.claims.support import TOTAL_PAISE, goods, shipment


def post(shop, **more):
    return shop.http.post_json("/api/v1/orders", order_body("A", TOTAL_PAISE, **more))


def test_items_and_parcels_are_stored(shop):
    assert expect(post(shop, **goods(shipment("delivered", delivered=0))), 201)["warnings"] == []
    order = Order.objects.get(number="A")
    assert [item.id for item in items_of(order)] == ["kurta", "vests"]
    assert shipments_of(order)[0].status == "delivered"
