"""Orders that are named by something other than their number: a price, a date, or a place in the list."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from django.utils import timezone

from agent.dialogue.answers import tracking
from agent.dialogue.conversation import Conversation
from agent.dialogue.quick_replies import ORDERS_LISTED
from agent.reading import Cue, Reading
from agent.reading.text import any_of
from refunds.claims import goods
from refunds.claims.goods import Progress
from refunds.models import Order
from tenants.scope import current_tenant

_FIGURE = re.compile(r"(?<![\d.,])\d[\d,]+(?:\.\d\d)?(?!\d)")
_THE_ONE = re.compile(
    r"\W{0,3}(?:(?:rs|rupees?|rupaye|रुपये|रुपए|ரூபாய்|ரூபா|ka|का) )?"
    + any_of("one, order, wala, wale, wali, vala, वाला, वाले, वाली, ऑर्डर, ஆர்டர், dhu")
)
_ORDERED = re.compile(any_of("ordered, bought, placed, order, mangaya, kharida, ऑर्डर, मंगाया, ஆர்டர்") + "|வாங்க")
_DAYS_AGO = re.compile(
    r"(\d{1,2}) ?" + any_of("days ago, days back, din pehle, din pahle, दिन पहले") + r"|(\d{1,2}) (?:naal|நாள்)"
)
_SPANS = {
    (0, 0): "today, todays, just now, this morning, aaj, आज, innaiku, innaikku, இன்று, இன்னைக்கு",
    (1, 1): "yesterday, yesterdays, last night, kal, कल, nethu, nethaiku, நேற்று, நேத்து",
    (2, 2): "day before yesterday, parso, parson, परसों",
    (4, 13): "last week, a week ago, pichle hafte, pichhle hafte, पिछले हफ़्ते, pona vaaram, போன வாரம், கடந்த வாரம்",
    (18, 62): "last month, a month ago, pichle mahine, पिछले महीने, pona maasam, போன மாதம், போன மாசம்",
}
_SPAN_PATTERNS = {span: re.compile(any_of(entries)) for span, entries in _SPANS.items()}
_OLDEST = re.compile(any_of("old, older, oldest, earlier, purana, purane, पुराना, पुराने, pazhaya, palaya, பழைய"))
_NEWEST = re.compile(any_of("new, newer, naya, naye, नया, नए, pudhu, puthu, புது, புதிய, latest, recent"))
_DEAREST = re.compile(any_of("big, bigger, biggest, costly, costlier, expensive, bada, mehenga, बड़ा, महंगा, பெரிய"))
_CHEAPEST = re.compile(any_of("small, smaller, cheap, cheaper, cheapest, chhota, chota, sasta, छोटा, सस्ता, சின்ன"))


def pointed_at(said: Reading, conversation: Conversation) -> tuple[str, ...]:
    """By "the second one", "both", "the other one" or "my last order"."""
    state, newest_first = conversation.state, list(conversation.orders)
    if state.expecting == "items":
        return ()
    listed, position = state.listed_order_ids or newest_first[:ORDERS_LISTED], said.list_position
    is_of_an_item = conversation.card and conversation.card.order.items and "order" not in said.concepts
    if position and not is_of_an_item and abs(position) <= len(listed):
        return (listed[position - 1 if position > 0 else position],)
    is_of_items = conversation.order and conversation.order.items and "order" not in said.concepts
    if Cue.ALL_ORDERS in said.cues and not is_of_items:
        return tuple(listed)
    this = state.order_id or (conversation.last_refund and conversation.last_refund.order.number)
    if Cue.ANOTHER in said.cues and not is_of_items and len(others := set(newest_first) - {this}) == 1:
        return tuple(others)
    return tuple(newest_first[:1]) if said.wants_latest_order else ()


def described(text: str, said: Reading, orders: Sequence[Order], *, was_asked: bool) -> list[Order]:
    """Those that the folded text fits, by the first kind of description that fits any."""
    return next(filter(None, _fitting(text, said, orders, was_asked=was_asked)), [])


def prices_in(text: str, *, marked_only: bool) -> set[int]:
    """In paise. A marked one is "the 900 one" or "3500 wala", which can be no amount that is asked for."""
    found = (match for match in _FIGURE.finditer(text) if not marked_only or _THE_ONE.match(text, match.end()))
    return {round(Decimal(match[0].replace(",", "")) * 100) for match in found}


def _fitting(text: str, said: Reading, orders: Sequence[Order], *, was_asked: bool) -> Iterator[list[Order]]:
    prices = prices_in(text, marked_only=False)
    yield [order for order in orders if order.total_paise in prices]
    yield [order for order in orders if any(item.paid_paise in prices for item in goods.items_of(order))]
    if was_asked or _ORDERED.search(text):
        yield [order for order in orders if _is_dated(text, order)]
    if was_asked and orders:
        by_price = sorted(orders, key=lambda order: order.total_paise)
        ends = {_OLDEST: orders[-1], _NEWEST: orders[0], _DEAREST: by_price[-1], _CHEAPEST: by_price[0]}
        yield [order for pattern, order in ends.items() if pattern.search(text)]
        if said.concepts & {"not received", "not delivery", "absent", "waiting"}:
            yield [order for order in orders if tracking.progress_of(order) - {Progress.DELIVERED}]
        elif said.concepts & {"received", "delivery"}:
            yield [order for order in orders if tracking.progress_of(order) == {Progress.DELIVERED}]


def _is_dated(text: str, order: Order) -> bool:
    tenant = current_tenant()
    placed = tenant.local_date(order.placed_at)
    age = (tenant.local_date(timezone.now()) - placed).days
    day, month = rf"\b0?{placed.day}(?:st|nd|rd|th)?", rf"{placed:%b}[a-z]*".lower()
    if re.search(
        rf"{day} ?(?:of )?{month}|\b{month} {day}\b|{day}[/-]0?{placed.month}\b|{day} (?:tarikh|तारीख|தேதி)", text
    ):
        return True
    if counted := _DAYS_AGO.search(text):
        return abs(int(counted[1] or counted[2]) - age) <= 1
    return any(first <= age <= last and pattern.search(text) for (first, last), pattern in _SPAN_PATTERNS.items())
