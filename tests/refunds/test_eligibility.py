from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refunds.eligibility import Facts, decide
from refunds.models import Assessment, Policy, Refund
from tests.conftest import KARTHIK_ASKS, SURESH_ASKS
from tests.helpers import change_policy

POLICY = Policy(
    window_days=21, window_clause="4.1", duplicate_clause="4.2.1", balance_clause="4.3", chargeback_clause="4.4"
)


def facts(age_days=0, **more):
    placed_on = date(2026, 1, 1)
    defaults = {"reason": "delay", "amount_paise": None, "balance_paise": 1_000_00}
    return Facts(placed_on=placed_on, requested_on=placed_on + timedelta(days=age_days), **defaults | more)


DUPLICATE = {"reason": "duplicate", "evidence_paise": 200_00}


@pytest.mark.parametrize(
    ("given_facts", "denial", "most_paise", "offer_paise", "clause"),
    [
        (facts(21), None, 1_000_00, 1_000_00, "4.1"),
        (facts(22), "outside_window", 0, 0, "4.1"),
        (facts(21, **DUPLICATE), None, 1_000_00, 200_00, "4.2.1"),
        (facts(60, **DUPLICATE), None, 200_00, 200_00, "4.2.1"),
        (facts(60, **DUPLICATE, amount_paise=200_01), "amount_too_high", 200_00, 200_00, "4.2.1"),
        (facts(61, **DUPLICATE), "outside_window", 0, 0, "4.2.1"),
        (facts(22, reason="duplicate"), "outside_window", 0, 0, "4.1"),
        (facts(22, evidence_paise=200_00), "outside_window", 0, 0, "4.1"),
        (facts(has_open_chargeback=True), "open_chargeback", 0, 0, "4.4"),
        (facts(balance_paise=99), "nothing_left", 0, 0, "4.3"),
        (facts(amount_paise=1_000_01), "amount_too_high", 1_000_00, 1_000_00, "4.3"),
        (facts(balance_paise=3_00_00_000_00), None, 2_00_00_000_00, 2_00_00_000_00, "4.1"),
    ],
)
def test_verdicts(given_facts, denial, most_paise, offer_paise, clause):
    verdict = decide(POLICY, given_facts)

    assert (verdict.denial, verdict.clause) == (denial, clause)
    assert (verdict.most_paise, verdict.offer_paise) == (most_paise, offer_paise)


@given(
    age_days=st.integers(0, 90),
    reason=st.sampled_from(["delay", "duplicate", "courtesy"]),
    balance_paise=st.integers(0, 10**10),
    evidence_paise=st.integers(0, 10**10),
)
def test_what_is_offered_is_always_payable_and_within_the_balance(age_days, **more):
    verdict = decide(POLICY, facts(age_days, **more))

    if verdict.is_eligible:
        assert 100 <= verdict.offer_paise <= verdict.most_paise <= more["balance_paise"]
        assert decide(POLICY, facts(age_days, amount_paise=verdict.most_paise, **more)).is_eligible


@pytest.mark.parametrize(
    ("placed_at", "status"), [("2026-05-19T18:30:00Z", "awaiting_customer"), ("2026-05-19T18:29:00Z", "denied")]
)
def test_days_are_counted_in_the_tenants_time_zone(shop, placed_at, status):
    shop.post_order("771200", 100_00, placed_at=placed_at)  # either side of midnight on 20 May in India

    shop.chat().say("Refund order 771200, it was late")

    assert shop.statuses("771200") == [status]


def test_every_decision_can_be_made_again_from_what_was_kept(shop, karthik, suresh, lead):
    karthik.say(KARTHIK_ASKS)
    suresh.refund(SURESH_ASKS)
    change_policy(window_days=1)
    lead.edit(2_400_00)

    kept = list(Assessment.objects.all())
    assert [assessment.stage for assessment in kept] == ["proposal", "proposal", "confirmation", "edit", "sending"]
    for assessment in kept:
        verdict = decide(assessment.refund.policy, Facts(**assessment.facts))
        assert (verdict.denial or "", verdict.clause) == (assessment.denial, assessment.clause)
    assert {refund.policy.version for refund in Refund.objects.all()} == {1}
