"""The counts behind docs/performance.md. Times belong in the benchmarks."""

import json

import pytest
from django.db import connection
from django.db.backends.utils import CursorWrapper

from agent.models import Message, Session, Turn
from tenants import rupees, tasks
from tenants.models import TrafficClass
from tests.conftest import PRIYA_ASKS, SURESH_ASKS
from tests.fakes import stand_in
from tests.helpers import steps_by
from tests.refunds.claims.support import delivered

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def statements(monkeypatch, claude):
    """Of every thread, the tools' included."""
    claude.respond_with(stand_in.reply)
    ran, execute = [], CursorWrapper.execute
    monkeypatch.setattr(
        CursorWrapper, "execute", lambda self, sql, *more: (ran.append(sql), execute(self, sql, *more))[1]
    )
    return ran


def bytes_sent(claude):
    return sum(len(json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()) for body in claude.requests)


def bytes_stored():
    """The values alone, as text: no index, and no row that an update leaves behind."""
    with connection.cursor() as cursor:
        tables = [cursor.execute(f"SELECT * FROM {name}").fetchall() for name in connection.introspection.table_names()]
    return sum(len(str(value).encode()) for rows in tables for row in rows for value in row if value is not None)


def test_a_plain_refund(shop, priya, claude, statements):
    before = bytes_stored()
    statements.clear()
    priya.refund(PRIYA_ASKS)

    assert len(statements) <= 165  # with the widget's own requests, and a few more if this test runs first
    assert (len(claude.requests), shop.paid()) == (1, [6_400_00])
    assert bytes_sent(claude) < 12_000
    assert 0 < bytes_stored() - before < 12_500


def test_a_reviewed_refund(shop, suresh, lead, claude, statements):
    statements.clear()
    suresh.refund(SURESH_ASKS)
    lead.approve()

    assert len(statements) <= 222
    assert (len(claude.requests), shop.paid()) == (1, [4_27_000_00])


def test_a_status_question_takes_one_call_to_the_small_model(priya, claude, statements):
    priya.refund(PRIYA_ASKS)
    claude.requests.clear()

    assert "We have refunded ₹6,400" in priya.say("Where is my refund for order 448100?")
    assert [request["model"] for request in claude.requests] == ["claude-haiku-5-5"]


def test_a_long_chat_costs_no_more_than_a_short_one(priya, claude, statements):
    costs = []
    for question in ["What is the refund window?", "Do you allow partial refunds?"] * 10:  # a repeat would be a miss
        statements.clear()
        claude.requests.clear()
        priya.send(question)
        costs.append((len(statements), bytes_sent(claude)))

    assert costs[-1] == costs[7]
    assert all(costs[-1])


ASKED_BY_CLASS = {
    "faq": ("priya@example.com", "What is the refund window?"),
    "standard": ("priya@example.com", PRIYA_ASKS),
    "multi_step": ("suresh@example.com", SURESH_ASKS),
}


def paise_for_a_turn(shop, traffic_class):
    email, text = ASKED_BY_CLASS[traffic_class.name]
    chat = shop.chat(email)
    chat.say(text)
    turn = Turn.objects.last()
    assert (turn.traffic_class, turn.planner, turn.model_calls) == (traffic_class.name, "claude", 1)
    if turn.outcome == Turn.Outcome.REFUND:
        chat.tap(accept=False)
    return turn.cost_micros / rupees.MICROS_PER_PAISA


@pytest.mark.parametrize("cache", ["cold", "warm"])
def test_a_turn_costs_under_twelve_paise_on_the_expected_mix(shop, claude, cache):
    """At listed prices, by the fake API's estimate of four bytes a token."""
    classes, mean_paise = TrafficClass.objects.order_by("-share_percent"), 0
    for traffic_class in classes:
        claude.reset()  # which empties its cache
        claude.respond_with(stand_in.reply)
        if cache == "warm":
            paise_for_a_turn(shop, traffic_class)
        mean_paise += paise_for_a_turn(shop, traffic_class) * traffic_class.share_percent / 100

    assert [traffic_class.share_percent for traffic_class in classes] == [60, 30, 10]
    assert mean_paise < 12


IN_TAMIL = "நான் வாங்கிய பொருட்களைப் பற்றி உங்களிடம் கொஞ்சம் விரிவாகப் பேச வேண்டும். "


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("faq", "ரீஃபண்ட் கேட்க எத்தனை நாட்கள் அவகாசம் உள்ளது?"),
        ("standard", "ஆர்டர் 900003 தாமதமாக வந்தது, late. ரீஃபண்ட் வேண்டும்"),
        ("multi_step", "ஆர்டர் 900003 க்கு இரண்டு முறை பணம் எடுக்கப்பட்டது, charged twice. ரீஃபண்ட் வேண்டும்"),
    ],
    ids=list(ASKED_BY_CLASS),
)
def test_each_class_keeps_to_its_caps_with_many_orders_and_a_long_tamil_chat(shop, claude, name, text):
    claude.respond_with(stand_in.reply)
    items = [
        {"id": f"4471100{n}", "name": f"கைத்தறி பருத்தி சேலை {n}", "variant": "நீலம்", "quantity": 1, "paid_paise": 500_00}
        for n in range(5)
    ]
    for n in range(20):
        shop.post_order(f"9000{n:02}", 2_500_00, items=items, shipments=[delivered(1)])
    meera = shop.chat()
    for role in ["customer", "agent"] * 15:
        Message.objects.create(session_id=meera.id, role=role, text=IN_TAMIL * 20)

    meera.say(text)

    turn, caps, [step] = Turn.objects.get(), TrafficClass.objects.get(name=name), steps_by("claude", meera)
    assert (turn.traffic_class, turn.planner, turn.outcome != Turn.Outcome.STOPPED) == (name, "claude", True)
    assert step["input_tokens"] <= caps.max_input_tokens
    assert step["output_tokens"] <= caps.max_output_tokens
    assert turn.cost_micros <= caps.max_cost_paise * rupees.MICROS_PER_PAISA


def test_reading_a_chat_costs_the_same_however_much_others_have_written(priya, karthik):
    def steps_of_sqlite():
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 100)
        priya.read()
        connection.connection.set_progress_handler(None, 0)
        return len(steps)

    priya.refund(PRIYA_ASKS)
    before = steps_of_sqlite()
    customer = Session.objects.get(pk=karthik.id).customer
    chats = Session.objects.bulk_create(Session(customer=customer) for _ in range(200))
    Message.objects.bulk_create(Message(session=chat, role="customer", text="hello") for chat in chats * 5)
    tasks.tidy()

    assert 0 < steps_of_sqlite() <= before + 5
