"""Random orders and rules, and an order as the shop's server reports it."""

from datetime import timedelta

from tests.hostile.goods.oracle import NEED_DELIVERY, Line, Order, Parcel, Policy

CLAIMS = [*NEED_DELIVERY, "not_received", "cancel", "other"]
NEXT_STATUSES = {
    "in_transit": ["delivered", "delivered", "delivered", "lost", "returned"],
    "dispatched": ["delivered", "lost"],
    "lost": ["delivered"],
}


def policy(random):
    rules = {claim: _rule(random, claim) for claim in CLAIMS if random.random() < 0.95}
    return Policy(rules, random.choice([7, 14, 30]), random.choice([None, None, 4]))


def _rule(random, claim):
    pick = random.choice
    rule = {"pays": pick(["order", "order", "items", "items", "items_and_shipping", "shipping", "fixed"])}
    for key, chance, values in [
        ("route", 0.15, ["review", "person", "decline"]),
        ("window_days", 0.4, [2, 7, 10]),
        ("from", 0.4, ["delivery"]),
        ("needs", 0.3, [["photo"], ["return"], ["return"], ["photo", "return"]]),
        ("fee_inr", 0.2, [50, 100]),
        ("except_tags", 0.2, [["innerwear"]]),
        ("except_skus", 0.15, [["sale-"]]),
        ("trust_up_to_inr", 0.75, [300, 1000, "any"]),
        ("grace_days", 0.5 * (claim == "not_received"), [0, 5]),
        ("amount_inr", rule["pays"] == "fixed", [100, 250]),
    ]:
        if random.random() < chance:
            rule[key] = pick(values)
    return rule


def order(random, number, today):
    pick = random.choice
    placed_on = today - timedelta(days=pick([0, 2, 5, 6, 9, 13]))
    tags = pick([[[], [], ["Innerwear"]]] * 4 + [[None]])
    prices, skus = [299_00, 599_00, 1_299_01], ["KU-M", "KU-L", "SALE-1"]
    lines = [Line(f"i{n}", pick([1, 1, 2, 3]), pick(prices), pick(skus), pick(tags)) for n in range(pick([1, 2, 2, 3]))]
    drawn = Order(number, placed_on, lines, pick([0, 79_00, 79_00, 149_00]), is_shipping_known=random.random() < 0.9)
    drawn.offer_paise = pick([0, 0, 0, 0, 100_00])
    drawn.is_cash = random.random() < 0.2
    drawn.promised_by = pick([None, *(placed_on + timedelta(days=days) for days in (1, 2, 4))])
    drawn.parcels = None if random.random() < 0.1 else []
    day = placed_on
    for _ in range(pick([0, 1, 2, 3, 4, 4]) if drawn.parcels is not None else 0):
        day = min(day + timedelta(days=pick([0, 1, 3])), today)
        move_a_parcel(random, drawn, day)
    return drawn


def move_a_parcel(random, order, today):
    """Dispatches some items, moves a parcel on, or sends a lost one again."""
    order.parcels = order.parcels or []
    current = [parcel for parcel in order.parcels if any(order.parcel_of(line) is parcel for line in order.lines)]
    waiting = [line.id for line in order.lines if order.parcel_of(line).status == "undispatched"]
    moving = [parcel for parcel in current if parcel.status in NEXT_STATUSES]
    if waiting and (not moving or random.random() < 0.5):
        item_ids = random.choice([waiting, waiting, waiting[:1]])
        order.parcels.append(Parcel(item_ids, random.choice(["in_transit"] * 4 + ["dispatched"]), today))
    elif moving and (parcel := random.choice(moving)).status == "lost" and random.random() < 0.5:
        order.parcels.append(Parcel(parcel.item_ids, "in_transit", today))
    elif moving:
        parcel.status = random.choice(NEXT_STATUSES[parcel.status])
        parcel.delivered_on = today if parcel.status == "delivered" and random.random() < 0.9 else None


def report(order):
    def moment(day, minute=0):
        """So early that in UTC it is still the day before."""
        return day and f"{day}T00:{minute:02}:00+05:30"

    shipments = order.parcels and [
        _known(
            id=f"s{n}",
            status=parcel.status,
            item_ids=parcel.item_ids,
            shipped_at=moment(parcel.shipped_on, n),
            delivered_at=moment(parcel.delivered_on, 59),
        )
        for n, parcel in enumerate(order.parcels)
    ]
    payment = {"amount_paise": order.captured_paise, "refunded_paise": order.captured_paise - order.balance_paise}
    return _known(
        order_id=order.number,
        placed_at=moment(order.placed_on),
        status="cancelled" if order.is_cancelled else "paid",
        customer={"email": email(order)},
        total_paise=order.listed_paise,
        payments=[{"id": f"pay_{order.number}", **payment, **({"method": "cod"} if order.is_cash else {})}],
        items=[_known(name=f"Item {line.id}", **vars(line)) for line in order.lines],
        shipping_paise=order.shipping_paise if order.is_shipping_known else None,
        promised_by=order.promised_by and str(order.promised_by),
        shipments=shipments,
    )


def email(order):
    return f"buyer{order.number}@example.com"


def _known(**facts):
    return {key: value for key, value in facts.items() if value is not None}
