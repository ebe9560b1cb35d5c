"""Each race is forced both ways round. It is in the PostgreSQL pass that these test the row locks."""

import threading
from contextlib import suppress
from functools import partial

import pytest

from refunds.finance import manual_settlement
from refunds.ledger import proposals, transitions, waits
from refunds.models import BatchLine, PayoutDetails, Refund
from refunds.orders import cancellations
from tenants.errors import Conflict
from tenants.models import WorkItem
from tests.helpers import open_cases
from tests.races import at_once
from tests.refunds.claims.support import TOTAL_PAISE, delivered, shipment
from tests.waits.support import ACCOUNT, UPI_ID, Finance, cash_refund, end_wait, give, receive, state


@pytest.fixture
def overtake(monkeypatch):
    """Runs `second` while `first` stands just before `module.name`, having checked and not yet written.

    Where a lock keeps the second out, the first gives up waiting and goes on alone, as it should.
    """

    def race(first, module, name, second):
        has_checked, has_overtaken, original = threading.Event(), threading.Event(), getattr(module, name)

        def pause(*args, **kwargs):
            if not has_checked.is_set():
                has_checked.set()
                has_overtaken.wait(0.7)
            return original(*args, **kwargs)

        def later():
            assert has_checked.wait(10)
            try:
                return second()
            finally:
                has_overtaken.set()

        monkeypatch.setattr(module, name, pause)
        return at_once(first, later)

    return race


def withdraw(refund):
    with suppress(Conflict):
        proposals.withdraw(refund["id"], actor="customer")


@pytest.fixture
def returning(desk):
    desk.order(delivered(2))
    return desk.refund("unwanted", kurta=1)


def test_a_dispatch_that_is_being_recorded_beats_staffs_word(desk, support, overtake):
    desk.order()
    refund = desk.refund("cancel")

    overtake(
        partial(desk.order, shipment("in_transit")), cancellations, "follow_up", partial(end_wait, support, "stopped")
    )

    assert (desk.paid, state(refund)) == ([], ("denied", ""))


def test_a_dispatch_that_comes_as_staff_say_it_is_stopped_is_never_missed(desk, support, overtake):
    desk.order()
    refund = desk.refund("cancel")

    overtake(partial(end_wait, support, "stopped"), waits, "end", partial(desk.order, shipment("in_transit")))

    has_a_case = bool(open_cases(WorkItem.Kind.ORDER_ATTENTION))
    assert (state(refund)[0], desk.paid, has_a_case) in [
        ("denied", [], False),
        ("denied", [], True),  # the last check before the send saw it
        ("queued", [], True),
        ("processed", [TOTAL_PAISE], True),
    ]


@pytest.mark.parametrize(("second", "status"), [({"kurta": 1}, 200), ({}, 409)])
def test_a_receipt_twice(desk, shop, returning, overtake, second, status):
    whole, again = partial(receive, shop, returning, kurta=1), partial(receive, shop, returning, **second)

    responses = overtake(whole, waits, "end", again)

    assert ([response.status_code for response in responses], desk.paid) == ([200, status], [1_249_00])
    assert len(shop.audit("L-1", "wait.ended")) == 1


def test_a_receipt_beats_a_withdrawal(desk, shop, returning, overtake):
    overtake(partial(receive, shop, returning, kurta=1), waits, "end", partial(withdraw, returning))

    assert (desk.paid, state(returning)) == ([1_249_00], ("processed", ""))


def test_a_withdrawal_beats_a_receipt(desk, shop, returning, overtake):
    _, receipt = overtake(
        partial(withdraw, returning), transitions, "close", partial(receive, shop, returning, kurta=1)
    )

    assert (receipt.status_code, desk.paid, state(returning)) == (409, [], ("withdrawn", ""))


def test_a_batch_beats_a_change_of_details(desk, shop, finance, overtake):
    refund = cash_refund(desk, chat := shop.chat())

    batch, change = overtake(
        partial(finance.make, finance.offered()), BatchLine, "save", partial(give, chat, refund, **ACCOUNT)
    )

    assert (change.status_code, finance.download(batch)[0]["UPI id"]) == (409, UPI_ID)


def test_a_change_of_details_beats_a_batch(desk, shop, finance, overtake):
    refund = cash_refund(desk, chat := shop.chat())

    change, batch = overtake(
        partial(give, chat, refund, **ACCOUNT), PayoutDetails, "save", partial(finance.make, finance.offered())
    )

    assert (change.status_code, batch) == (200, None)


def test_two_batches_at_once(desk, shop, lead, director, overtake):
    cash_refund(desk, shop.chat())
    first, second = Finance(lead, director), Finance(director, lead)
    shown = first.offered()

    overtake(partial(first.make, shown), BatchLine, "save", partial(second.make, shown))

    assert BatchLine.objects.get().batch.created_by == lead.email
    assert "Left out. Order L-1: This refund is in batch" in second.said


def test_two_approvals_of_a_batch_at_once(desk, shop, finance, overtake):
    refund = cash_refund(desk, shop.chat())
    finance.download(batch := finance.make())
    finance.record(batch)
    again = partial(finance.approve, batch, by=shop.staff("finance_oncall"))

    responses = overtake(partial(finance.approve, batch), manual_settlement, "pay_by_transfer", again)

    assert [response.status_code for response in responses] == [302, 409]
    assert Refund.objects.get(pk=refund["id"]).settlements.count() == 1
