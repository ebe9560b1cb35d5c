"""The shop and the gateway differ about a payment: its refunds, its currency, its amount, or whose it is."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from refunds.models import GatewayRefund, Overruling, Payment
from tenants import audit
from tenants.models import Tenant, WorkItem
from tests.fakes.vendor import Fault
from tests.refunds.gateways.support import (
    act,
    balance,
    emails,
    open_cases,
    page,
    propose,
    reconcile,
    refund,
    set_gateway,
)


def press(staff, action, about="", **form):
    case = WorkItem.objects.get(closed_at=None, summary__contains=about)
    url = reverse("refunds:handle_case", args=["nimbuspay", case.pk])
    return staff.http.post(url, {"action": action, **form}).status_code


def test_the_shops_figure_stands_and_is_a_case_once(real, lead):
    real.shop_reports(6_400_00)
    reconcile()
    assert (balance(), propose("1001").status, open_cases()) == (0, "denied", ["refund_mismatch"])

    press(lead, "close")
    reconcile()

    assert (balance(), open_cases()) == (0, [])


def test_only_finance_restores_it_and_only_by_the_amount_shown(razorpay, shop, lead):
    razorpay.refund("pay_1001", 500_00)
    razorpay.shop_reports(3_000_00)
    refund("1001", 1_000_00)
    assert (balance(), "Restore ₹2,500" in page(lead, "exceptions")) == (2_400_00, True)

    assert press(shop.staff("support"), "restore", shown_paise=2_500_00) == 403
    assert press(lead, "restore", shown_paise=2_000_00) == 409
    assert press(lead, "restore", shown_paise=2_500_00) == 302

    assert [event["actor"] for event in shop.audit(action="payment.overruled")] == [lead.email]
    for total, left in [(3_000_00, 4_900_00), (4_000_00, 4_900_00), (4_200_00, 4_700_00)]:
        razorpay.shop_reports(total)
        assert balance() == left


def test_nobody_restores_more_than_they_may_release(razorpay, lead):
    Tenant.objects.update(finance_lead_limit_paise=1_000_00)
    razorpay.shop_reports(3_000_00)
    reconcile()

    assert (press(lead, "restore", shown_paise=3_000_00), balance()) == (403, 3_400_00)


def test_an_upgrade_finds_in_the_log_what_no_overruling_still_shows(razorpay):
    change = {"before": {"elsewhere_paise": 2_000_00}, "after": {"elsewhere_paise": 0}}
    audit.record("payment.overruled", actor="system", order_number="1001", payment_id="pay_1001", **change)

    import_module("refunds.migrations.0007_undo_automatic_overrulings").undo(apps, None)

    assert balance() == 4_400_00


def test_the_case_closes_once_the_gateway_shows_the_refund(razorpay, clock):
    made = razorpay.refund("pay_1001", 1_000_00)
    clock.skip(minutes=1)
    razorpay.shop_reports(1_000_00)
    razorpay.hide_the_book()
    reconcile()
    razorpay.show_the_book()
    assert open_cases() == ["refund_mismatch"]

    razorpay.announce(made)

    assert (balance(), open_cases()) == (5_400_00, [])


@pytest.fixture
def reported_then_refunded(clock):
    """The shop gives its total, and a minute later someone refunds in the dashboard. No webhook comes."""

    def play(gateway, total_paise, paise):
        gateway.shop_reports(total_paise)
        clock.skip(minutes=1)
        made = gateway.refund("pay_1001", paise)
        clock.skip(minutes=1)
        return made

    return play


def test_a_dashboard_refund_after_one_by_upi_is_added_to_it(real, lead, reported_then_refunded):
    reported_then_refunded(real, 2_000_00, 2_000_00)

    assert (refund("1001", 4_400_00).status, real.creations) == ("denied", [])
    assert (balance(), "Restore ₹2,000" in page(lead, "exceptions")) == (2_400_00, True)

    press(lead, "close")
    real.shop_reports(2_000_00)
    reconcile()

    assert (balance(), open_cases()) == (2_400_00, [])


def test_no_transfer_pays_what_the_two_refunds_together_have_taken(razorpay, lead, reported_then_refunded):
    razorpay.will(Fault(400))
    failed = refund("1001", 4_400_00)
    reported_then_refunded(razorpay, 2_000_00, 2_000_00)

    assert act(lead, failed, "transfer", bank_reference="UTR000001") == "no_longer_owed"


def test_finance_may_say_that_they_are_one_refund_and_is_asked_each_time(razorpay, shop, lead, reported_then_refunded):
    for total_paise in (1_000_00, 2_000_00):
        razorpay.announce(reported_then_refunded(razorpay, total_paise, 1_000_00))
        assert balance() == 5_400_00 - total_paise

        assert press(lead, "restore", shown_paise=500_00) == 409
        assert press(lead, "restore", shown_paise=1_000_00) == 302
        reconcile()
        assert (balance(), open_cases()) == (6_400_00 - total_paise, [])

    razorpay.shop_reports(2_500_00)
    assert balance() == 3_900_00
    assert [event["actor"] for event in shop.audit(action="payment.refunds_counted_once")] == [lead.email] * 2


def test_a_newer_total_settles_the_doubt_only_as_far_as_it_rose(razorpay, reported_then_refunded):
    razorpay.announce(reported_then_refunded(razorpay, 2_000_00, 2_000_00))

    for total_paise, left_paise in [(2_100_00, 2_400_00), (4_000_00, 2_400_00), (4_100_00, 2_300_00)]:
        razorpay.shop_reports(total_paise)
        assert balance() == left_paise
    reconcile()

    assert not WorkItem.objects.filter(closed_at=None, summary__contains="afterwards").exists()


def test_each_of_two_doubts_restores_only_its_own_amount(razorpay, lead, reported_then_refunded):
    reported_then_refunded(razorpay, 3_000_00, 1_000_00)
    razorpay.shop_reports(3_500_00)
    reconcile()
    assert balance() == 2_400_00

    press(lead, "restore", "does not list", shown_paise=2_500_00)
    assert balance() == 4_900_00
    press(lead, "restore", "afterwards", shown_paise=500_00)
    assert balance() == 5_400_00


def test_the_doubt_ends_if_the_dashboard_refund_fails(razorpay, reported_then_refunded):
    razorpay.announce(reported_then_refunded(razorpay, 2_000_00, 2_000_00))

    razorpay.deliver(razorpay.turn("failed"))

    assert (balance(), open_cases()) == (4_400_00, [])


def test_a_refund_that_the_shop_reports_afterwards_counts_once_however_late_it_is_heard_of(real, clock):
    made = real.refund("pay_1001", 2_000_00)
    clock.skip(minutes=1)
    real.shop_reports(2_000_00)
    clock.skip(minutes=1)

    real.announce(made)

    assert (balance(), open_cases()) == (4_400_00, [])


def test_rows_with_no_times_keep_their_balance_and_a_further_refund_lowers_it(razorpay, reported_then_refunded):
    razorpay.announce(reported_then_refunded(razorpay, 2_000_00, 2_000_00))
    Payment.objects.update(total_rose_at=None)
    GatewayRefund.objects.update(made_at=None)
    Payment.objects.update(refunded_elsewhere_paise=3_000_00, reported_refunded_paise=3_000_00)
    assert balance() == 3_400_00

    razorpay.announce(razorpay.refund("pay_1001", 1_000_00))

    assert balance() == 2_400_00


def test_after_an_offer_only_what_the_gateway_captured_is_refunded(real, shop):
    payment = "pi_1" if real.name == "stripe" else "pay_1"
    real.capture(payment, 8_000_00)
    shop.post_order("1002", 0, payments=[{"id": payment, "amount_paise": 9_000_00}])

    assert (refund("1002").status, real.creations) == ("denied", [])
    assert sum(request.path.endswith(payment) for request in real.requests) == 1

    shop.post_order("1002", 0, payments=[{"id": payment, "amount_paise": 9_500_00}])
    assert (refund("1002").status, real.paid(), real.excess) == ("processed", [8_000_00], [])
    assert sum(request.path.endswith(payment) for request in real.requests) == 2
    assert len(shop.audit(action="payment.capture_corrected")) == 1


def test_partial_refunds_and_a_transfer_stop_at_what_was_captured(razorpay, lead):
    razorpay.capture("pay_1001", 5_400_00)
    razorpay.fake.shows_payments = False
    refund("1001", 3_000_00)
    razorpay.will(Fault(400))
    failed = refund("1001", 3_400_00)
    assert "has not told Nimbus how much it captured" in page(lead, "exception", failed.pk)

    razorpay.fake.shows_payments = True

    assert act(lead, failed, "transfer", bank_reference="UTR000001") == "no_longer_owed"
    assert "has not told Nimbus" not in page(lead, "exception", failed.pk)


def test_a_gateway_that_captured_more_raises_no_balance(real):
    real.capture("pay_1001", 6_636_00)

    refund("1001", 1_000_00)

    assert balance() == 5_400_00


def test_a_payment_has_no_balance_until_it_is_captured(real):
    real.captured["pay_1001"] = 0
    assert (refund().status, balance()) == ("denied", 0)

    real.captured.clear()
    reconcile()

    assert balance() == 6_400_00


def test_an_upgrade_takes_back_what_was_restored_with_no_person(razorpay):
    Payment.objects.filter(reference="pay_1001").update(reported_refunded_paise=6_000_00)
    Overruling.objects.create(payment=Payment.objects.get(reference="pay_1001"), amount_paise=6_000_00)

    import_module("refunds.migrations.0007_undo_automatic_overrulings").undo(apps, None)

    assert (balance(), Overruling.objects.count()) == (400_00, 0)


def test_a_payment_in_another_currency_is_not_refunded(real, lead):
    real.currencies["pay_1001"] = "USD"

    made = refund()

    assert (made.status, real.creations) == ("failed", [])
    assert "USD" in page(lead, "exception", made.pk)


def test_an_answer_in_another_currency_is_neither_announced_nor_matched(real, shop):
    real.currencies["pay_1001"], real.fake.shows_payments = "USD", False

    refund()
    run = reconcile()

    assert (run["matched"], len(run["amount_differs"]), open_cases()) == (0, 1, ["refund_mismatch"])
    assert "₹" not in " ".join([*emails(), shop.chat().say("Where is my refund for order 1001?")])


def test_the_remainder_of_a_partial_capture_is_no_refund(stripe, shop):
    for order_id, shop_says_paise in [("captured", 3_000_00), ("authorised", 5_000_00)]:
        stripe.announce(stripe.capture_in_part(f"pi_{order_id}", 3_000_00, of=5_000_00))
        shop.post_order(order_id, 0, payments=[{"id": f"pi_{order_id}", "amount_paise": shop_says_paise}])
        assert (balance(order_id), refund(order_id).status) == (3_000_00, "processed")

    assert reconcile()["only_at_gateway"] == []


def test_a_real_refund_of_the_remainders_amount_still_counts(stripe, shop):
    stripe.capture_in_part("pi_1", 3_000_00, of=5_000_00).fields.clear()
    shop.post_order("1002", 0, payments=[{"id": "pi_1", "amount_paise": 3_000_00}])

    reconcile()

    assert balance("1002") == 1_000_00


def test_a_payment_is_refunded_where_it_was_made(razorpay, vendors, shop):
    stripe = vendors["stripe"]
    set_gateway("stripe", stripe.keys)
    razorpay.capture("pay_2", 500_00)
    for payment in ("pi_1", "pi_2", "T3"):
        stripe.capture(payment, 500_00)
    for order_id, ids in [("new", ["pi_1"]), ("both", ["pay_2", "pi_2"]), ("plain", ["T3"])]:
        shop.post_order(order_id, 0, payments=[{"id": payment, "amount_paise": 500_00} for payment in ids])

    statuses = [refund(order_id).status for order_id in ("1001", "new", "plain", "both")]

    assert (statuses, open_cases()) == (["processed"] * 3 + ["queued"], ["refund_stuck"])
    assert (razorpay.paid(), stripe.paid()) == ([6_400_00, 500_00], [500_00, 500_00])
