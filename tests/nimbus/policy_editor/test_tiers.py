import pytest

from refunds.models import Customer, Policy
from refunds.policy import versions
from tests.conftest import PRIYA_ASKS
from tests.nimbus.policy_editor.conftest import POLICY


def stored(tier, version, **figures):
    """A version whose tier was kept as it was typed."""
    standard = versions.current("IN", "standard")
    figures = versions.figures(standard) | {"document": standard.document} | figures
    return Policy.objects.create(region="IN", tier=tier, version=version, **figures)


def give_priya(tier):
    Customer.objects.filter(email="priya@example.com").update(tier=tier)


@pytest.mark.parametrize(("in_policy", "in_orders"), [("Gold", "gold"), ("gold", "GOLD")])
def test_a_tier_applies_in_any_case(shop, priya, lead, in_policy, in_orders):
    stored(in_policy, 1, review_above_paise=0)
    give_priya(in_orders)

    priya.refund(PRIYA_ASKS)

    assert (shop.paid(), len(lead.approvals())) == ([], 1)


def test_spellings_of_a_tier_are_one_history_whose_latest_is_in_force(owner):
    older, newer = stored("gold", 3, window_days=10), stored("Gold", 1, window_days=9)
    assert [policy for policy in versions.in_force() if policy.tier != "standard"] == [newer]
    assert "Superseded" in owner.read(f"{POLICY}versions/{older.pk}/")

    url = owner.draft(tier="GOLD", window_days=8)
    assert owner.start(tier="gold") == url
    owner.press("publish", url)

    policy = versions.current("IN", "Gold")
    assert (policy.tier, policy.version, policy.window_days) == ("gold", 4, 8)


def test_another_spelling_does_not_get_round_the_second_person(owner):
    stored("Gold", 1, window_days=5)

    assert owner.press("publish", owner.draft(tier="gold", window_days=10)).status_code == 403


def test_a_tier_that_nobody_has_is_warned_of(owner):
    policy = stored("Gold", 1)
    pages = [POLICY, f"{POLICY}versions/{policy.pk}/", owner.draft(tier="Gold", window_days=5)]
    for page in pages:
        assert "No customer in India has the tier “gold”" in owner.read(page)

    give_priya("GOLD")

    for page in pages:
        assert "has the tier" not in owner.read(page)
