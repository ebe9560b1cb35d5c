"""Each breaks Nimbus in one way, to show that the oracle can object."""

import pytest

from approvals.waits import reasons
from refunds.claims import cover
from refunds.claims.facts import ItemFacts
from refunds.ledger import waits
from tests.hostile.stories import broken
from tests.hostile.test_safeguards import remove_trigger

pytestmark = pytest.mark.slow
STEPS = 1_000  # it stops at the first objection


@pytest.mark.parametrize("trigger", ["rule", "unproven", "contradicted", "unnamed_refund"])
def test_each_reason_for_review(goods_run, monkeypatch, trigger):
    remove_trigger(monkeypatch, trigger)
    with broken("wrong route"):
        goods_run(seed=1).play(STEPS)


@pytest.mark.parametrize("check", ["_is_excluded", "_check_window"])
def test_each_limit_of_a_rule(goods_run, monkeypatch, check):
    monkeypatch.setattr(cover, check, lambda *args: None)
    with broken("wrong (route|amount)"):
        goods_run(seed=1).play(STEPS)


def test_that_a_unit_is_refunded_once(goods_run, monkeypatch):
    monkeypatch.setattr(ItemFacts, "units_left", property(lambda item: item.quantity))
    with broken("wrong (route|amount)"):
        goods_run(seed=1).play(STEPS)


def test_that_goods_are_waited_for(goods_run, monkeypatch):
    monkeypatch.setattr(waits, "goods_awaited", lambda verdict, refund: None)
    with broken("paid early"):
        goods_run(seed=1).play(STEPS)


def test_that_a_wait_which_falls_short_goes_to_a_person(goods_run, monkeypatch):
    monkeypatch.setattr(reasons, "about", lambda wait: [])
    with broken("paid early"):
        goods_run(seed=1).play(STEPS)
