"""What holds under any order, any rules and any sequence of claims."""

import itertools
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from refunds.claims.amounts import spread
from refunds.claims.kinds import CLAIMS
from refunds.models import HOLDING_MONEY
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

    @settings(max_examples=40, suppress_health_check=list(HealthCheck))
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
                expect(lead.decide(decision), 200)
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
        was_all_in_full = not any(less_paise for _, _, less_paise, _ in asked) and paid_paise == listed_paise
        was_all_by_name = all(
            policy.get(refund["claim"], {}).get("pays") in ("items", "shipping") for refund in refunds
        )
        for id, (quantity, price, _, _) in bought.items():
            its = [item for refund in refunds for item in refund["items"] if item["id"] == id]
            units, paise = (sum(item[key] for item in its) for key in ("quantity", "amount_paise"))
            assert units <= quantity
            assert paise <= price * paid_paise // listed_paise + 1
            if units == quantity and was_all_in_full and was_all_by_name:
                seen["whole lines"] += 1
                assert paise == price

    play()

    assert min(seen["automatic"], seen["contradicted"], seen["whole lines"]) >= 3, seen
