"""A list shows its sum, and says what the sum covers."""

from approvals.models import ApprovalPacket
from tenants.rupees import display
from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS
from tests.helpers import leave_cash_to_finance
from tests.nimbus.console.pages import read
from tests.nimbus.console.test_query_counts import copy

EDITED_PAISE = 4_20_000_00


def test_the_refunds_sum_follows_the_filters_and_says_how_much_is_paid(shop, priya, karthik, lead):
    assert "Sum" not in read(lead, "console:refunds")
    priya.refund(PRIYA_ASKS)
    karthik.say(KARTHIK_ASKS)
    both = display(sum(refund["amount_paise"] for refund in shop.refunds()))

    assert f"Sum of all 2: {both}, of which ₹6,400 is paid" in read(lead, "console:refunds")
    assert "Sum: ₹6,400," in read(lead, "console:refunds", q="priya")


def test_a_long_list_sums_one_page_until_it_is_counted(waiting_suresh, lead, director):
    lead.edit(EDITED_PAISE)
    copy(ApprovalPacket.objects.get(), range(120))
    one_page = f"Sum of this page only: {display(50 * EDITED_PAISE)}"

    assert one_page in read(lead, "console:refunds", page=2)
    for query in ({"count": "all"}, {"page": 3}):
        assert f"Sum of all 121: {display(121 * EDITED_PAISE)}" in read(lead, "console:refunds", **query)
    assert f"Sum of all 61: {display(61 * EDITED_PAISE)}" in read(director, "approvals:queue")
    assert one_page in read(director, "approvals:queue", tab="decided")
    counted = read(director, "approvals:queue", tab="decided", count="all")
    assert f"Sum of all 60: {display(60 * EDITED_PAISE)}" in counted


def test_the_exceptions_sum_the_refunds_that_need_finance(shop, lead):
    for number, paise in [("7001", 900_00), ("7002", 350_50)]:
        shop.post_order(number, 0, payments=[{"id": f"cash_{number}", "amount_paise": paise, "method": "cod"}])
        shop.chat().refund(f"Order {number} was late, please refund it.")
    leave_cash_to_finance()

    assert "Sum of all 2: ₹1,250.50" in read(lead, "refunds:exceptions")
    assert "Sum" not in read(lead, "refunds:exceptions", show="email")
