import pytest

from agent.reading import read, read_each

ORDERS = ["700123", "#1001", "A-17"]


def amount_of(text, expecting=None):
    reading = read(text, order_ids=ORDERS, expecting=expecting)
    return reading.amount_paise, reading.amount_is_unclear


@pytest.mark.parametrize(
    ("text", "paise"),
    [
        ("refund 6.4k", 6_400_00),
        ("I need 4.27 lakh back", 4_27_000_00),
        ("Rs 6,400/-", 6_400_00),
        ("refund Rs.6400.", 6_400_00),
        ("refund rs500", 500_00),
        ("refund 500rs", 500_00),
        ("refund INR 427,000", 4_27_000_00),
        ("refund INR 1,234,567.80", 12_34_567_80),
        ("₹4,27,000", 4_27_000_00),
        ("refund 427000", 4_27_000_00),
        ("refund 49999 on 700123", 49_999_00),
        ("refund ₹19.99", 19_99),
        ("refund ₹0.50", 50),
        ("refund 50", 50_00),
        ("refund 10 rupees and 50 paise", 10_50),
        ("five hundred rupees", 500_00),
        ("refund two thousand three hundred and twenty-five", 2_325_00),
        ("give me a thousand back", 1_000_00),
        ("refund 4 lakh 27 thousand", 4_27_000_00),
        ("refund 1.5 cr", 1_50_00_000_00),
        ("order 700123, 2000", 2_000_00),
        ("refund 2000 order 700123", 2_000_00),
        ("refund 500 of my ₹6,400 order", 500_00),
        ("refund order 700123 - 2000 please", 2_000_00),
        ("order 700123 2000 refund", 2_000_00),
        ("refund ₹1001 on order 700123", 1_001_00),
        ("it was 5 days late on 12 April, refund 300 for the 2 shirts", 300_00),
        ("I paid 6400 but only want 2000 back", 2_000_00),
        ("refund 2000 out of 6400", 2_000_00),
        ("refund ₹500, not ₹600", 500_00),
        ("make it 500 instead of 600", 500_00),
        ("I was charged ₹2,400 twice", 2_400_00),
        ("yes but only 500", 500_00),
        ("refund 500 as it was late", 500_00),
        ("refund 500 becuase it broke", 500_00),
        ("2 hazaar wapas karo", 2_000_00),
        ("do hazaar paanch sau chahiye", 2_500_00),
        ("wapas kar do 500", 500_00),
        ("dedh lakh ka refund", 1_50_000_00),
        ("sadhe teen hazar rupaye", 3_500_00),
        ("600 nahi, 500 wapas do", 500_00),
        ("₹६,४०० वापस करें", 6_400_00),
        ("ढाई हज़ार रुपये लौटा दो", 2_500_00),
        ("௫௦௦ ரூபாய் திருப்பித் தரவும்", 500_00),
        ("ரூ.2000 வேண்டும்", 2_000_00),
        ("இரண்டாயிரத்து ஐநூறு ரூபாய்", 2_500_00),
    ],
)
def test_an_amount(text, paise):
    assert amount_of(text) == (paise, False)


@pytest.mark.parametrize(
    "text",
    [
        "refund 700123",
        "refund 1001",
        "refund order 5555",
        "refund 654321",
        "refund A-17",
        "refund it, it was 14 days late",
        "I waited for 10-15 days",
        "refund the order of 12/04/2026",
        "I ordered it on 12 April 2026 at 10:30",
        "refund my order from 2025",
        "refund me, my number is 9876543210",
        "refund and call me on +91 98765 43210",
        "refund to my card ending 4242",
        "I was charged twice for my ₹6,400 order",
        "refund 2 shirts",
        "refund 200 pens",
        "I want a refund for 3 of them",
        "refund my Nokia 3310",
        "refund one of the two charges",
        "I was charged 2 times",
        "thanks a million",
        "half of the box was crushed",
        "refund it, I bought it at 50% off",
        "refund kar do",
        "do baar paisa kata",
        "ek order 20 din late aaya",
        "१५ दिन देर से आया",
        "10 நாட்கள் தாமதம்",
        "ஒரு ரீஃபண்ட் வேண்டும்",
    ],
)
def test_a_figure_that_is_not_money(text):
    assert amount_of(text) == (None, False)


@pytest.mark.parametrize(
    "text",
    [
        "refund 500 or 600",
        "refund ₹500-600",
        "refund ₹500 and ₹700",
        "I was charged 5000 instead of 2500",
        "refund -500",
        "refund ₹-500",
        "refund -₹500",
        "refund 0",
        "refund ₹0.00",
        "refund $50",
        "refund 50 euros",
        "refund half",
        "I paid ₹6,400 and want half back",
        "refund half of 6400",
        "refund half a lakh",
        "refund 30%",
        "refund ½",
        "refund ₹64,00",
        "refund ₹6.400",
        "refund ₹10.005",
        "refund ₹1e5",
        "refund ₹5oo",
        "refund ₹6 400",
        "refund ₹" + "9" * 40,
        "refund a few hundred rupees",
        "refund five six hundred rupees",
        "aadha paisa wapas karo",
        "आधे पैसे लौटा दो",
        "பாதி பணம் வேண்டும்",
    ],
)
def test_an_unclear_amount(text):
    assert amount_of(text) == (None, True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2000", (2_000_00, False)),
        ("5", (5_00, False)),
        ("654321", (6_54_321_00, False)),
        ("make it 750 then", (750_00, False)),
        ("२०००", (2_000_00, False)),
        ("700123", (None, False)),
        ("it was 3 days late", (None, False)),
    ],
)
def test_an_answer_to_how_much(text, expected):
    assert amount_of(text, "amount") == expected


@pytest.mark.parametrize("text", ["2", "2000"])
def test_an_answer_to_which_order_is_no_amount(text):
    assert amount_of(text, "order") == (None, False)


@pytest.mark.parametrize(
    ("text", "expecting", "everything"),
    [
        ("all of it", None, True),
        ("I want a full refund", None, True),
        ("poora paisa", None, True),
        ("पूरे पैसे वापस करो", None, True),
        ("முழு பணமும் வேண்டும்", None, True),
        ("everything", "amount", True),
        ("not all of it", "amount", False),
        ("I don't need a full refund", None, False),
        ("poora paisa nahi chahiye", None, False),
        ("the whole thing was soaked", None, False),
        ("refund please", None, False),
    ],
)
def test_wanting_everything(text, expecting, everything):
    assert read(text, expecting=expecting).wants_everything is everything


def test_each_order_has_its_own_amount():
    readings = read_each("refund 500 on 700123 and 300 on A-17", order_ids=ORDERS)

    assert {number: each.amount_paise for number, each in readings.items()} == {"700123": 500_00, "A-17": 300_00}
