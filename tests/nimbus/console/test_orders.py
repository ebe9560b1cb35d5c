import html
import re

from refunds.models import Customer
from tests.conftest import PRIYA_ASKS
from tests.helpers import change_policy
from tests.nimbus.console.pages import HOSTILE, raise_by_hand, read, url, words
from tests.refunds.claims.support import KURTA, RULES, TOTAL_PAISE, VESTS, goods, shipment


def links(response, kind):
    found = re.findall(rf'class="{kind}" href="([^"]+)">([^<]+)', response.content.decode())
    return {html.unescape(text): html.unescape(address) for address, text in found}


def test_an_orders_page_shows_its_goods_its_money_and_what_has_gone_back(shop, lead):
    change_policy(rules=RULES)
    parcel = shipment("delivered", delivered=1, item_ids=["vests"], tracking_url="https://track.example.com/DL123")
    dispute = {"id": "d1", "kind": "double_charge", "status": "dismissed", "amount_paise": 5_00}
    shop.post_order("1001", TOTAL_PAISE, disputes=[dispute], **goods(parcel, items=[KURTA | {"name": HOSTILE}, VESTS]))
    raise_by_hand(lead, "1001", "", claim="wrong_item", **{"units-vests": 1})
    raise_by_hand(lead, "1001", "", claim="damaged", request_id="second", **{"units-vests": 2})

    response = lead.http.get(url("console:order"), {"number": "1001"})

    for expected in [
        "Vest 1 of 3 refunded 2 in an open refund IN-V · Innerwear 3 ₹599",
        "Shipping and fees ₹79 Total ₹1,977",
        f"Promised by 6 Jun 2026 Delivered on 9 Jun 2026 Vest Delhivery DL123 Not dispatched {HOSTILE} (M)",
        "Under review ₹399.34",
        "Paid ₹1,977 Refunded −₹199.66 In an open refund −₹399.34 Left to refund ₹1,378",
        "pay_1001",
        "Double charge Dismissed ₹5",
        "See the refund in progress",
    ]:
        assert expected in words(response)
    assert b'href="https://track.example.com/DL123"' in response.content
    assert b"<script>" not in response.content


def test_any_number_is_found_and_linked_from_the_lists(shop, lead):
    numbers = ["#1001", "10010", "A/7", "A/../7", "50% & more?"]
    for place, number in enumerate(numbers):
        shop.post_order(number, 0, days_ago=9 - place, payments=[{"id": f"pay_{place}", "amount_paise": 60_000_00}])
    raise_by_hand(shop.staff("support"), "A/7", "")

    def found(text):
        return links(lead.http.get(url("console:orders"), {"q": text}), "row-link")

    assert list(found("MEERA@example")) == numbers[::-1]
    for number, address in found("meera").items():
        assert f"Orders Order {number} Delivered" in words(lead.http.get(address))
    assert list(found("1001")) == ["#1001", "10010"]
    assert found("nobody") == found("x" * 201) == {}
    for page in (url("approvals:queue"), url("console:refunds"), url("approvals:packet", lead.pending()["id"])):
        assert links(lead.http.get(page), "order-link") == found("A/7")


def test_an_order_that_is_not_the_tenants_is_not_found(shop, acme, lead):
    acme.post_order("theirs", 100_00)

    assert "There is no order" in words(lead.http.get(url("console:order"), {"number": "theirs"}), 404)
    assert "theirs" not in read(lead, "console:orders")


def test_an_unpaid_cash_order_has_nothing_to_refund(shop, lead):
    change_policy(promised_within_days=5)
    shop.post_order("C1", 0, status="pending", payments=[], total_paise=700_00, shipments=[])

    page = read(lead, "console:order", number="C1")

    assert "Promised by 12 Jun 2026, under the policy Nothing has been dispatched" in page
    assert "Nothing has been paid" in page
    assert "Raise a refund" not in page
    assert "₹700 Pending Unpaid" in read(lead, "console:orders", q="C1")
    assert "Nothing has been paid for order C1" in words(raise_by_hand(lead, "C1", "", claim="cancel"), 400)


def test_an_orders_chats_are_listed_until_its_customer_is_erased(shop, priya, lead):
    priya.refund(PRIYA_ASKS)
    shop.chat("priya@example.com").say("What is your refund window?")
    customer = Customer.objects.get(email="priya@example.com")

    page = read(lead, "console:order", number="448100")
    assert PRIYA_ASKS in page
    assert "refund window" not in page
    assert "We have refunded ₹6,400" in read(lead, "console:chat", priya.id)

    shop.staff("owner").http.post(url("privacy:erase", customer.pk), {"confirmation": customer.email})

    pages = read(lead, "console:order", number="448100") + read(lead, "console:orders", q="448100")
    assert "The customer was erased on 10 Jun 2026" in pages
    assert [word for word in ("Priya", "priya", "very late", customer.pk) if word in pages] == []
