from datetime import date, timedelta

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from approvals import quotes
from nimbus.policy_editor import figures, rule_input
from refunds.claims.facts import Facts, ItemFacts
from refunds.claims.goods import Progress
from refunds.claims.kinds import CLAIMS, Parcel
from refunds.claims.rules import RULE_ROUTES, Pays, Route, Rule
from refunds.models import Policy

PLACED = date(2026, 6, 1)
STRICT = {
    "pays": "fixed",
    "amount_inr": 100,
    "window_days": 7,
    "needs": ["photo"],
    "fee_inr": 50,
    "except_tags": ["innerwear"],
    "except_skus": ["IN-"],
    "trust_up_to_inr": 500,
}


def policy(rule, claim="not_received", **more):
    return Policy(**{"window_days": 14, "rules": {} if rule is None else {claim: rule}} | more)


def is_looser(before, after):
    return any(change.is_looser for change in figures.changes(before, after))


@pytest.mark.parametrize(
    "change",
    [
        {"amount_inr": 101},
        {"window_days": 8},
        {"window_days": None},
        {"needs": []},
        {"fee_inr": 49},
        {"except_tags": []},
        {"except_skus": ["IN-V"]},
        {"trust_up_to_inr": 501},
        {"trust_up_to_inr": "any"},
        {"grace_days": 2},
    ],
    ids=str,
)
def test_each_key_loosens_one_way_and_not_the_other(change):
    assert is_looser(policy(STRICT), policy(STRICT | change))
    assert not is_looser(policy(STRICT | change), policy(STRICT))


def test_what_cannot_be_ranked_is_looser_both_ways_and_a_route_only_upwards():
    for one, other in [
        (policy({"pays": "shipping"}), policy({})),
        (policy({"from": "delivery"}), policy({})),
        (policy({}, promised_within_days=5), policy({})),
    ]:
        assert (is_looser(one, other), is_looser(other, one)) == (True, True)
    ladder = [policy({"route": "decline"}), policy(None), policy({"route": "review", **STRICT}), policy(STRICT)]
    for rung, lower in enumerate(ladder):
        for higher in ladder[rung + 1 :]:
            assert (is_looser(lower, higher), is_looser(higher, lower)) == (True, False)
    assert not is_looser(policy(STRICT), policy(STRICT | {"clause": "9", "except_tags": ["Innerwear"]}))


def test_a_shorter_window_is_looser_only_where_it_trusts_an_overdue_parcel_sooner():
    assert is_looser(policy(STRICT), policy(STRICT, window_days=7))
    assert not is_looser(policy({}), policy({}, window_days=7))


def test_every_key_of_a_rule_has_a_label():
    assert set(rule_input.LABELS) == {field.alias or name for name, field in Rule.model_fields.items()}


DAYS = st.sampled_from([0, 3, 7, 20])
SUMS = st.sampled_from([0, 50, 700])
KEYS = {
    "route": st.sampled_from([*RULE_ROUTES, Route.AUTOMATIC, Route.AUTOMATIC]),
    "pays": st.sampled_from(Pays),
    "amount_inr": st.sampled_from([60, 700]),
    "window_days": st.none() | DAYS,
    "from": st.sampled_from(["order", "delivery"]),
    "needs": st.sampled_from([[], [], ["photo"], ["return"]]),
    "fee_inr": SUMS,
    "except_tags": st.sampled_from([[], ["a"], ["A", "b"]]),
    "except_skus": st.sampled_from([[], ["I"], ["IN"]]),
    "trust_up_to_inr": st.just("any") | SUMS,
    "grace_days": DAYS,
    "policy_window_days": DAYS,
    "promised_within_days": st.none() | DAYS,
}
DATES = st.none() | DAYS.map(lambda days: PLACED + timedelta(days))
PARCELS = st.builds(Parcel, progress=st.none() | st.sampled_from(Progress), shipped_on=DATES, delivered_on=DATES)
ITEMS = st.fixed_dictionaries(
    {
        "left_paise": st.sampled_from([100_00, 600_00]),
        "sku": st.sampled_from(["", "IN-1", "IT-1", "K"]),
        "tags": st.sampled_from([None, (), ("a",), ("b",)]),
        "parcel": PARCELS,
    }
)


def policy_of(claim, keys):
    rule = {key: keys[key] for key in rule_input.LABELS if key in keys}
    if rule["pays"] != Pays.FIXED:
        del rule["amount_inr"]
    return policy(
        rule, claim, window_days=keys["policy_window_days"], promised_within_days=keys["promised_within_days"]
    )


def asking_for(facts, quote):
    """The same customer, asking for just the items and the sum of this quote."""
    items = tuple(item.model_copy(update={"claimed": int(item.id in quote.verdict.covered)}) for item in facts.items)
    return facts.model_copy(update={"items": items, "amount_paise": quote.amount_paise})


@pytest.mark.slow
@settings(max_examples=500, deadline=None)
@given(
    claim=st.sampled_from([claim for claim, kind in CLAIMS.items() if kind.has_rule]),
    old=st.fixed_dictionaries(KEYS),
    new=st.fixed_dictionaries(KEYS),
    goods=st.lists(ITEMS, max_size=2),
    parcel=PARCELS,
    promised_on=DATES,
    shipping_paise=st.sampled_from([None, 79_00]),
)
def test_a_change_that_needs_no_second_person_pays_nothing_new(
    claim, old, new, goods, parcel, promised_on, shipping_paise
):
    """A higher fee can bring a sum under a limit, but the customer could always have asked for that much less."""
    items = tuple(ItemFacts(id=str(n), quantity=1, claimed=1, **each) for n, each in enumerate(goods))
    before = policy_of(claim, old)
    changed = (policy_of(claim, old | {key: value}) for key, value in new.items() if value != old[key])
    unflagged = [after for after in changed if not is_looser(before, after)]
    assume(unflagged)
    for age_days in (1, 5, 10, 25):
        facts = Facts(
            reason=CLAIMS[claim].reason,
            claim=claim,
            amount_paise=None,
            placed_on=PLACED,
            requested_on=PLACED + timedelta(age_days),
            balance_paise=(sum(item.left_paise for item in items) or 600_00) + 79_00,
            items=items,
            parcel=parcel,
            promised_on=promised_on,
            shipping_paise=shipping_paise,
        )
        for after in unflagged:
            now = quotes.of(after, facts)
            if not now.amount_paise:
                continue
            was = quotes.of(before, asking_for(facts, now))
            if now.route == Route.AUTOMATIC:
                assert was.route == Route.AUTOMATIC
            # A shorter refund window brings an overdue parcel to a reviewer sooner, and that needs nobody's approval.
            elif not (was.route == Route.TOO_EARLY and after.window_days < before.window_days):
                assert was.amount_paise == now.amount_paise
