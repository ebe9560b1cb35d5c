import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agent.chat import limits
from agent.dialogue import masking
from agent.dialogue.masking import mask
from agent.models import Message, Step
from tenants.access.rate_limits import Rate
from tests.agent.chat.support import payouts
from tests.agent.chat.test_identity import guest
from tests.agent.planners.support import reading


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("my card is 4111111111111111.", "my card is ••••."),
        ("4111 1111 1111 1111 or 5555-5555-5555-4444", "•••• or ••••"),
        ("amex 3782 822463 10005", "amex ••••"),
        ("rupay 6521 1111 1111 1110 or 8172900000000006", "rupay •••• or ••••"),
        ("diners 3056 930902 5904, 2223003122003222", "diners ••••, ••••"),
        ("mistyped 4111 1111 1111 1112", "mistyped ••••"),
        ("कार्ड ४१११११११११११११११ सीवीवी १२३", "कार्ड •••• सीवीवी ••••"),
        ("order 448100 4111111111111111 refund 500", "order 448100 •••• refund 500"),
        ("4111111111111111 12/27 123", "•••• 12/27 ••••"),
        ("4111111111111111 123", "•••• ••••"),
        ("4111111111111111, exp 12/2027, CVV: 1234", "••••, exp 12/2027, CVV: ••••"),
        ("security code is 123", "security code is ••••"),
        ("123 is my cvv", "•••• is my cvv"),
    ],
)
def test_card_details_are_masked(typed, kept):
    assert mask(typed) == kept


@pytest.mark.parametrize(
    "text",
    [
        "refund ₹4,27,000 on 882741",
        "orders 448100 339182 882741",
        "call +91 98765 43210 about 448100",
        "order 402-1234567-1234567",
        "the cvv failed, refund 500",
        "tracking 1234 5678 9012 3456",
        "tracking 1234567890123452",  # passes the checksum, but no card starts so
        "tracking 51234567890126",  # passes too, but a Mastercard is longer
        "0 " * 2000,
        "1 " * 2000,
    ],
    ids=lambda text: text[:20],
)
def test_other_numbers_are_left_alone(text):
    assert mask(text) == text


def test_neither_storage_nor_the_model_sees_a_card(priya, claude):
    claude.script(reading("refund"))

    priya.say("Refund me to 4111 1111 1111 1111, cvv 737")

    seen = json.dumps([claude.requests, [step.data for step in Step.objects.all()]])
    assert "4111 1111" not in seen
    assert "cvv 737" not in seen
    assert Message.objects.first().text == "Refund me to ••••, cvv ••••"


def test_an_order_id_that_passes_a_cards_checksum_can_be_refunded(shop, meera):
    shop.post_order("4222222222222", 700_00)

    meera.refund("order 4222222222222 came late, please refund it")

    assert payouts(shop) == [("4222222222222", 700_00)]


@pytest.mark.parametrize(
    "text", ["0 " * 2000, "4 2 " * 1000, " ".join(map(str, range(4000, 4800)))], ids=lambda text: text[:9]
)
def test_a_message_full_of_numbers_loads_no_orders_and_asks_about_few(priya, broker, text):
    broker.deliveries = 0

    with CaptureQueriesContext(connection) as captured:
        assert priya.send(text).status_code == 202

    about_orders = [query["sql"] for query in captured if 'FROM "refunds_order"' in query["sql"]]
    assert len(about_orders) <= 10
    assert all(sql.endswith("LIMIT 1") for sql in about_orders)


def test_a_guest_over_the_limit_is_refused_before_the_text_is_read(db, monkeypatch):
    read = []
    monkeypatch.setattr(limits, "VISITOR_QUESTIONS", Rate("questions", limit=0))
    monkeypatch.setattr(masking, "mask", lambda text, **_: read.append(text))

    assert (guest("questions", text="0 " * 2000).status_code, read) == (429, [])
