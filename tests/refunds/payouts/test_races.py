"""Each race is forced at the line where both sides have checked and neither has written."""

from functools import partial
from threading import Event

from refunds.finance import gateway_accounts, manual_settlement
from refunds.gateways.credentials import Credentials
from refunds.ledger import transitions
from refunds.models import Leg, Refund
from refunds.payouts import gateway_sync
from tests.fakes.vendor import Fault
from tests.races import at_once, meet_after
from tests.refunds.gateways.support import act, balance, emails, refund


def test_a_transfer_and_a_resend_at_once_pay_one_way(razorpay, lead, director, monkeypatch):
    razorpay.will(Fault(400))
    failed = refund("1001", 1_000_00)
    meet_after(monkeypatch, manual_settlement, "check_nothing_waits")

    refusals = at_once(
        partial(act, lead, failed, "transfer", bank_reference="UTR123456"),
        partial(act, director, Refund.objects.get(pk=failed.pk), "send_again"),
    )

    assert refusals.count(None) == 1
    assert failed.settlements.count() + len(razorpay.paid()) == 1


def test_two_approvals_of_one_transfer_count_once(razorpay, shop, lead, director, monkeypatch):
    razorpay.will(Fault(400))
    failed = refund("1001", 1_000_00)
    act(lead, failed, "transfer", bank_reference="UTR123456")
    meet_after(monkeypatch, manual_settlement, "_check_undecided")

    approvers = [director, shop.staff("finance_oncall")]
    refusals = at_once(*(partial(act, who, Refund.objects.get(pk=failed.pk), "approve") for who in approvers))

    assert set(refusals) == {None, "already_decided"}
    assert (Leg.objects.filter(is_transfer=True).count(), balance(), len(emails())) == (1, 5_400_00, 2)


def test_one_webhook_delivered_twice_at_once_counts_once(razorpay, shop, monkeypatch):
    event = razorpay.event(razorpay.refund("pay_1001", 1_000_00))
    meet_after(monkeypatch, gateway_sync, "payment_of")

    at_once(*[partial(razorpay.deliver, event)] * 2)

    assert (balance(), len(shop.audit("1001", "payment.refunded_outside"))) == (5_400_00, 1)


def test_a_confirmation_never_straddles_the_change_of_gateway(vendors, monkeypatch):
    razorpay = vendors["razorpay"]
    razorpay.sell()
    has_reserved, has_changed, reserve = Event(), Event(), transitions.reserve

    def reserve_and_linger(*args, **kwargs):
        reserve(*args, **kwargs)
        has_reserved.set()
        has_changed.wait(0.5)  # in vain, if the change is kept out as it should be

    def change():
        assert has_reserved.wait(60)
        gateway_accounts.use_real("razorpay", Credentials(**razorpay.keys), actor="system")
        has_changed.set()

    monkeypatch.setattr(transitions, "reserve", reserve_and_linger)
    at_once(refund, change)

    assert (razorpay.paid(), balance()) == ([], 6_400_00)
