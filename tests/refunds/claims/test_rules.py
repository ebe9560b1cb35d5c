"""Each clause of a clothing shop's policy, against what its records say."""

import pytest
from django.db import IntegrityError

from approvals import gate
from refunds.ledger import parts
from refunds.models import Consent, Order, Refund
from tests.helpers import change_policy
from tests.people import error_code, expect
from tests.refunds.claims.support import KURTA, TOTAL_PAISE, VESTS, change_rule, days_ago, delivered, shipment
from tests.waits.support import receive


def test_a_late_parcel_gets_its_shipping_once(desk):
    desk.order(delivered(3))

    refund = desk.refund("late")

    assert (refund["claim"], refund["reason"], refund["items"], refund["shipping_paise"]) == (
        "late",
        "delay",
        [],
        79_00,
    )
    assert desk.refund("late")["status"] == "denied"
    assert desk.paid == [79_00]


def test_a_parcel_on_time_is_declined_with_both_dates(desk):
    desk.order(delivered(5))

    quote = desk.quote("late")

    assert (quote["route"], quote["amount_paise"], quote["clause"]) == ("decline", 0, "1")
    assert quote["why"] == "It was promised by 6 June 2026, and delivered on 5 June 2026."


def test_what_each_claim_comes_to_for_each_state_of_the_parcel(desk):
    early, declined, whole = ("too_early", 0), ("decline", 0), ("review", TOTAL_PAISE)
    items = ("review", 1_898_00)
    expected = [
        # late, not_received, cancel, damaged
        ([], [early, whole, ("automatic", TOTAL_PAISE), early]),
        ([shipment("in_transit")], [early, whole, declined, early]),
        ([shipment("dispatched")], [("review", 79_00), whole, declined, items]),
        ([delivered(4)], [declined, whole, declined, items]),
        ([delivered(8)], [declined, whole, declined, declined]),
        ([shipment("returned")], [("review", 79_00), ("automatic", TOTAL_PAISE), declined, items]),
        ([shipment("lost"), shipment("in_transit", id="again")], [early, whole, declined, early]),
    ]
    for number, (shipments, outcomes) in enumerate(expected):
        desk.number = f"L-{number}"
        desk.order(*shipments)
        assert [desk.outcome(claim) for claim in ("late", "not_received", "cancel", "damaged")] == outcomes, shipments


@pytest.mark.parametrize(("promised", "route"), [(2, "too_early"), (3, "review")])
def test_a_parcel_on_its_way_is_missed_only_after_the_days_of_grace(desk, promised, route):
    desk.order(shipment("in_transit"), promised=promised)

    assert desk.outcome("not_received")[0] == route


def test_a_policy_can_stand_in_for_a_promised_date(desk):
    desk.order(delivered(3), promised_by=None)
    assert desk.outcome("late") == ("review", 79_00)

    change_policy(promised_within_days=5)
    assert desk.outcome("late") == ("automatic", 79_00)
    change_policy(promised_within_days=6)
    assert desk.outcome("late") == ("decline", 0)


def test_one_lost_parcel_of_two_pays_its_own_items_and_the_second_the_rest(desk):
    desk.order(shipment("lost", item_ids=["kurta"]), shipment("in_transit", id="s2", item_ids=["vests"]), promised=1)
    assert desk.refund("not_received")["items"] == [{"id": "kurta", "quantity": 1, "amount_paise": 1_299_00}]
    assert desk.outcome("not_received") == ("too_early", 0)

    desk.order(shipment("lost", item_ids=["kurta"]), shipment("lost", id="s2", item_ids=["vests"]))
    desk.refund("not_received")

    assert desk.paid == [1_299_00, 678_00]


def test_each_unit_in_turn_makes_up_its_line(desk):
    desk.order(delivered(2))

    statuses = [desk.refund("wrong_item", vests=1)["status"] for _ in range(4)]

    assert desk.paid == [199_66, 199_67, 199_67]
    assert statuses[-1] == "denied"


def test_a_gateways_offer_scales_everything_down_alike(desk):
    desk.order(delivered(2), paid_paise=988_50, total_paise=TOTAL_PAISE)

    assert [desk.outcome("late")[1], desk.outcome("wrong_item", kurta=1)[1]] == [39_50, 649_50]


