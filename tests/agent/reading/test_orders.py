import pytest

from agent.reading import read

ORDERS = ["700123", "#1001", "A-17", "17", "ORD/2026/88", "pay_Jo5Hy", "2"]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("refund 700123.", ["700123"]),
        ("order#700123", ["700123"]),
        ("order700123", ["700123"]),
        ("refund 1001", ["#1001"]),
        ("refund a17", ["A-17"]),
        ("refund A 17", ["A-17"]),
        ("refund order 17", ["17"]),
        ("it's ord/2026/88", ["ORD/2026/88"]),
        ("(PAY_JO5HY)", ["pay_Jo5Hy"]),
        ("A-17 and 700123, mostly A-17", ["A-17", "700123"]),
        ("700123,1001", ["700123", "#1001"]),
        ("ऑर्डर ७००१२३ का", ["700123"]),
        ("௭௦௦௧௨௩-க்கு", ["700123"]),
        ("700123 ka refund", ["700123"]),
        ("it was 17 days late and I was charged 2 times", []),
        ("there was a 17 day delay", []),
        ("my order 2 days ago", []),
        ("refund ₹1001", []),
        ("refund 1001.50", []),
        ("refund 2,500", []),
    ],
)
def test_the_customers_orders(text, named):
    reading = read(text, order_ids=ORDERS)

    assert (list(reading.order_ids), reading.unknown_order_id) == (named, None)


@pytest.mark.parametrize(
    ("text", "named"), [("A-1", ("A-1",)), ("a_1", ("a_1",)), ("a-1", ("A-1",)), ("a1", ("A-1", "a_1"))]
)
def test_ids_that_differ_only_in_spelling(text, named):
    assert read(text, order_ids=["A-1", "a_1"]).order_ids == named


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("refund order 999", "999"),
        ("my order number is 55501", "55501"),
        ("refund 7001234", "7001234"),
        ("refund 1002", "1002"),
        ("refund #88", "88"),
        ("refund A-170", "A-170"),
        ("refund ORD/2026/89", "ORD/2026/89"),
        ("refund pay_Zz9Qx", "pay_Zz9Qx"),
        ("order 9876543210", "9876543210"),
        ("ऑर्डर नंबर 4455", "4455"),
        ("ஆர்டர் எண் 4455", "4455"),
        ("I placed the order 12 days ago", None),
        ("I want to order 3 shirts", None),
        ("refund my order, 2000 please", None),
        ("refund my PS5", None),
    ],
)
def test_an_id_that_is_not_theirs(text, unknown):
    reading = read(text, order_ids=ORDERS)

    assert (reading.order_ids, reading.unknown_order_id) == ((), unknown)


@pytest.mark.parametrize(
    ("text", "latest"),
    [
        ("refund my last order", True),
        ("the most recent one", True),
        ("mera pichla order", True),
        ("मेरे आख़िरी ऑर्डर का रिफंड", True),
        ("கடைசி ஆர்டருக்கு", True),
        ("the order from last week", False),
        ("not my last order", False),
        ("my second last order", False),
    ],
)
def test_the_latest_order(text, latest):
    assert read(text).wants_latest_order is latest


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("the second one", 2),
        ("2nd", 2),
        ("2", 2),
        ("option 3", 3),
        ("the last one", -1),
        ("first, it came late", 1),
        ("not the first one, the third one", 3),
        ("doosra wala", 2),
        ("पहला", 1),
        ("இரண்டாவது", 2),
        ("the first one or the second one", None),
        ("this is the second time I'm asking", None),
        ("wait a second", None),
        ("the one from last week", None),
        ("the one from 2nd April", None),
    ],
)
def test_a_place_in_the_list(text, position):
    assert read(text, order_ids=["700123", "A-17"], expecting="order").list_position == position


def test_an_orders_own_id_wins_over_a_place_in_the_list():
    reading = read("2", order_ids=ORDERS, expecting="order")

    assert (reading.order_ids, reading.list_position) == (("2",), None)
