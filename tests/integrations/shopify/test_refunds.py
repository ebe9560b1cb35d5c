import pytest

from refunds.ledger import proposals
from refunds.models import Refund
from tenants.jobs import switches
from tests.fakes.shopify.orders import Line, Parcel, Sale
from tests.fakes.vendor import Fault
from tests.integrations.shopify.support import clothes, stored
from tests.people import expect
from tests.refunds.claims.support import change_rule
from tests.refunds.gateways.support import act, balance, open_cases, reconcile, refund
from tests.waits.support import Finance, end_wait, give, receive, state


def test_an_item_is_refunded_with_its_line_less_the_fee(live, desk, shop, clock):
    order = clothes(live)
    kurta = {order.lines[0].id: 1}

    receive(shop, desk.refund("unwanted", **kurta), **kurta)
    clock.wait(minutes=3)

    [made] = order.refunds
    assert (live.paid(), made.units, made.has_shipping) == ([1_249_00], kurta, False)
    assert (balance("#1001"), reconcile()["only_at_gateway"], order.tags) == (728_00, [], [])


def test_the_goods_go_with_only_one_leg(live, desk):
    order = clothes(live, sales=[Sale("a", 1_000_00), Sale("b", 977_00)])
    change_rule("wrong_item", pays="items_and_shipping", trust_up_to_inr=None)

    desk.refund("wrong_item")

    assert [(len(each.units), each.has_shipping) for each in order.refunds] == [(2, True), (0, False)]


def test_the_order_is_read_afresh_before_money_goes(live, shop):
    order = live.sell()
    live.refund_by_hand(order, 6_400_00)

    assert (refund().status, live.paid(), balance()) == ("denied", [6_400_00], 0)


def test_a_refusal_is_a_failure_that_finance_can_send_again(live, lead):
    live.sell()
    live.fake.refuses = "The payment app can't take refunds."
    failed = refund()
    assert "The payment app can't take refunds." in failed.legs.get().failure

    live.fake.refuses = ""
    assert (act(lead, failed, "send_again"), live.paid()) == (None, [6_400_00])


def test_an_error_at_the_payment_app_is_not_taken_for_a_failure(live):
    live.sell()
    live.fake.new_status = "ERROR"

    assert (refund().status, open_cases(), balance()) == ("pending", ["refund_stuck"], 0)


def test_a_throttled_refund_waits_its_turn(live, shop, clock):
    live.sell()
    live.set_plan(rate=100)
    live.fake.points = 0
    assert refund().status == "queued"

    clock.wait(minutes=1)

    assert (live.throttled, live.paid(), shop.statuses("1001")) == (1, [6_400_00], ["processed"])


def test_an_order_that_shopify_no_longer_shows_goes_to_finance(live):
    del live.orders[live.sell().id]

    assert "more than 60 days old" in refund().legs.get().failure
    assert (open_cases(), balance()) == (["refund_failed"], 0)


def test_cash_is_paid_by_the_bank_and_noted_on_the_order(live, desk, shop, lead, director, clock):
    order = clothes(live, is_cash=True, note="Ring twice")
    chat = shop.chat()
    cash = desk.refund("wrong_item", **{order.lines[1].id: 3})
    expect(give(chat, cash), 200)
    assert order.tags == []

    Finance(lead, director).pay()
    clock.wait(minutes=3)

    assert (state(cash)[0], live.paid(), order.tags) == ("processed", [], ["nimbus-refunded"])
    assert order.note == f"Ring twice\nNimbus refunded ₹599 outside Shopify ({cash['id']}). Don't refund it again."


@pytest.mark.parametrize("fault", [None, Fault(pays=True), Fault(500)])
def test_a_cancellation_is_made_at_shopify_and_then_paid_once(live, desk, shop, clock, fault):
    order = clothes(live, is_delivered=False)
    live.will(*filter(None, [fault]))

    desk.refund("cancel")
    clock.wait(minutes=1)

    assert (bool(order.cancelled), live.paid(), shop.statuses("#1001")) == (True, [1_977_00], ["processed"])
    assert (len(stored(shop)["items"]), open_cases()) == (2, [])


def test_no_money_goes_until_shopify_has_carried_it_out(live, desk, clock):
    order = clothes(live, is_delivered=False)
    live.fake.cancels_later = True
    desk.refund("cancel")
    clock.wait(minutes=1)
    assert (live.paid(), live.operations.count("Cancel")) == ([], 1)

    live.cancel(order)
    clock.wait(minutes=1)

    assert live.paid() == [1_977_00]