def test_a_return_leaves_out_innerwear_and_keeps_its_fee_for_good(desk):
    desk.order(delivered(2))
    quote = desk.quote("unwanted")
    assert (quote["amount_paise"], quote["fee_paise"], quote["needs"]) == (1_249_00, 50_00, ["return"])
    assert [item["id"] for item in quote["left_out"]] == ["vests"]
    assert desk.outcome("unwanted", vests=1) == ("decline", 0)

    receive(desk.shop, desk.refund("unwanted"), kurta=1)
    change_rule("other", pays="order")

    assert desk.outcome("other") == desk.outcome("charged_twice") == ("review", TOTAL_PAISE - 1_299_00)


def test_a_fact_that_the_rule_needs_and_the_shop_never_sent_brings_a_reviewer(desk):
    untagged = [{key: value for key, value in item.items() if key not in ("tags", "sku")} for item in (KURTA, VESTS)]
    desk.order(shipment("dispatched", shipped_at=days_ago(8).isoformat()), items=untagged, shipping_paise=None)
    trusted = {"trust_up_to_inr": "any"}

    for rule, amount_paise, why in [
        ({"pays": "shipping"}, 79_00, "what shipping was paid"),
        ({"except_tags": ["innerwear"]}, 1_898_00, "tags"),
        ({"except_skus": ["IN-"]}, 1_898_00, "SKUs"),
        ({"window_days": 7, "from": "delivery"}, 1_898_00, "no delivery date"),
    ]:
        change_rule("late", **rule, **trusted)
        quote = desk.quote("late")
        assert (quote["route"], quote["amount_paise"]) == ("review", amount_paise)
        assert why in quote["why"]
    change_rule("late", window_days=8, **{"from": "delivery"}, **trusted)
    assert desk.outcome("late") == ("automatic", 1_898_00)


def test_trust_is_for_the_whole_order_and_not_for_each_claim(desk):
    change_rule("missing_item", trust_up_to_inr=300)
    desk.order(delivered(2))

    desk.refund("missing_item", vests=1)
    desk.refund("missing_item", vests=1)

    assert (desk.paid, desk.triggers) == ([199_66], ["unproven"])


def test_a_fixed_sum_is_paid_once_and_uses_up_no_unit(desk):
    change_rule("late", pays="fixed", amount_inr=100)
    desk.order(delivered(2))

    desk.refund("late")

    assert (desk.paid, desk.outcome("late")) == ([100_00], ("decline", 0))
    assert desk.outcome("wrong_item", vests=3) == ("automatic", 599_00)


def test_after_a_refund_that_named_nothing_a_claim_for_items_is_reviewed(desk):
    desk.order(delivered(2), payments=[{"id": "pay_1", "amount_paise": TOTAL_PAISE, "refunded_paise": 199_66}])

    desk.refund("wrong_item", vests=1)

    assert (desk.paid, desk.triggers) == ([], ["unnamed_refund"])


def test_changing_to_an_unproven_claim_after_a_decline_is_reviewed_for_a_week(desk, clock):
    change_rule("wrong_item", trust_up_to_inr=1000, window_days=30)
    desk.order(delivered(5))
    assert desk.refund("late")["status"] == "denied"
    assert desk.outcome("wrong_item", vests=1)[0] == "review"

    clock.skip(days=7, minutes=1)

    assert desk.outcome("wrong_item", vests=1)[0] == "automatic"


def test_an_order_that_the_shop_has_cancelled_is_refunded_with_no_reviewer(desk):
    change_policy(courtesy_cap_paise=1_00)  # which counts only what is unproven
    desk.order(status="cancelled")

    desk.refund("cancel")

    assert desk.paid == [TOTAL_PAISE]


def test_a_cancellation_under_review_is_closed_if_the_parcel_leaves_first(desk, lead):
    change_rule("cancel", route="review")
    desk.order()
    desk.refund("cancel")
    desk.order(shipment("in_transit"))

    assert error_code(lead.approve(), 409) == "no_longer_eligible"
    assert (desk.paid, desk.shop.statuses("L-1")) == ([], ["denied"])


def test_a_parcel_that_turns_up_after_release_stops_the_payout(desk, broker, clock):
    desk.order(shipment("lost"))
    broker.deliveries = 0
    desk.refund("not_received")
    desk.order(delivered(0))
    broker.deliveries = 1

    clock.wait(minutes=1)

    assert desk.paid == []
    assert "no longer bear the claim out" in Refund.objects.get(order__number="L-1").legs.get().failure


