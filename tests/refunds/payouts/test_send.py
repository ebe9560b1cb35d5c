import pytest

from refunds.gateways import Report
from refunds.models import Leg
from tenants.jobs import switches
from tenants.models import Switch
from tests.conftest import PRIYA_ASKS, SURESH_ASKS
from tests.fakes import gateway as faults
from tests.helpers import open_cases, take_report, to_customers

FULLY_REFUNDED = [{"id": "pay_448100", "amount_paise": 6_400_00, "refunded_paise": 6_400_00}]


def update_priyas_order(shop, **changes):
    shop.post_order("448100", 6_400_00, email="priya@example.com", days_ago=14, **changes)


def test_a_lost_reply_is_unknown_until_our_reference_is_found(shop, priya, gateway, clock, mailoutbox):
    gateway.will(faults.pay_then_time_out)
    priya.refund(PRIYA_ASKS)
    assert (shop.statuses("448100"), mailoutbox) == (["unknown"], [])
    assert not any("We have refunded" in reply for reply in priya.replies)

    clock.wait(seconds=10)

    assert (shop.statuses("448100"), shop.paid()) == (["processed"], [6_400_00])
    assert len(gateway.sent) == len(mailoutbox) == 1


def test_a_request_that_never_arrived_is_resent_unchanged(shop, priya, gateway, clock):
    gateway.will(faults.time_out)
    priya.refund(PRIYA_ASKS)
    clock.wait(seconds=10)

    first, second = gateway.sent
    assert first == second
    assert shop.paid() == [6_400_00]


@pytest.mark.parametrize("fault", [faults.kill_the_worker, faults.pay_then_kill_the_worker])
def test_a_killed_worker_leads_to_one_payout_and_one_email(shop, priya, gateway, clock, mailoutbox, fault):
    gateway.will(fault)
    with pytest.raises(faults.Killed):
        priya.refund(PRIYA_ASKS)

    clock.wait(seconds=30)
    assert len(gateway.sent) == 1  # its lease has not run out
    clock.wait(minutes=2)

    assert (shop.statuses("448100"), shop.paid(), len(mailoutbox)) == (["processed"], [6_400_00], 1)


def test_a_worker_that_outlives_its_lease_writes_nothing(shop, priya, gateway, clock, mailoutbox):
    def stall_then_report_failure(send, instruction):
        clock.wait(minutes=3)  # another worker takes over, and pays
        return faults.refuse(send, instruction)

    gateway.will(stall_then_report_failure)
    priya.refund(PRIYA_ASKS)

    assert (shop.statuses("448100"), shop.paid(), len(mailoutbox)) == (["processed"], [6_400_00], 1)


def test_nothing_is_resent_while_the_gateway_cannot_be_searched_and_finance_has_it_after_a_day(
    shop, priya, gateway, clock
):
    gateway.will(faults.pay_then_time_out)
    gateway.can_be_searched = False
    priya.refund(PRIYA_ASKS)

    clock.wait(hours=23)
    assert open_cases("refund_unknown") == []
    clock.wait(hours=1, minutes=1)
    assert (len(open_cases("refund_unknown")), len(gateway.sent)) == (1, 1)

    gateway.can_be_searched = True
    clock.wait(hours=1)
    assert (shop.statuses("448100"), open_cases("refund_unknown")) == (["processed"], [])


@pytest.mark.parametrize("change", [{"payments": FULLY_REFUNDED}, {"disputes": [{"kind": "chargeback"}]}])
def test_a_lost_request_is_not_resent_if_the_money_has_since_gone_another_way(shop, priya, gateway, clock, change):
    gateway.will(faults.time_out)
    priya.refund(PRIYA_ASKS)
    update_priyas_order(shop, **change)

    clock.wait(seconds=10)
    clock.wait(hours=1)

    assert (shop.paid(), len(open_cases("refund_unknown"))) == ([], 1)


def test_a_refusal_stays_open_and_goes_to_finance(shop, priya, gateway, clock):
    gateway.will(faults.refuse)
    priya.refund(PRIYA_ASKS)
    clock.wait(hours=1)

    assert "did not go through" in priya.say(PRIYA_ASKS)
    assert (shop.statuses("448100"), shop.paid()) == (["failed"], [])
    assert "balance is too low" in open_cases("refund_failed")[0].summary


