"""What a turn read before a model was called decides nothing once the shop has changed it."""

from tests.agent.planners.support import during_call, reading
from tests.agent.support import clothing_order, set_rules
from tests.conftest import PRIYA_ASKS
from tests.helpers import change_policy
from tests.refunds.claims.support import RULES

VAGUE = "hmm about 1001, the thing we spoke of, you know what to do"


def fixed(rupees):
    return {"late": {"pays": "fixed", "amount_inr": rupees}}


def test_the_card_follows_the_new_rule(shop, claude, monkeypatch):
    set_rules()
    clothing_order(shop)
    chat = shop.chat("meera@example.com")
    claude.script(reading("late", "1001"))
    during_call(monkeypatch, lambda: change_policy(rules=RULES | fixed(200)))
    chat.send(VAGUE)

    assert chat.proposal["amount_paise"] == 200_00


def test_a_claim_that_has_become_eligible_is_offered(shop, claude, monkeypatch):
    set_rules(late={"pays": "shipping", "window_days": 1})
    clothing_order(shop)
    chat = shop.chat("meera@example.com")
    claude.script(reading("late", "1001"))
    during_call(monkeypatch, set_rules)
    chat.send(VAGUE)

    assert shop.statuses("1001") == ["awaiting_customer"]


def test_an_amount_that_is_no_longer_the_one_due_needs_a_card(shop, priya, claude, monkeypatch):
    change_policy(needs_confirmation=False, rules=fixed(200))
    claude.script(reading("late", "448100"))
    during_call(monkeypatch, lambda: change_policy(rules=fixed(500)))
    priya.send(PRIYA_ASKS)

    assert shop.statuses("448100") == ["awaiting_customer"]


def test_a_sum_that_was_checked_ahead_and_then_lowered_is_checked_again(shop, priya, claude, monkeypatch):
    change_policy(rules=fixed(500))
    claude.script(reading("late", "448100"))
    during_call(monkeypatch, lambda: change_policy(rules=fixed(200)))

    priya.send(PRIYA_ASKS)

    assert [refund["amount_paise"] for refund in shop.refunds("448100")] == [200_00]
