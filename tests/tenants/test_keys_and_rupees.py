import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tenants import rupees
from tenants.errors import Refused
from tenants.jobs import idempotency

order_ids = st.text(min_size=1, max_size=100) | st.text("aA1_-#", min_size=1, max_size=4)


@given(order_ids, order_ids)
@example("A-1", "a_1")
@example("448100_delay", "448100")
def test_two_order_ids_never_share_a_key(one, another):
    keys = [{idempotency.key("refund", id, "delay", ordinal=n) for n in (1, 2)} for id in (one, another)]

    assert all(re.fullmatch(r"[a-z0-9_]{10,100}", key) for key in keys[0])
    assert keys[0].isdisjoint(keys[1]) or one == another


@pytest.mark.parametrize(
    ("paise", "shown"),
    [(0, "₹0"), (6_400_00, "₹6,400"), (4_27_000_50, "₹4,27,000.50"), (2_00_00_000_00, "₹2,00,00,000")],
)
def test_rupees_are_shown_with_indian_grouping(paise, shown):
    assert rupees.display(paise) == shown


@pytest.mark.parametrize("typed", ["4,20,000", "420,000", "₹420000.00", "4.2 lakh", "Rs. 4,20,000/-", " 420K "])
def test_rupees_are_read_as_people_type_them(typed):
    assert rupees.parse(typed) == 4_20_000_00


@pytest.mark.parametrize("typed", ["", "-5", "4,2000", "42,00", "1.234", "1e5", "$50", "4 20"])
def test_a_doubtful_amount_is_refused(typed):
    with pytest.raises(Refused):
        rupees.parse(typed)


@given(st.integers(0, 10**13))
def test_what_is_shown_reads_back_the_same(paise):
    assert rupees.parse(rupees.display(paise)) == paise
