"""The ledger goes back to a backup, and the gateway does not. Each refund is partial, so a second one would fit."""

import pytest
from django.core.management import CommandError
from django.db import connection

from approvals import gate
from refunds.gateways.razorpay import Razorpay
from refunds.models import Refund
from tests import snapshots
from tests.fakes.vendor import Fault
from tests.refunds.gateways.support import act, command, open_cases, propose, reconcile, refund

pytestmark = pytest.mark.sqlite_only


def back_up(vendor):
    assert connection.vendor == "sqlite"
    put_back = snapshots.take()

    def restore():
        put_back()
        vendor.forget_keys()

    return restore


def follow_the_runbook(clock):
    command("hold_payouts", "--reason", "Restored")
    run = reconcile()
    command("resume_payouts")
    clock.wait(seconds=15)
    return run


@pytest.mark.parametrize("by_the_runbook", [True, False])
def test_a_refund_that_was_queued_in_the_backup_is_found_at_the_gateway(real, shop, broker, clock, by_the_runbook):
    broker.deliveries = 0
    refund(amount_paise=2_000_00)
    restore = back_up(real)
    broker.deliveries = 1
    clock.wait(seconds=5)
    restore()
    assert (shop.statuses("1001"), real.paid()) == (["queued"], [2_000_00])

    if by_the_runbook:
        assert follow_the_runbook(clock)["matched"] == 1
    clock.wait(seconds=5)

    assert (shop.statuses("1001"), real.paid(), len(real.creations)) == (["processed"], [2_000_00], 1)
    assert len(shop.audit("1001", "refund.recovered")) == 1
    assert open_cases() == []


def test_a_packet_whose_approval_was_lost_is_approved_again_and_not_paid_again(real, shop, lead, clock):
    real.sell("1002", 4_00_000_00)
    refund("1002", 1_50_000_00)
    restore = back_up(real)
    assert lead.approve().status_code == 200
    restore()
    follow_the_runbook(clock)

    assert lead.approve().status_code == 200

    assert (shop.statuses("1002"), real.paid(), len(real.creations)) == (["processed"], [1_50_000_00], 1)


def test_a_proposal_confirmed_again_waits_for_finance(real, clock):
    proposal = propose("1001", 2_000_00)
    restore = back_up(real)
    gate.confirm(proposal.pk, actor=proposal.customer_id)
    restore()
    [forgotten] = follow_the_runbook(clock)["only_at_gateway"]

    gate.confirm(proposal.pk, actor=proposal.customer_id)

    assert (forgotten["order_id"], forgotten["gateway_paise"]) == ("1001", 2_000_00)
    assert (real.paid(), open_cases()) == ([2_000_00], ["refund_stuck"])


def test_finance_may_send_a_refund_that_is_owed_as_well_and_is_warned_afresh_after_a_second_restore(real, lead):
    restore = back_up(real)
    refund(amount_paise=2_000_00)
    restore()

    another = refund(amount_paise=1_000_00)
    assert "has refunded ₹2,000 of this order" in another.legs.get().failure
    restore = back_up(real)
    assert act(lead, another, "send_again") is None
    assert real.paid() == [2_000_00, 1_000_00]

    restore()
    assert act(lead, another, "send_again") is None
    assert real.paid() == [2_000_00, 1_000_00]
    assert "has refunded ₹3,000 of this order" in another.legs.get(status="manual").failure


def test_a_leg_that_was_in_flight_is_not_resent_if_its_replacement_paid(razorpay, lead, clock, monkeypatch):
    backups, send = [], Razorpay.send
    monkeypatch.setattr(Razorpay, "send", lambda *given: (backups.append(back_up(razorpay)), send(*given))[1])
    razorpay.will(Fault(status=400))
    assert act(lead, refund(amount_paise=2_000_00), "send_again") is None
    backups[0]()

    follow_the_runbook(clock)
    clock.wait(minutes=3)

    assert (razorpay.paid(), open_cases()) == ([2_000_00], ["refund_unknown"])


def test_finance_is_warned_before_a_transfer_for_a_failed_refund_that_was_since_paid(razorpay, lead):
    razorpay.will(Fault(status=400))
    failed = refund(amount_paise=2_000_00)
    restore = back_up(razorpay)
    assert act(lead, failed, "send_again") is None
    restore()

    assert act(lead, failed, "check") == "may_be_paid_already"


def test_a_full_refund_that_the_ledger_forgot_is_not_paid_again(real):
    restore = back_up(real)
    refund()
    restore()

    assert (refund().status, real.paid()) == ("denied", [6_400_00])


def test_payouts_resume_only_after_a_whole_reconciliation(razorpay, clock):
    reconcile()
    clock.skip(minutes=1)
    command("hold_payouts")
    refund()
    razorpay.fake.is_down = True
    with pytest.raises(CommandError, match="could not be compared"):
        reconcile()
    razorpay.fake.is_down = False
    reconcile("--to", "2026-06-01")

    with pytest.raises(CommandError, match="none has completed for nimbuspay"):
        command("resume_payouts")
    clock.wait(seconds=15)
    assert razorpay.paid() == []

    follow_the_runbook(clock)
    assert (Refund.objects.get(order__number="1001").status, razorpay.paid()) == ("processed", [6_400_00])
