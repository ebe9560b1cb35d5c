"""Razorpay takes the store's payments. What was really paid is always read from Razorpay's own book."""

import random

import pytest

from refunds.models import Order, Payment
from tenants.errors import Refused
from tests.fakes.shopify.orders import Refund
from tests.fakes.vendor import Fault
from tests.refunds.gateways.support import act, balance, command, open_cases, reconcile, refund


@pytest.fixture
def both(razorpay, store):
    store.connect()
    return store


def payments():
    return Payment.objects.filter(order__number__endswith="1001")


def import_file(tmp_path, text):
    (path := tmp_path / "orders.csv").write_text(text)
    command("import_orders", "--tenant", "nimbuspay", path)


def razorpay_file(tmp_path, *rows):
    lines = [
        f"{id},{rupees},INR,captured,1001,meera@example.com,07/06/2026 11:00:00,{back}" for id, rupees, back in rows
    ]
    import_file(tmp_path, "\n".join(["id,amount,currency,status,order_id,email,created_at,amount_refunded", *lines]))


def test_our_refund_goes_by_shopify_alone_and_is_counted_once(both, razorpay, shop, clock):
    both.sell()

    refund("1001", 1_000_00)
    razorpay.announce(razorpay.refunds[0])

    assert (razorpay.creations, razorpay.paid(), balance()) == ([], [1_000_00], 5_400_00)
    assert shop.audit("1001", "payment.refunded_outside") == []
    assert (reconcile()["matched"], reconcile()["only_at_gateway"], open_cases()) == (1, [], [])
    assert (refund().amount_paise, sum(razorpay.paid())) == (5_400_00, 6_400_00)


def test_refunds_of_one_amount_in_both_dashboards_and_by_us_are_three(both, razorpay):
    order = both.sell()
    both.refund_by_hand(order, 1_000_00)
    razorpay.refund("pay_1001", 1_000_00)

    refund("1001", 1_000_00)
    reconcile()

    assert (razorpay.paid(), balance()) == ([1_000_00] * 3, 3_400_00)


@pytest.mark.parametrize("by_email", [False, True])
def test_a_refund_that_only_razorpay_knows_of_stops_ours(both, razorpay, by_email):
    both.sell()
    if by_email:
        razorpay.about["pay_1001"]["notes"] = []
    razorpay.refund("pay_1001", 6_400_00)

    assert (refund().status, both.paid()) == ("denied", [])


def test_an_offer_and_a_chargeback_that_only_razorpay_knows_of_count(both, razorpay):
    both.sell(taken_paise=6_000_00)
    refund("1001", 100_00)
    assert balance() == 5_900_00

    razorpay.announce(razorpay.charge_back("pay_1001", 5_900_00))

    assert refund("1001", 100_00).status == "denied"


def test_nothing_goes_while_razorpay_cannot_be_asked(both, razorpay, clock):
    both.sell()
    razorpay.fake.is_down = True
    assert (refund().status, both.paid()) == ("queued", [])

    razorpay.fake.is_down = False
    clock.wait(minutes=1)
    assert razorpay.paid() == [6_400_00]


def test_finance_is_told_if_the_payment_cannot_be_found_there(both, razorpay):
    both.sell()
    razorpay.about.clear()

    assert (refund().status, open_cases()) == ("processed", ["refund_mismatch"])


@pytest.mark.parametrize("store_comes_first", [False, True])
@pytest.mark.parametrize("taken", [6_400, 6_000])
def test_razorpays_report_is_the_same_money(live, tmp_path, store_comes_first, taken):
    steps = [lambda: razorpay_file(tmp_path, ("pay_1001", taken, 0)), lambda: live.sell("#1001")]
    for step in steps[::-1] if store_comes_first else steps:
        step()
    refund("#1001", 1_000_00)

    razorpay_file(tmp_path, ("pay_1001", taken, 1_000))

    assert (payments().get().alias, live.paid(), balance("#1001")) == ("pay_1001", [1_000_00], taken * 100 - 1_000_00)


def test_a_second_charge_that_only_razorpay_has_is_more_money(live, tmp_path):
    live.sell("#1001")
    razorpay_file(tmp_path, ("pay_1001", 6_400, 0))

    razorpay_file(tmp_path, ("pay_again", 6_400, 0))

    assert (payments().count(), balance("#1001")) == (2, 12_800_00)


def test_the_shops_own_export_is_the_same_order_and_the_same_refund(live, tmp_path):
    def export(refunded):
        header = "Name,Email,Financial Status,Created at,Total,Refunded Amount,Currency"
        import_file(
            tmp_path, f"{header}\n#1001,meera@example.com,paid,2026-06-07 11:00:00 +0530,6400.00,{refunded},INR"
        )

    export(0)
    order = live.sell("#1001")
    refund("#1001", 1_000_00)
    live.refund_by_hand(order, 400_00)
    live.tell_of(order)
    export(1_400)

    assert (payments().count(), balance("#1001")) == (1, 5_000_00)


