"""What holds under any order, any rules and any sequence of claims."""

import itertools
from collections import Counter
from datetime import date

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from refunds.claims.amounts import spread
from refunds.claims.kinds import CLAIMS, Claim
from refunds.eligibility import Facts, decide
from refunds.ledger import parts
from refunds.models import HOLDING_MONEY, Order, Policy
from tests.helpers import change_policy
from tests.people import expect
from tests.refunds.claims.support import shipment

NO_LIMITS = {"review_above_paise": None, "courtesy_cap_paise": None, "daily_automatic_cap_paise": None}
PROMISED_DAYS_AGO = 4
IDS = ["a", "b", "c"]
_numbers = itertools.count()

rules = st.fixed_dictionaries(
    {"trust_up_to_inr": st.sampled_from(["any", "any", 500])},
    optional={
        "fee_inr": st.just(7.5),
        "except_tags": st.just(["sale"]),
        "window_days": st.just(5),
        "from": st.just("delivery"),
    },
).flatmap(
    lambda rule: st.sampled_from(
        [rule | {"pays": pays} for pays in ("items", "items", "items_and_shipping", "shipping", "order")]
        + [rule | {"pays": "fixed", "amount_inr": 40}]
    )
)
policies = st.fixed_dictionaries({claim: rules for claim, kind in CLAIMS.items() if kind.has_rule})
# A line's quantity, price and tags, and its parcel: a status, or how many days ago it was delivered.
lines = st.tuples(
    st.integers(1, 3),
    st.integers(30_00, 900_00),
    st.sampled_from([[], [], ["sale"]]),
    st.sampled_from([2, 2, 6, "lost", "dispatched", "in_transit", None]),
)
claims = st.tuples(
    st.sampled_from(sorted(CLAIMS)),
    st.dictionaries(st.sampled_from(IDS), st.integers(1, 3), max_size=2),
    st.sampled_from([None, None, None, 5_00]),  # less than is due
    st.sampled_from(["approve", "approve", "reject"]),
)


@given(st.integers(0, 10**12), st.lists(st.integers(0, 10**10), min_size=1).filter(sum))
def test_shares_add_up_and_none_is_a_paisa_from_fair(total_paise, weights):
    shares = spread(total_paise, weights)

    assert sum(shares) == total_paise
    assert all(abs(s * sum(weights) - total_paise * w) < sum(weights) for s, w in zip(shares, weights, strict=True))


@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(20_00, 10**7)), min_size=1, max_size=4),
    st.integers(0, 200_00),
    st.integers(50, 100),
    st.randoms(),
)
def test_the_units_of_a_line_add_up_to_it_however_refunds_come_and_go(bought, shipping_paise, percent, random):
    items = [{"id": str(n), "name": "x", "quantity": q, "paid_paise": paise} for n, (q, paise) in enumerate(bought)]
    listed_paise = sum(paise for _, paise in bought) + shipping_paise
    paid_paise = listed_paise * percent // 100
    order = Order(items=items, shipping_paise=shipping_paise, total_paise=listed_paise)
    policy, today, held = Policy(window_days=1, rules={"damaged": {}}), date(2026, 1, 1), []

    def facts_for(units):
        known = parts.facts_of(order, Claim("damaged", units), paid_paise=paid_paise, refunded=held)
        known["balance_paise"] = paid_paise - sum(line.amount_paise for line in held)
        return Facts(
            reason="courtesy", claim="damaged", amount_paise=None, placed_on=today, requested_on=today, **known
        )

    whole, closings = facts_for({}), 3
    while left := [item for item in facts_for({}).items if item.units_left]:
        item = random.choice(left)
        verdict = decide(policy, facts_for({item.id: random.randint(1, item.units_left)}))
        [line] = verdict.lines
        assert line.amount_paise == verdict.offer_paise
        held.append(line)
        if closings and random.random() < 0.3:  # one is closed unpaid
            closings -= 1
            held.pop(random.randrange(len(held)))

    for item, (_, price) in zip(whole.items, bought, strict=True):
        paise = sum(line.amount_paise for line in held if line.id == item.id)
        assert abs(paise * listed_paise - price * paid_paise) < listed_paise  # to the paisa, when all was captured
    assert sum(line.amount_paise for line in held) + whole.shipping_paise == paid_paise