def test_a_late_failure_gives_finance_a_task_and_the_customer_a_correction(shop, priya, gateway, clock, mailoutbox):
    gateway.will(faults.accept_as_pending)
    priya.refund(PRIYA_ASKS)
    assert (shop.statuses("448100"), len(mailoutbox)) == (["pending"], 1)

    gateway.settle_all("failed")
    clock.wait(hours=1)

    assert (shop.statuses("448100"), len(open_cases("refund_failed"))) == (["failed"], 1)
    assert "A correction" in priya.last_reply
    assert "A correction" in to_customers(mailoutbox)[1].body


def test_pending_then_processed_is_confirmed_once(shop, priya, gateway, clock, mailoutbox):
    gateway.will(faults.accept_as_pending)
    priya.refund(PRIYA_ASKS)
    gateway.settle_all("processed")
    clock.wait(hours=1)
    take_report(Leg.objects.get(), Report(Leg.Status.PENDING))  # old news, arriving late

    assert (shop.statuses("448100"), len(mailoutbox)) == (["processed"], 1)


def test_a_late_failure_is_recorded_even_if_the_order_has_another_refund_open(shop, suresh):
    suresh.refund("Refund ₹1,000 of order 882741, it was late")
    leg = Leg.objects.get()
    suresh.refund("Refund ₹90,000 of order 882741, it was late")

    take_report(leg, Report(Leg.Status.FAILED))

    assert shop.statuses("882741") == ["failed", "awaiting_approval"]


def test_withdrawing_while_the_outcome_is_unknown_is_too_late(shop, priya, gateway, clock):
    gateway.will(faults.pay_then_time_out)
    priya.refund(PRIYA_ASKS)

    assert "too late" in priya.say("Please cancel my refund request")
    clock.wait(seconds=10)
    assert (shop.statuses("448100"), shop.paid()) == (["processed"], [6_400_00])


def test_the_order_is_checked_once_more_before_the_first_send(shop, priya, broker, clock):
    priya.say(PRIYA_ASKS)
    broker.deliveries = 0
    priya.tap()
    update_priyas_order(shop, disputes=[{"kind": "chargeback", "status": "open"}])
    broker.deliveries = 1
    clock.wait(seconds=5)

    assert (shop.statuses("448100"), shop.paid()) == (["denied"], [])
    assert "chargeback" in priya.last_reply


@pytest.mark.parametrize("whole_platform", [False, True])
def test_the_payout_switch_holds_an_approved_refund_and_clearing_it_sends_once(
    shop, tenant, waiting_suresh, lead, clock, whole_platform
):
    where = {"tenant": None if whole_platform else tenant, "actor": "system"}
    switches.set_switch(Switch.Kind.PAYOUTS, **where)
    lead.approve()
    clock.wait(days=2)
    assert (shop.statuses("882741"), shop.paid()) == (["queued"], [])
    assert "payouts are paused" in waiting_suresh.last_reply

    switches.clear_switch(Switch.Kind.PAYOUTS, **where)
    clock.wait(seconds=15)
    clock.wait(hours=1)
    assert shop.paid() == [4_27_000_00]


def test_every_task_delivered_twice_has_one_effect(shop, priya, suresh, lead, gateway, broker, mailoutbox):
    broker.deliveries = 2

    priya.say(PRIYA_ASKS)
    priya.say("yes")
    suresh.refund(SURESH_ASKS)
    lead.approve()

    assert shop.paid() == [6_400_00, 4_27_000_00]
    assert len(gateway.sent) == len(to_customers(mailoutbox)) == 2
    assert len(priya.replies) == len(set(priya.replies)) == 3


def test_two_tenants_never_send_a_gateway_the_same_key(shop, acme, priya):
    priya.refund(PRIYA_ASKS)
    acme.chat("priya@example.com").refund(PRIYA_ASKS)

    assert shop.refunds()[0]["idempotency_key"] == acme.refunds()[0]["idempotency_key"]
    assert shop.payouts()[0]["key"] != acme.payouts()[0]["key"]
