"""Records and sequences of claims that could make a rule pay more, or less, than it means."""

import pytest

from tests.people import error_code, order_body
from tests.refunds.claims.support import (
    KURTA,
    TOTAL_PAISE,
    VESTS,
    WEEK_FROM_DELIVERY,
    change_rule,
    days_ago,
    delivered,
    goods,
    shipment,
)


@pytest.mark.parametrize(
    "leaves_out_the_vests", [{"except_tags": ["innerwear"]}, {"window_days": 3, "from": "delivery"}]
)
def test_a_token_refund_does_not_bring_an_item_under_a_rule_that_leaves_it_out(desk, leaves_out_the_vests):
    change_rule("other", pays="order", trust_up_to_inr="any", **leaves_out_the_vests)
    desk.order(delivered(1, item_ids=["kurta"]), delivered(5, id="s2", item_ids=["vests"]))

    desk.refund("wrong_item", 1_00, vests=3)
    desk.refund("other", kurta=1)

    assert desk.paid == [1_00, 1_299_00]


@pytest.mark.parametrize(("status", "route"), [("delivered", "decline"), ("dispatched", "too_early")])
def test_nothing_is_late_before_its_promised_date(desk, status, route):
    change_rule("late", pays="order", trust_up_to_inr="any")
    desk.order(shipment(status), promised=-3, days_ago=2)

    assert desk.outcome("late") == (route, 0)


def test_the_customer_hears_that_an_undated_delivery_was_in_time(desk, shop):
    desk.order(shipment("delivered"), promised=-3, days_ago=2)

    assert "and is already delivered" in shop.chat().say("Order L-1 came late, I want a refund")


def test_unknown_shipping_is_at_most_what_was_paid_beyond_the_items(desk, lead):
    change_rule("wrong_item", pays="items_and_shipping", **WEEK_FROM_DELIVERY)
    desk.order(delivered(2), shipping_paise=None, paid_paise=1_898_00)
    assert error_code(desk.send("wrong_item", {"vests": 1}, amount_paise=1_898_00), 400) == "amount_too_high"

    desk.refund("wrong_item", vests=1)

    assert error_code(lead.edit(1_898_00, note=""), 400) == "note_needed"


def test_no_fee_is_kept_from_shipping_that_may_never_have_been_paid(desk):
    change_rule("late", pays="shipping", fee_inr=50)
    desk.order(delivered(2), shipping_paise=None, paid_paise=1_898_00)

    refund = desk.refund("late")

    assert (refund["status"], refund["amount_paise"], refund["fee_paise"]) == ("awaiting_approval", 1_00, 0)


@pytest.mark.parametrize("items", [[KURTA, VESTS], None])
def test_a_lost_parcel_beside_a_delivered_one_is_reviewed(desk, items):
    desk.order(delivered(1, id="again", shipped_at=days_ago(3).isoformat()), shipment("lost"), items=items)

    desk.refund("not_received")

    assert (desk.paid, desk.triggers) == ([], ["unknown_units"])


def test_a_total_that_the_shop_lowers_as_it_refunds_leaves_the_other_prices_alone(desk):
    desk.order(delivered(2))
    desk.refund("wrong_item", vests=3)

    payment = {"id": "pay_L-1", "amount_paise": TOTAL_PAISE, "refunded_paise": 599_00}
    desk.order(delivered(2), total_paise=1_378_00, payments=[payment])

    assert desk.quote("wrong_item", kurta=1)["amount_paise"] == 1_299_00


def test_a_quantity_that_the_shop_lowers_as_it_refunds_is_refused(desk, shop):
    desk.order(delivered(2))
    desk.refund("wrong_item", vests=1)
    fewer = goods(delivered(2), items=[KURTA, VESTS | {"quantity": 2, "paid_paise": 399_34}])

    response = shop.http.post_json("/api/v1/orders", order_body("L-1", TOTAL_PAISE, days_ago=9, **fewer))

    assert error_code(response, 409) == "item_below_refunds"
    assert desk.outcome("wrong_item", vests=2) == ("automatic", 399_34)


def test_an_offer_still_lowers_the_prices_when_the_customer_was_charged_twice(desk):
    desk.order(delivered(2), total_paise=TOTAL_PAISE, payments=[{"id": id, "amount_paise": 1_777_00} for id in "ab"])

    assert desk.outcome("wrong_item", vests=3) == ("automatic", 538_40)


@pytest.mark.parametrize(
    ("claim", "shipments"),
    [
        ("not_received", lambda: [shipment("returned", delivered=5)]),  # by the customer
        ("not_received", lambda: [delivered(5), shipment("lost", id="s2", item_ids=[])]),
        ("late", lambda: [delivered(5), delivered(1, id="exchange", item_ids=["kurta"])]),
        ("wrong_item", lambda: [shipment("lost")]),
    ],
)
def test_shipments_that_tell_two_stories_are_reviewed(desk, claim, shipments):
    change_rule("wrong_item", trust_up_to_inr="any")
    desk.order(*shipments())

    assert desk.quote(claim)["route"] == "review"


def test_a_declined_claim_is_recorded_for_what_it_would_have_paid(desk):
    desk.order(delivered(5))

    declined = [desk.refund("late"), desk.refund("unwanted", vests=3)]

    assert [(each["status"], each["amount_paise"]) for each in declined] == [("denied", 79_00), ("denied", 549_00)]


def test_a_promise_from_before_the_order_proves_nothing(desk):
    assert desk.order(delivered(2), promised=400)["warnings"] == [
        "promised_by is before placed_at, so it is taken to be unknown."
    ]
    assert desk.outcome("late") == ("review", 79_00)


def test_prices_in_rupees_get_a_warning(desk):
    [warning] = desk.order(items=[KURTA | {"paid_paise": 1_299}], shipping_paise=79)["warnings"]

    assert "only ₹13.78 of ₹1,977" in warning


def test_tags_that_are_joined_by_commas_still_exclude(desk):
    desk.order(delivered(2), items=[KURTA, VESTS | {"tags": ["men, Innerwear"]}])

    assert desk.quote("unwanted", vests=1)["route"] == "decline"


def test_a_request_for_another_order_does_not_inherit_the_open_cards_claim(desk, shop):
    desk.order(shipment("lost"))
    shop.post_order("L-2", TOTAL_PAISE, days_ago=9, **goods(delivered(5)))
    chat = shop.chat()
    chat.say("Order L-1 never arrived. Please refund it.")

    chat.say("I want a refund for order L-2")
    chat.tap()
    chat.say("yes")

    assert (chat.read()["messages"][-1]["asks_for"], shop.refunds("L-2")) == ("claim", [])


def test_the_widgets_question_about_days_is_answered_from_the_rules(desk, shop):
    assert "within 7 days of delivery" in shop.chat().say("How many days do I have to ask for a refund?")
