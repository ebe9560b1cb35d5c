from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from agent.reading import Act, read

FRAGMENTS = "refund|order|#|₹|rs.|$|-|/|,|.| |0|7|500|1,000|k|lakh|sadhe|and|paise|half|not|yes|last|हज़ार|௫|İ|½"
TEXTS = st.text(st.characters(), max_size=4000) | st.lists(st.sampled_from(FRAGMENTS.split("|"))).map(" ".join)
GLUED = st.lists(st.sampled_from(FRAGMENTS.split("|")), max_size=30).map("".join)


@seed(1)
@settings(max_examples=400, deadline=None, database=None)
@given(
    text=TEXTS | GLUED,
    order_ids=st.lists(st.text(max_size=8) | GLUED, max_size=4),
    expecting=st.sampled_from([None, "order", "amount", "reason"]),
)
def test_any_text_gives_a_consistent_reading(text, order_ids, expecting):
    reading = read(text, order_ids=order_ids, expecting=expecting)

    assert set(reading.order_ids) <= set(order_ids)
    if reading.amount_paise is not None:
        assert type(reading.amount_paise) is int
        assert reading.amount_paise > 0
        assert not reading.amount_is_unclear
        assert reading.act is not Act.YES


@pytest.mark.parametrize("piece", ["9", "1,", "1-", "a", "₹", "crore ", "order ", "#", "ि", "\ud800", "\0", "ﷺ"])
def test_the_longest_message_of_one_repeated_piece_asks_for_nothing(piece):
    reading = read((piece * 4000)[:4000], order_ids=["700123"])

    assert (reading.amount_paise, reading.order_ids) == (None, ())


def test_threads_read_alike():
    texts = ["refund ₹500, it was late", "mera refund kahan hai", "get me a person"] * 8

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, texts)) == [read(text) for text in texts]