def test_a_reviewer_may_pay_above_the_rule_only_with_a_note(desk, lead):
    change_rule("damaged", route="review")
    desk.order(delivered(2))
    desk.refund("damaged", vests=1)

    assert error_code(lead.edit(500_00, note=""), 400) == "note_needed"
    assert error_code(lead.edit(TOTAL_PAISE + 1), 400) == "amount_too_high"
    expect(lead.edit(500_00, note="It stained the others."), 200)

    assert desk.paid == [500_00]


def test_a_rejected_refund_gives_its_units_back(desk, lead):
    change_rule("damaged", route="review")
    desk.order(delivered(2))
    desk.refund("damaged", kurta=1)
    lead.reject()

    desk.refund("damaged", kurta=1)
    lead.approve()

    assert desk.paid == [1_299_00]


def test_the_database_itself_refuses_to_hold_a_unit_twice(desk):
    desk.order(delivered(2))
    refund = desk.refund("wrong_item", vests=2)

    with pytest.raises(IntegrityError, match="part_is_refunded_once"):
        parts.hold(Refund.objects.get(pk=refund["id"]))


def test_what_a_reviewer_adds_names_nothing_so_the_next_claim_is_reviewed(desk, lead, clock):
    change_policy(rules={"wrong_item": {"trust_up_to_inr": 1000, "window_days": 30}, "damaged": {"route": "review"}})
    desk.order(delivered(2))
    desk.refund("damaged", vests=1)
    lead.edit(599_00, note="All three were torn.")
    clock.skip(days=8)

    desk.refund("wrong_item", vests=2)

    assert (desk.paid, desk.triggers) == ([599_00], ["unnamed_refund"])


def test_a_fee_that_a_reviewer_waives_is_not_kept_from_the_next_claim(desk, lead):
    change_rule("unwanted", route="review", fee_inr=50)
    desk.order(delivered(2), items=[KURTA], paid_paise=1_378_00)
    desk.refund("unwanted")

    lead.edit(1_299_00, note="Our size chart was wrong.")

    assert desk.outcome("late") == ("automatic", 79_00)


def test_a_sum_of_goodwill_uses_up_no_unit(desk, lead):
    desk.order(delivered(2))
    gate.request(Order.objects.get(number="L-1"), amount_paise=100_00, actor="staff", consent=Consent.EXCEPTION)
    lead.approve()

    assert (desk.paid, desk.outcome("wrong_item", kurta=1)) == ([100_00], ("review", 1_299_00))


def test_a_fixed_sum_is_reviewed_after_a_refund_that_may_have_been_for_the_same(desk):
    change_rule("late", pays="fixed", amount_inr=100)
    desk.order(delivered(2), payments=[{"id": "pay_1", "amount_paise": TOTAL_PAISE, "refunded_paise": 100_00}])

    assert desk.outcome("late") == ("review", 100_00)


def test_a_line_in_two_parcels_is_reviewed_if_only_one_is_lost(desk):
    second = shipment("lost", id="s2", item_ids=["vests"])
    desk.order(delivered(2, item_ids=["kurta", "vests"]), second)
    assert "in another parcel too" in desk.quote("not_received", vests=3)["why"]

    desk.order(shipment("lost", item_ids=["kurta", "vests"]), second)
    assert desk.outcome("not_received", vests=3) == ("automatic", 599_00)


def test_unknown_shipping_is_at_most_what_was_paid_beyond_the_items_and_shares_in_an_offer(desk):
    desk.order(delivered(2), shipping_paise=None, paid_paise=988_50, total_paise=TOTAL_PAISE)

    assert [desk.outcome("late"), desk.outcome("wrong_item", kurta=1)] == [("review", 39_50), ("automatic", 649_50)]
    assert error_code(desk.send("late", amount_paise=40_00), 400) == "amount_too_high"


def test_the_rest_of_an_order_is_not_paid_by_a_rule_that_leaves_out_one_of_its_items(desk):
    desk.order(shipment("lost"))
    change_rule("not_received", pays="items")
    desk.refund("not_received")

    change_rule("not_received", pays="order")
    assert desk.outcome("not_received") == ("automatic", 79_00)
    change_rule("not_received", pays="order", except_tags=["innerwear"])
    assert desk.outcome("not_received") == ("decline", 0)
