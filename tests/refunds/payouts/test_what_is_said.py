"""Customers and finance hear only what the rows bear out."""

import pytest
from django.urls import reverse

from approvals import gate
from refunds.models import Consent, GatewayAccount, Order, Reason
from tenants.jobs import switches
from tenants.models import Email, Switch
from tests.conftest import PRIYA_ASKS
from tests.fakes import gateway as faults
from tests.fakes.vendor import Fault
from tests.refunds.gateways.support import act, emails, open_cases, page, reconcile, refund, set_gateway


def where_is_it(shop):
    return shop.chat().say("Where is my refund for order 1001?")


def subjects_for(staff):
    return list(Email.objects.filter(to=staff.email).values_list("subject", flat=True))


@pytest.mark.parametrize("status", ["requires_action", "pending"])
def test_a_refund_that_stripe_holds_up_is_confirmed_only_once_it_moves(stripe, shop, lead, clock, status):
    stripe.fake.new_status, stripe.fake.has_funds = status, False
    refund()
    assert "We have refunded" not in " ".join([*emails(), where_is_it(shop)])
    assert "Held up" in page(lead, "exceptions")

    stripe.turn("pending")
    stripe.fake.has_funds = True
    clock.wait(minutes=1)

    assert (sum("We have refunded" in body for body in emails()), open_cases()) == (1, [])


def test_a_low_balance_at_razorpay_is_tried_again_and_finance_is_told(razorpay, shop, lead, clock):
    razorpay.fake.has_funds = False
    refund()
    clock.wait(minutes=1)
    assert (shop.statuses("1001"), open_cases(), len(subjects_for(lead))) == (["queued"], ["refund_stuck"], 1)
    assert "has not been paid yet" in where_is_it(shop)

    razorpay.fake.has_funds = True
    clock.wait(minutes=1)

    assert (razorpay.paid(), shop.statuses("1001"), open_cases()) == ([6_400_00], ["processed"], [])


def test_under_a_hold_nothing_is_about_to_be_sent(shop, tenant, priya, lead, clock):
    switches.set_switch(Switch.Kind.PAYOUTS, tenant=tenant, actor="system")
    priya.refund(PRIYA_ASKS)
    assert "payouts are paused" in priya.say("Where is my refund for order 448100?")
    assert "about to be sent" not in " ".join(priya.replies)
    clock.wait(hours=1)

    switches.clear_switch(Switch.Kind.PAYOUTS, tenant=tenant, actor="system")

    assert "No worker" not in page(lead, "exceptions")


def test_a_hold_uses_up_neither_the_tries_nor_the_day_of_a_second_send(shop, tenant, lead, gateway, broker, clock):
    gateway.will(faults.refuse)
    failed = refund("448100")
    broker.deliveries = 0
    act(lead, failed, "send_again")
    switches.set_switch(Switch.Kind.PAYOUTS, tenant=tenant, actor="system")
    broker.deliveries = 1
    for _ in range(4):
        clock.wait(hours=12)

    switches.clear_switch(Switch.Kind.PAYOUTS, tenant=tenant, actor="system")
    clock.wait(seconds=15)

    assert shop.paid() == [6_400_00]


def test_a_shops_own_sandbox_says_that_no_money_moved(priya):
    sandbox = GatewayAccount.objects.get()
    sandbox.is_demo = False
    sandbox.save()

    priya.refund(PRIYA_ASKS)

    for said in (priya.last_reply, *emails("448100"), priya.say("Where is my refund for order 448100?")):
        assert "no real money was sent" in said


def test_setting_a_gateway_corrects_what_the_sandbox_said(vendors, priya):
    priya.refund(PRIYA_ASKS)

    set_gateway("razorpay", vendors["razorpay"].keys)

    assert "please ask again" in priya.last_reply
    assert ["please ask again" in body for body in emails("448100")] == [False, True]


def test_a_refund_raised_by_staff_is_not_called_the_customers_request(lead, gateway):
    gateway.will(faults.refuse)
    order = Order.objects.get(number="448100")

    gate.request(order, reason=Reason.DELAY, amount_paise=100_00, actor="support@example.com", consent=Consent.STAFF)

    assert Email.objects.get(to="priya@example.com").subject == "About a refund for order 448100"


def test_finance_is_emailed_when_a_refund_fails(lead, gateway):
    gateway.will(faults.refuse)

    failed = refund("448100")

    assert subjects_for(lead) == ["Refund failed: ₹6,400 on order 448100"]
    assert reverse("refunds:exception", args=["nimbuspay", failed.pk]) in Email.objects.get(to=lead.email).body


def test_the_gateway_page_shows_how_the_last_call_went(vendors, shop):
    razorpay, owner = vendors["razorpay"], shop.staff("owner")

    def shown():
        return owner.http.get(reverse("onboarding:gateway", args=["nimbuspay"])).text

    razorpay.fake.is_down = True
    set_gateway("razorpay", razorpay.keys)
    assert "Connected" not in shown()

    razorpay.fake.is_down = False
    reconcile()
    assert "Connected" in shown()

    razorpay.keys["key_secret"] = "rotated"
    razorpay.sell()
    refund()
    assert "Keys refused" in shown()


def test_a_refund_with_an_open_difference_needs_something(razorpay, lead):
    made = refund("1001", 1_000_00)
    razorpay.refunds[0].amount = 1_500_00
    reconcile()

    shown = page(lead, "exception", made.pk)

    assert ("needs nothing" in shown, "shows as ₹1,500" in shown) == (False, True)


def test_the_reconciliation_page_explains_itself(shop, lead):
    assert "Only finance" in page(shop.staff("owner"), "reconciliation")

    backwards = {"first_day": "2026-06-09", "last_day": "2026-06-01"}
    run, export = (reverse(f"refunds:{name}", args=["nimbuspay"]) for name in ("reconcile", "accounts_export"))
    for response in (lead.http.post(run, backwards), lead.http.get(export, backwards)):
        assert (response.status_code, "comes after" in response.text) == (400, True)
        assert 'value="2026-06-09"' in response.text
    assert lead.http.get(run).status_code == 302


def test_a_settle_form_is_refused_if_its_amount_has_changed_and_can_be_reloaded(razorpay, lead):
    razorpay.sell("1002", 3_000_00, 2_000_00)
    razorpay.will(Fault(400))
    failed = refund("1002")
    assert page(lead, "exception", failed.pk).count('name="shown_paise" value="300000"') == 3
    razorpay.turn("failed")  # and no webhook says so

    for action in ("transfer", "cancel", "send_again"):
        form = {"bank_reference": "UTR123456", "note": "Not owed.", "shown_paise": 3_000_00}
        assert act(lead, failed, action, **form) == "amount_changed"

    assert act(lead, failed, "send_again", shown_paise="") == "invalid"
    assert act(lead, failed, "transfer", bank_reference="UTR123456", shown_paise=5_000_00) is None
    assert lead.http.get(reverse("refunds:settle", args=["nimbuspay", failed.pk])).status_code == 302
