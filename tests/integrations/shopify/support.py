import html
import re
import time

from tests.fakes.shopify.orders import Line, Parcel
from tests.people import expect


def clothes(store, *, is_delivered=True, **more):
    """Order #1001, for ₹1,977: a kurta for ₹1,299 after a discount, three vests for ₹599, and ₹79 of shipping."""
    kurta = Line("Kurta", 1_499_00, discount=200_00, tax=61_86, variant="M")
    lines = [kurta, Line("Vest", 599_00, quantity=3, tags=("Innerwear",))]
    parcels = [Parcel(lines, "DELIVERED", time.time() - 86_400)] if is_delivered else []
    return store.sell("#1001", lines=lines, shipping=79_00, parcels=parcels, **more)


def stored(shop, number="#1001"):
    return next(iter(expect(shop.http.get("/api/v1/orders", {"order_id": number}), 200)["results"]), None)


def page(store):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", store.owner.get(store.PAGE).text)).split())
