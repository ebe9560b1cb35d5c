"""Webhooks, and money that moves at a real gateway without Nimbus."""

import itertools
import json

import pytest

from refunds.models import Reason
from tests import people
from tests.fakes.vendor import Fault
from tests.refunds.gateways.support import (
    THE_GATEWAY,
    balance,
    emails,
    open_cases,
    propose,
    reconcile,
    refund,
    set_gateway,
)


def test_only_a_webhook_signed_over_its_very_bytes_is_heard(real):
    body = real.event(real.refund("pay_1001", 1_000_00))
    compact = json.dumps(json.loads(body)).encode()
    unreadable = [(body, dict.fromkeys(real.sign(body), header)) for header in ("t=é,v1=é", "t=1,v1=é")]

    for sent, headers in [(body, {}), (body, real.sign(body, "wrong")), (compact, real.sign(body)), *unreadable]:
        assert people.error_code(real.post(sent, headers), 400) == "bad_signature"
    for address in (f"{real.name}/acme", f"{real.name}/nobody", "sandbox/nimbuspay", "paypal/nimbuspay"):
        response = THE_GATEWAY.post(f"/webhooks/{address}", body, "application/json", headers=real.sign(body))
        assert response.status_code == 404
    assert balance() == 6_400_00

    real.deliver(body)
    assert balance() == 5_400_00


def test_a_well_signed_webhook_that_makes_no_sense_changes_nothing(real):
    body = real.event(real.refund("pay_1001", 1_000_00))
    broken = [body.replace(b"100000", value) for value in (b"-1", b"1.5", b"true", b"9" * 30)]
    broken += [b"", b"[]", b'{"event": "refund.failed", "type": "refund.failed"}']
    broken += [body.replace(b"pay_1001", b"pay\\u0000")]

    assert {real.post(sent).status_code for sent in broken} == {200}
    assert real.post(b"\xff").status_code == (400 if real.name == "stripe" else 200)  # its SDK verifies only text
    real.deliver(b'{"event": "order.paid", "type": "customer.created"}')
    assert balance() == 6_400_00


def test_stripe_signatures_expire_and_either_id_names_a_payment(vendors, shop, clock):
    stripe = vendors["stripe"]
    set_gateway("stripe", stripe.keys)
    for order_id, known_as in [("1", "pi_1"), ("2", "ch_2")]:
        stripe.capture(f"pi_{order_id}", 1_000_00)
        shop.post_order(order_id, 0, payments=[{"id": known_as, "amount_paise": 1_000_00}])
        stripe.announce(stripe.refund(f"pi_{order_id}", 300_00))
        assert refund(order_id).amount_paise == 700_00
        assert stripe.paid(f"pi_{order_id}") == [300_00, 700_00]

    body = stripe.event(stripe.refunds[0])
    headers = stripe.sign(body)
    clock.skip(minutes=6)
    assert stripe.post(body, headers).status_code == 400


def test_a_replaced_webhook_secret_lasts_for_the_gateways_retries(real, clock):
    body = real.event(real.refund("pay_1001", 1_000_00))
    set_gateway(real.name, real.keys | {"webhook_secret": "newer"})
    assert [real.post(body, real.sign(body, secret)).status_code for secret in (None, "newer")] == [200, 200]

    clock.skip(days=4)

    assert [real.post(body, real.sign(body, secret)).status_code for secret in (None, "newer")] == [400, 200]


def test_the_banks_reference_reaches_the_customer_once(real, shop):
    chat = shop.chat()
    chat.refund("Order 1001 arrived late. Please refund it.")
    real.refunds[0].bank_reference = "74836272611"

    real.deliver(*[real.event(real.refunds[0])] * 2)

    assert "74836272611" in chat.last_reply
    assert ["74836272611" in body for body in emails()] == [False, True]


