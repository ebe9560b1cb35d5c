"""The shop and the gateway differ about a payment: its refunds, its currency, its amount, or whose it is."""

from importlib import import_module

from django.apps import apps
from django.urls import reverse

from refunds.models import Overruling, Payment
from tenants import audit
from tenants.models import Tenant, WorkItem
from tests.refunds.gateways.support import balance, emails, open_cases, page, propose, reconcile, refund, set_gateway


def press(staff, action, **form):
    case = WorkItem.objects.get(closed_at=None)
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


def test_the_case_closes_once_the_gateway_shows_the_refund(razorpay):
    razorpay.shop_reports(1_000_00)
    reconcile()
    assert open_cases() == ["refund_mismatch"]

    razorpay.announce(razorpay.refund("pay_1001", 1_000_00))

    assert (balance(), open_cases()) == (5_400_00, [])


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