def test_a_payment_that_razorpay_began_to_refund_stays_with_it_and_is_noted(razorpay, store, shop):
    razorpay.sell("1001")
    refund("1001", 1_000_00)
    store.connect()
    order = store.sell("#1001")
    store.refund_by_hand(order, 400_00)

    refund("1001", 2_000_00)
    razorpay.sell("1001")

    assert (Order.objects.filter(number__endswith="1001").count(), payments().get().reference) == (1, "pay_1001")
    assert (razorpay.paid(), store.paid(), balance()) == ([1_000_00, 400_00, 2_000_00], [400_00], 3_000_00)
    assert "₹2,000 outside Shopify" in order.note


@pytest.mark.parametrize("seed", range(8))
def test_whoever_refunds_wherever_the_books_agree(both, razorpay, shop, clock, seed):
    draw, order = random.Random(seed), both.sell()

    def by_us(paise):
        both.will(*draw.choice([[], [Fault(pays=True)], [Fault(500)]]))
        try:
            refund("1001", paise)
        except Refused:
            both.faults.clear()
        both.forget_keys()
        clock.wait(minutes=1)

    def in_shopify(paise):
        if sum(razorpay.paid()) + paise <= 6_400_00:
            both.refund_by_hand(order, paise)

    def in_razorpay(paise):
        if sum(razorpay.paid()) + paise <= 6_400_00:
            razorpay.refund("pay_1001", paise)

    for _ in range(9):
        draw.choice([by_us, by_us, in_shopify, in_razorpay])(draw.choice([500_00, 500_00, 1_500_00]))
        for entry in draw.sample(razorpay.refunds, len(razorpay.refunds) // 2):
            razorpay.announce(entry)
        clock.wait(minutes=draw.choice([0, 3, 10]))
    clock.wait(minutes=3)
    reconcile()

    ours = [each["amount_paise"] for each in shop.refunds("1001") if each["status"] == "processed"]
    assert sorted(ours) == sorted(each.entries[0].amount for each in order.refunds if each.note)
    assert balance() == 6_400_00 - sum(razorpay.paid())


def test_a_sale_that_the_shop_gave_under_another_number_goes_to_finance(razorpay, store):
    razorpay.shop.post_order("ORD-55", 0, payments=[{"id": "pay_1001", "amount_paise": 6_400_00}])
    store.connect()
    store.sell()
    refund("ORD-55", 1_000_00)

    doubted = refund("1001", 1_000_00)

    assert "same purchase" in doubted.legs.get().failure
    assert (razorpay.paid(), balance()) == ([1_000_00], 4_400_00)


def test_razorpay_is_asked_before_a_transfer_though_the_store_hides_the_order(both, razorpay, lead):
    order = both.sell()
    refund("1001", 100_00)
    del both.orders[order.id]
    failed = refund()
    razorpay.refund("pay_1001", 6_300_00)

    assert act(lead, failed, "transfer", bank_reference="UTR123456", note="By hand.")
    assert not failed.settlements.exists()


def test_a_razorpay_payment_that_the_store_calls_manual_stays_with_razorpay(both, razorpay):
    razorpay.sell("1001")
    both.sell(is_cash=True)

    assert (refund().status, razorpay.paid()) == ("processed", [6_400_00])


@pytest.mark.parametrize(("gateway", "days"), [("shopify_store_credit", 0), ("1 Razorpay", 2)])
def test_a_refund_that_never_reached_razorpay_hides_none_that_was_made_there(both, razorpay, clock, gateway, days):
    order = both.sell()
    order.refunds.append(Refund([both.refund("pay_1001", 3_200_00, gateway=gateway)]))
    clock.wait(days=days)
    razorpay.refund("pay_1001", 3_200_00)

    assert (refund("1001", 3_200_00).status, balance()) == ("denied", 0)


def test_a_third_id_from_the_shops_server_is_the_same_money(live, shop, tmp_path):
    live.sell("#1001")
    razorpay_file(tmp_path, ("pay_1001", 6_400, 0))

    shop.post_order("1001", 0, payments=[{"id": "pay_internal7", "amount_paise": 6_400_00}])

    assert (payments().get().alias, balance("#1001")) == ("pay_1001", 6_400_00)


def test_finance_is_told_if_razorpay_fails_what_shopify_calls_paid(both, razorpay):
    both.sell()
    refund()

    razorpay.deliver(razorpay.turn("failed"))

    assert (open_cases(), balance()) == (["refund_mismatch"], 0)