def test_each_refund_counts_once_whichever_way_and_in_whichever_order_it_comes_back(razorpay, clock):
    for number, order_of_news in enumerate(itertools.permutations(["webhooks", "shop", "poll"])):
        order_id = f"n{number}"
        razorpay.sell(order_id)
        razorpay.will(Fault(pays=True))
        refund(order_id, 1_000_00)
        ours, theirs = razorpay.refunds[-1], razorpay.refund(f"pay_{order_id}", 1_000_00)

        for news in order_of_news:
            if news == "webhooks":
                razorpay.deliver(razorpay.event(theirs), razorpay.event(ours), razorpay.event(theirs))
            elif news == "shop":
                razorpay.shop_reports(2_000_00, order_id)
            else:
                clock.wait(minutes=1)
            assert balance(order_id) == 4_400_00, order_of_news
    reconcile()
    assert {balance(f"n{number}") for number in range(6)} == {4_400_00}


def test_a_webhook_that_overtakes_the_answer_is_known_as_ours(real, shop):
    real.fake.meanwhile = lambda: real.announce(real.refunds[0])
    real.will(Fault(pays=True))

    refund("1001", 1_000_00)

    assert (shop.statuses("1001"), balance(), len(emails())) == (["processed"], 5_400_00, 1)


def test_our_refund_is_found_on_the_last_page(real, shop, clock):
    real.will(Fault(pays=True))
    refund("1001", 100_00)
    for _ in range(24):
        real.refund("pay_1001", 100_00)
    real.forget_keys()

    clock.wait(minutes=1)

    assert (len(real.creations), shop.statuses("1001"), balance()) == (1, ["processed"], 3_900_00)


def test_an_outside_refund_counts_even_before_its_order_is_known_and_not_once_it_fails(real):
    real.announce(outside := real.refund("pay_1002", 1_000_00))
    real.sell("1002")
    assert balance("1002") == 5_400_00
    processed = real.event(outside)

    real.deliver(real.turn("failed"), processed)

    assert balance("1002") == 6_400_00


def test_an_outside_refund_uses_up_the_evidence_of_a_duplicate(razorpay):
    razorpay.sell("1002", 500_00, 500_00, total_paise=500_00, days_ago=40)
    razorpay.announce(razorpay.refund("pay_1002_b", 500_00))

    assert propose("1002", reason=Reason.DUPLICATE).status == "denied"


@pytest.mark.parametrize("what", ["refund", "charge_back"])
def test_an_order_refunded_or_charged_back_during_review_is_not_paid_even_with_no_webhook(real, shop, lead, what):
    real.sell("1002", 60_000_00)
    assert refund("1002").status == "awaiting_approval"
    getattr(real, what)("pay_1002", 5_000_00)

    assert lead.approve().status_code == 200

    assert (real.creations, shop.statuses("1002"), len(emails("1002"))) == ([], ["denied"], 1)


def test_chargebacks_by_webhook_in_any_order(real):
    chargeback = real.charge_back("pay_1001", 2_000_00)
    opened = real.event(chargeback)
    real.deliver(opened)
    assert propose("1001").status == "denied"

    chargeback.status = "lost"
    real.deliver(real.event(chargeback), opened, real.event(chargeback))

    assert refund().amount_paise == 4_400_00
    assert real.paid() == [4_400_00]


def test_nothing_is_sent_while_the_balance_cannot_be_checked(real, shop, clock):
    real.fake.is_down = True
    refund()
    for _ in range(7):
        clock.wait(minutes=10)
    assert (real.creations, shop.statuses("1001"), open_cases()) == ([], ["queued"], ["refund_stuck"])

    real.fake.is_down = False
    clock.wait(minutes=30)

    assert (real.paid(), open_cases()) == ([6_400_00], [])


def test_a_signed_event_is_taken_whatever_its_name_status_and_other_fields(real):
    event = json.loads(real.event(real.refund("pay_1001", 1_000_00)).replace(b'"processed"', b'"rerouted"'))
    if real.name == "razorpay":
        event["event"], event["payload"]["created_at"] = "refund.speed_changed", 1_780_000_000
    else:
        event["data"]["object"]["status"] = "rerouted"

    real.deliver(json.dumps(event).encode())

    assert balance() == 5_400_00


def test_a_second_payout_under_our_reference_is_counted_and_raised(real):
    refund("1001", 1_000_00)

    real.announce(real.refund("pay_1001", 1_000_00, **real.refunds[0].fields))

    assert (balance(), open_cases()) == (4_400_00, ["refund_mismatch"])
