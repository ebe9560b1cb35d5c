"""A shop's own helpdesk asks for quotes and raises refunds."""

import pytest
from django.urls import reverse

from refunds.models import Refund
from tenants.access import api_keys
from tests.people import Shop, error_code, expect
from tests.refunds.claims.support import Helpdesk, shipment


@pytest.fixture
def late(desk):
    desk.order(shipment("delivered", delivered=2))
    return desk


def test_a_quote_changes_nothing(late):
    events = late.shop.audit()

    quote = late.quote("wrong_item", vests=3)

    assert quote == {
        "route": "automatic",
        "amount_paise": 599_00,
        "needs": [],
        "clause": "2",
        "why": "The records neither support nor contradict the claim.",
        "items": [{"id": "vests", "quantity": 3, "amount_paise": 599_00}],
        "shipping_paise": 0,
        "fee_paise": 0,
        "left_out": [],
        "refund_in_progress": None,
    }
    assert (late.shop.audit(), late.shop.refunds("L-1")) == (events, [])


def test_the_same_key_gives_the_same_refund_and_no_other(late):
    first, again = (expect(late.send("wrong_item", {"vests": 1}, key="ticket 7"), 201) for _ in range(2))

    assert (again["id"], again["waiting_for"]) == (first["id"], None)
    assert error_code(late.send("wrong_item", {"vests": 2}, key="ticket 7"), 409) == "idempotency_key_reused"
    assert late.paid == [199_66]


def test_where_there_is_no_refund_to_make_nothing_is_recorded_and_the_key_stays_free(desk):
    desk.order(shipment("in_transit"))

    assert error_code(desk.send("late", key="k"), 409) == "too_early"
    assert error_code(desk.send("other"), 409) == "person"
    assert not Refund.objects.filter(order__number="L-1").exists()

    desk.order(shipment("delivered", delivered=0))
    expect(desk.send("late", key="k"), 201)
    assert desk.paid == [79_00]


def test_less_than_is_due_may_be_asked_for_and_never_more(late):
    assert error_code(late.send("wrong_item", {"vests": 3}, amount_paise=599_01), 400) == "amount_too_high"

    refund = late.refund("wrong_item", 300_00, vests=3)

    assert refund["items"] == [{"id": "vests", "quantity": 3, "amount_paise": 300_00}]
    assert late.outcome("wrong_item", vests=1) == ("decline", 0)


def test_a_refund_under_review_is_named_and_blocks_another(late):
    waiting = late.refund("wrong_item", kurta=1)

    assert (waiting["status"], late.quote("late")["refund_in_progress"]) == ("awaiting_approval", waiting["id"])
    assert error_code(late.send("late"), 409) == "refund_in_progress"


def test_bad_input_is_refused_by_its_key(late):
    for response, status, words in [
        (late.send("late", key=""), 400, "Idempotency-Key"),
        (late.send("stolen"), 400, "claim: "),
        (late.send("damaged", {"hat": 1}), 400, "has no item hat"),
        (late.send("damaged", {"vests": 4}), 400, "item vests must be from 1 to 3"),
        (late.send("damaged", {"vests": 0}), 400, "item vests must be from 1 to 3"),
        (late.send("damaged", {"vests": "1"}), 400, "items[0].quantity: "),
        (late.send("damaged", items=[]), 400, "items: "),
        (late.send("damaged", items=[{"id": "vests", "quantity": 1}] * 2), 400, "each item once"),
        (late.send("damaged", item=[{"id": "vests", "quantity": 1}]), 400, "item: This is not a field"),
        (late.send("late", order_id="L-2"), 404, "no order L-2"),
    ]:
        assert words in expect(response, status)["error"]["message"]
    assert late.shop.refunds("L-1") == []


def test_a_key_raises_refunds_only_while_an_owner_allows_it(late):
    key = api_keys.issue("Helpdesk", actor="system")
    desk, owner = Helpdesk(Shop("nimbuspay", {"api_key": key})), late.shop.staff("owner")
    permissions = reverse("onboarding:set_key_permissions", args=["nimbuspay", key.partition(".")[0]])
    assert desk.outcome("late") == ("automatic", 79_00)
    assert error_code(desk.send("late"), 403) == "key_not_allowed"

    owner.http.post(permissions, {"permissions": "raise_refunds"})
    desk.refund("late")
    owner.http.post(permissions)

    assert error_code(desk.send("wrong_item"), 403) == "key_not_allowed"
    assert [event["data"]["after"] for event in late.shop.audit(action="api_key.changed")] == [["raise_refunds"], []]
    assert late.paid == [79_00]


def test_another_tenants_key_finds_no_such_order(late, acme):
    assert error_code(Helpdesk(acme).send("late"), 404) == "order_not_found"
