"""What a customer bought, and the tracking of their parcels."""

import pytest

from refunds.claims.kinds import Claim
from refunds.ledger import proposals
from refunds.models import Customer, Notice, Order
from refunds.notices import wording
from tests.nimbus.privacy.conftest import scan, url
from tests.people import expect
from tests.refunds.claims.conftest import desk  # noqa: F401
from tests.refunds.claims.support import KURTA, VESTS, days_ago, shipment
from tests.refunds.imports.conftest import run  # noqa: F401

MEERA = "meera@example.com"
HERS = ("Zardozi", "For Ammu", "Thermal", "AWB991")
ITEMS = [KURTA | {"name": "Zardozi kurta", "variant": "For Ammu"}, VESTS | {"name": "Thermal vest"}]
TRACKING = {"id": "AWB991", "tracking_number": "AWB991-1", "tracking_url": "https://courier.example/AWB991"}


@pytest.mark.slow
def test_they_are_exported_erased_and_stay_erased(desk, owner, lead, run):  # noqa: F811
    shop = desk.shop
    desk.order(shipment("delivered", delivered=2, **TRACKING), items=ITEMS)
    expect(desk.send("cancel"), 201)  # declined, with the parcel
    expect(desk.send("unwanted", {"vests": 1}), 201)  # declined, with the item
    expect(desk.send("wrong_item", {"kurta": 1}), 201)
    lead.approve()
    # The vests, with the kurta left out.
    proposals.propose(Order.objects.get(number="L-1"), claim=Claim("wrong_item"), amount_paise=None, actor="agent")
    shop.post_order("L-2", 500_00)
    customer = Customer.objects.get(email=MEERA)
    assert {"lines", "left_out", "items", "parcels"} <= {
        key for notice in Notice.objects.all() for key in notice.values
    }
    [order, _] = sorted(
        owner.http.post(url("privacy:export", customer.pk)).json()["orders"], key=lambda o: o["order_id"]
    )
    assert (order["items"][0]["variant"], order["shipments"][0]["tracking_number"]) == ("For Ammu", "AWB991-1")

    assert owner.erase(MEERA).status_code == 302

    assert scan(*HERS) == set()
    assert "3 × [erased]: ₹599" in " ".join(wording.render(n.template, n.values) for n in Notice.objects.all())

    desk.order(shipment("delivered", delivered=2, **TRACKING), items=ITEMS)
    # A row with no address finds its order by the number.
    heading = (
        "Name,Email,Created at,Total,Refunded Amount,Financial Status,Lineitem name,Lineitem quantity,Lineitem price"
    )
    [taken] = run(f"{heading}\nL-2,,{days_ago(3):%Y-%m-%d},500,5,partially_refunded,Thermal cap,1,500")["orders"]

    assert taken["items"] == [{"name": "[erased]", "quantity": 1, "paid_paise": 500_00}]
    assert scan(*HERS) == set()
