"""One suite for the sandbox, Razorpay, Stripe and Shopify. What was paid is always read from the gateway's own book."""

import pytest

from refunds.gateways import base
from tests.fakes.vendor import Fault
from tests.refunds.gateways.support import act, balance, emails, open_cases, reconcile, refund

ALL = [6_400_00]


def test_a_refund_asked_for_in_the_chat_is_paid_once_though_every_task_comes_twice(any_gateway, shop, broker):
    broker.deliveries = 2

    shop.chat().refund("Order 1001 arrived late. Please refund ₹2,000.")

    assert any_gateway.paid() == [2_000_00]
    [paid] = shop.refunds("1001")
    assert paid["status"] == "processed"
    assert paid["gateway_refund_id"]
    assert len(emails()) == 1
    assert reconcile()["matched"] == 1


def test_it_pays_and_then_times_out(any_gateway, shop, clock, monkeypatch):
    any_gateway.will(Fault(pays=True, hangs=True))
    with monkeypatch.context() as impatient:
        impatient.setattr(base, "TIMEOUT_S", 0.5)
        assert refund().status == "unknown"
    assert emails() == []

    clock.wait(minutes=1)

    assert (any_gateway.paid(), shop.statuses("1001"), len(emails())) == (ALL, ["processed"], 1)


def test_no_doubtful_answer_is_taken_for_a_failure(any_gateway, shop, clock):
    for status, pays in [(409, True), (429, False), (500, True), (None, False)]:
        order_id = f"order{status}"
        any_gateway.sell(order_id)
        any_gateway.will(Fault(status, pays=pays))
        assert refund(order_id, 1_000_00).status == "unknown"

        clock.wait(minutes=1)

        assert (any_gateway.paid(f"pay_{order_id}"), shop.statuses(order_id)) == ([1_000_00], ["processed"])


def test_an_expired_key_does_not_pay_again(any_gateway, shop, clock):
    any_gateway.will(Fault(pays=True))
    refund("1001", 1_000_00)
    any_gateway.forget_keys()

    clock.wait(hours=30)

    assert (any_gateway.paid(), shop.statuses("1001")) == ([1_000_00], ["processed"])


def test_a_key_that_is_held_for_another_body_leaves_the_outcome_unknown(any_gateway, shop, clock):
    any_gateway.will(Fault(pays=True))
    refund("1001", 1_000_00)
    any_gateway.reuse_key_for_another_amount()
    any_gateway.hide_the_book()

    clock.wait(minutes=1)
    assert shop.statuses("1001") == ["unknown"]

    any_gateway.show_the_book()
    clock.wait(minutes=1)
    assert (any_gateway.paid(), shop.statuses("1001")) == ([1_000_00], ["processed"])


def test_only_the_refusal_of_a_first_send_is_a_failure(any_gateway, shop, clock):
    any_gateway.sell("1002")
    any_gateway.will(Fault(400))
    assert refund("1002").status == "failed"
    assert open_cases() == ["refund_failed"]

    any_gateway.will(Fault(pays=True), Fault(400), Fault(401))
    refund()
    any_gateway.hide_the_book()
    for _ in range(2):
        clock.wait(minutes=1)
        assert shop.statuses("1001") == ["unknown"]

    any_gateway.show_the_book()
    clock.wait(minutes=1)
    assert (any_gateway.paid(), shop.statuses("1001")) == (ALL, ["processed"])


@pytest.mark.slow
def test_25_refunds_of_one_amount_on_one_payment(any_gateway, shop, clock):
    for _ in range(24):
        refund("1001", 256_00)
    any_gateway.will(Fault(500))
    assert refund("1001", 256_00).status == "unknown"  # 24 others look just like it
    any_gateway.forget_keys()

    clock.wait(minutes=1)

    assert (any_gateway.paid(), balance(), set(shop.statuses("1001"))) == ([256_00] * 25, 0, {"processed"})


def test_a_refund_that_spans_payments_has_a_leg_for_each(any_gateway, shop, clock):
    any_gateway.sell("1002", 1_000_00, 500_00)
    any_gateway.will(Fault(pays=True))
    spanning = refund("1002")
    assert [leg.status for leg in spanning.legs.all()] == ["unknown", "processed"]

    clock.wait(minutes=1)

    assert (any_gateway.paid("pay_1002"), any_gateway.paid("pay_1002_b")) == ([1_000_00], [500_00])
    assert (shop.statuses("1002"), len(emails("1002"))) == (["processed"], 1)


def test_a_late_failure_stands_however_its_webhooks_are_repeated_and_reordered(any_gateway, shop):
    any_gateway.accept_as_pending()
    assert refund().status == "pending"
    created, processed = map(any_gateway.turn, ["pending", "processed"])

    any_gateway.deliver(processed, created, processed)
    assert shop.statuses("1001") == ["processed"]
    failed = any_gateway.turn("failed")
    any_gateway.deliver(failed, processed, failed, created)

    assert (shop.statuses("1001"), open_cases(), balance()) == (["failed"], ["refund_failed"], 0)
    assert ["A correction" in body for body in emails()] == [False, True]


@pytest.mark.parametrize("ending", ["processed", "failed"])
def test_polling_finds_what_no_webhook_told(any_gateway, shop, clock, ending):
    any_gateway.accept_as_pending()
    refund()
    any_gateway.turn(ending)

    clock.wait(minutes=1)

    assert shop.statuses("1001") == [ending]


def test_after_a_day_nothing_is_resent_until_finance_has_seen_that_it_is_absent(any_gateway, lead, clock):
    any_gateway.will(Fault(500))
    doubtful = refund()
    assert act(lead, doubtful, "give_up") == "too_early"

    clock.wait(hours=25)
    assert (any_gateway.paid(), open_cases()) == ([], ["refund_unknown"])
    for action in ("transfer", "cancel", "send_again"):
        assert act(lead, doubtful, action, bank_reference="UTR123456", note="Lost.") == "outcome_unknown"

    assert act(lead, doubtful, "give_up") is None
    assert (doubtful.status, open_cases()) == ("failed", ["refund_failed"])
    assert act(lead, doubtful, "send_again") is None
    assert (any_gateway.paid(), doubtful.status, open_cases()) == (ALL, "processed", [])