def is_contradicted(claim, parcel):
    was_delivered = isinstance(parcel, int)
    return {
        "late": was_delivered and parcel >= PROMISED_DAYS_AGO,
        "not_received": was_delivered,
        "cancel": parcel is not None,
    }.get(claim, False)


def place(desk, bought, shipping_paise, paid_paise):
    desk.number = f"P-{next(_numbers)}"
    items, shipments = [], []
    for id, (quantity, price, tags, parcel) in bought.items():
        items.append({"id": id, "name": id, "quantity": quantity, "paid_paise": price, "tags": tags})
        if parcel is not None:
            status, days = ("delivered", parcel) if isinstance(parcel, int) else (parcel, None)
            shipments.append(shipment(status, delivered=days, id=id, item_ids=[id]))
    facts = {"items": items, "shipping_paise": shipping_paise, "promised": PROMISED_DAYS_AGO}
    desk.order(*shipments, paid_paise=paid_paise, email=f"{desk.number}@example.com", **facts)


@pytest.mark.slow
def test_no_sequence_of_claims_pays_anything_twice(desk, lead):
    seen = Counter()

    @settings(max_examples=40, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(
        policies,
        st.lists(lines, min_size=1, max_size=3),
        st.sampled_from([0, 79_00]),
        st.sampled_from([100, 100, 83]),
        st.lists(claims, min_size=4, max_size=8),
    )
    def play(policy, bought, shipping_paise, percent_captured, asked):
        bought = dict(zip(IDS, bought, strict=False))
        listed_paise = sum(price for _, price, _, _ in bought.values()) + shipping_paise
        paid_paise = listed_paise * percent_captured // 100
        change_policy(rules=policy, review_changed_claims=False, review_after_rejection=False, **NO_LIMITS)
        place(desk, bought, shipping_paise, paid_paise)

        for claim, units, less_paise, decision in asked:
            units = {id: min(count, bought[id][0]) for id, count in units.items() if id in bought}
            route, due_paise = desk.outcome(claim, **units)
            amount = {"amount_paise": less_paise} if less_paise and less_paise < due_paise else {}
            refund = expect(desk.send(claim, units, **amount), 201, 409)
            if refund.get("status") == "awaiting_approval":
                assert route == "review"
                expect(getattr(lead, decision)(), 200)
            elif refund.get("status") in HOLDING_MONEY:
                seen["automatic"] += 1
                assert amount or (route, due_paise) == ("automatic", refund["amount_paise"])
                meant = [item["id"] for item in refund["items"]]
                assert not any(is_contradicted(claim, bought[id][3]) for id in meant)
                assert not all(is_contradicted(claim, bought[id][3]) for id in units or bought)
            else:
                assert route in ("decline", "too_early")
            seen["contradicted"] += all(is_contradicted(claim, bought[id][3]) for id in units or bought)

        refunds = [refund for refund in desk.shop.refunds(desk.number) if refund["status"] in HOLDING_MONEY]
        assert sum(desk.paid) == sum(refund["amount_paise"] for refund in refunds) <= paid_paise
        assert sum(refund["shipping_paise"] > 0 for refund in refunds) <= 1
        for id, (quantity, price, _, _) in bought.items():
            its = [item for refund in refunds for item in refund["items"] if item["id"] == id]
            units, paise = (sum(item[key] for item in its) for key in ("quantity", "amount_paise"))
            assert units <= quantity
            assert paise <= price * paid_paise // listed_paise + 1

    play()

    assert min(seen["automatic"], seen["contradicted"]) >= 10, seen
