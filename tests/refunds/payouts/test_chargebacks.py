"""Chargebacks that come early, twice, or in the wrong order, and a list of them that is long or can't be read."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from refunds.models import Dispute
from tests.refunds.gateways.support import balance, open_cases, propose, reconcile, refund


def test_one_that_comes_before_its_order_is_kept(real):
    real.fake.lists_disputes = False
    real.announce(chargeback := real.charge_back("pay_1002", 2_000_00))
    real.sell("1002")
    assert propose("1002").status == "denied"

    chargeback.status = "lost"
    real.announce(chargeback)

    assert balance("1002") == 4_400_00


@pytest.mark.parametrize("is_listed", [True, False])
def test_a_late_win_returns_the_balance_and_an_old_webhook_does_not_undo_it(real, clock, is_listed):
    real.fake.lists_disputes = is_listed
    chargeback = real.charge_back("pay_1001", 2_000_00, "lost")
    real.deliver(lost := real.event(chargeback))
    clock.skip(seconds=0 if is_listed else 60)
    chargeback.status = "won"

    real.deliver(real.event(chargeback), lost)

    assert balance() == 6_400_00


def test_the_shop_cannot_call_won_what_the_gateway_calls_lost(razorpay, shop):
    razorpay.announce(razorpay.charge_back("pay_1001", 2_000_00, "lost"))
    reference = Dispute.objects.get(kind="chargeback").reference

    shop.post_order("1001", 6_400_00, disputes=[{"id": reference, "status": "won"}])

    assert balance() == 4_400_00


def test_closing_a_lost_one_is_no_win(razorpay):
    razorpay.announce(chargeback := razorpay.charge_back("pay_1001", 2_000_00, "lost"))
    chargeback.status = "closed"

    razorpay.announce(chargeback)
    reconcile()

    assert balance() == 4_400_00


def test_a_loss_counts_once_under_the_shops_id_the_gateways_and_an_appeals(razorpay):
    razorpay.sell(disputes=[{"id": "CB-7", "kind": "chargeback", "status": "lost", "amount_paise": 2_000_00}])
    razorpay.announce(razorpay.charge_back("pay_1001", 2_000_00, "lost"))
    assert balance() == 4_400_00

    appeal = razorpay.charge_back("pay_1001", 2_000_00, "lost")
    appeal.fields["phase"] = "pre_arbitration"
    razorpay.announce(appeal)
    assert balance() == 4_400_00

    razorpay.announce(razorpay.charge_back("pay_1001", 500_00, "lost"))
    assert balance() == 3_900_00


def test_a_payout_does_no_work_for_other_orders_chargebacks(real):
    def queries_to_pay(order_id):
        real.sell(order_id)
        with CaptureQueriesContext(connection) as queries:
            assert refund(order_id, 100_00).status == "processed"
        return len(queries)

    before = queries_to_pay("1002")
    for number in range(30):
        real.charge_back(f"pay_other{number}", 100_00)

    assert queries_to_pay("1003") <= before


def test_finance_is_told_while_chargebacks_cannot_be_listed(real):
    real.fake.lists_disputes = False
    assert (refund("1001", 100_00).status, open_cases()) == ("processed", ["refund_mismatch"])

    real.fake.lists_disputes = True
    reconcile()

    assert open_cases() == []


def test_razorpay_is_asked_plainly_if_it_refuses_the_filters(razorpay):
    razorpay.fake.takes_dispute_filters = False
    razorpay.charge_back("pay_1001", 2_000_00)

    assert (refund().status, razorpay.creations) == ("denied", [])


def test_a_list_that_cannot_be_paged_is_used_and_finance_is_told(razorpay):
    razorpay.fake.takes_dispute_filters = False
    for payment in ["pay_other"] * 12 + ["pay_1001"]:
        razorpay.charge_back(payment, 2_000_00)

    assert (refund().status, open_cases()) == ("denied", ["refund_mismatch"])