def test_an_order_that_has_just_shipped_is_not_cancelled(live, desk, shop):
    order = clothes(live, is_delivered=False)
    order.parcels.append(Parcel(order.lines))

    desk.refund("cancel")

    assert (order.cancelled, live.paid(), shop.statuses("#1001")) == (None, [], ["denied"])


def test_one_that_shopify_refuses_goes_to_staff(live, desk):
    clothes(live, is_delivered=False)
    live.fake.refuses = "It has an active return."

    waiting = desk.refund("cancel")

    assert (state(waiting), open_cases(), live.paid()) == (("waiting", "cancellation"), ["order_attention"], [])


def test_part_of_an_order_is_left_for_staff_to_stop(live, desk, shop):
    order = clothes(live, is_delivered=False)
    desk.refund("cancel", **{order.lines[0].id: 1})
    assert live.paid() == []

    end_wait(shop.staff("support"), "stopped")

    assert (order.cancelled, live.paid()) == (None, [1_299_00])


def test_an_unpaid_cash_order_is_cancelled_too(live, desk, shop):
    order = clothes(live, is_delivered=False, sales=[Sale("cod", 1_977_00, is_cash=True, status="PENDING")])
    chat = shop.chat()

    chat.say("Please cancel order 1001")
    assert not order.cancelled
    chat.say("yes")

    assert (bool(order.cancelled), Refund.objects.filter(order__number="#1001").count()) == (True, 0), chat.replies


def test_the_sandbox_and_the_payout_switch_cancel_nothing(store, desk, tenant, clock):
    store.connect()
    order = clothes(store, is_delivered=False)
    desk.refund("cancel")
    store.press("go_live")
    switches.set_switch("payouts", tenant=tenant, actor="system")
    desk.refund("cancel")
    clock.wait(minutes=1)
    assert not order.cancelled

    switches.clear_switch("payouts", tenant=tenant, actor="system")
    clock.wait(minutes=1)

    assert store.paid() == [1_977_00]


def test_an_order_whose_items_were_swapped_meanwhile_is_left_for_staff(live, desk):
    order = clothes(live, is_delivered=False)
    live.refund_by_hand(order, 0, units={order.lines[0].id: 1})
    order.lines.append(Line("Saree", 1_299_00))

    desk.refund("cancel")

    assert (order.cancelled, live.paid(), open_cases()) == (None, [], ["order_attention"])


def test_nobody_is_told_to_cancel_what_the_customer_has_kept(live, desk, clock):
    order = clothes(live, is_delivered=False)
    live.fake.is_down = True
    proposals.withdraw(desk.refund("cancel")["id"], actor="system")
    for _ in range(9):
        clock.wait(minutes=30)
    live.fake.is_down = False
    clock.wait(minutes=30)

    assert (order.cancelled, open_cases()) == (None, ["order_attention"])  # which says to send it


@pytest.mark.parametrize("is_known", [True, False])
def test_an_item_that_staff_refunded_in_the_store_is_not_paid_again(live, desk, shop, is_known):
    order = clothes(live)
    vests = {order.lines[1].id: 3}
    live.refund_by_hand(order, 599_00, units=vests)
    if is_known:
        live.tell_of(order)

    desk.refund("wrong_item", **vests)

    assert (shop.statuses("#1001"), live.paid()) == (["denied"], [599_00])


def test_units_that_staff_refund_in_the_store_stop_a_reviewers_amount_for_them(live, desk, lead, clock):
    order = clothes(live)
    vests = order.lines[1].id
    change_rule("wrong_item", pays="items", route="review", needs=["return"])
    waiting = desk.refund("wrong_item", **{vests: 3})
    expect(lead.edit(550_00), 200)
    live.refund_by_hand(order, 399_33, units={vests: 2})
    live.tell_of(order)

    receive(desk.shop, waiting, **{vests: 3})
    clock.wait(minutes=3)

    assert (live.paid(), state(waiting)[0]) == ([399_33], "awaiting_approval")


def test_the_rest_of_its_line_can_still_be_claimed(live, desk):
    order = clothes(live)
    vests = order.lines[1]
    live.refund_by_hand(order, 199_66, units={vests.id: 1})
    live.tell_of(order)

    assert desk.outcome("wrong_item", **{vests.id: 3}) == ("automatic", 399_34)
