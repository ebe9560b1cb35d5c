"""Each breaks Nimbus in one way, to show that the oracle can object."""

import pytest

from approvals.waits import reasons
from refunds.claims import cover
from refunds.claims.facts import ItemFacts
from refunds.ledger import waits
from tests.hostile.goods.oracle import Line, Order, Parcel, Policy
from tests.hostile.stories import broken
from tests.hostile.test_safeguards import remove_trigger

pytestmark = pytest.mark.slow
STEPS = 1_000  # it stops at the first objection


def delivered(run, **terms):
    """For what a random run meets too seldom: an order of two items, either of which is refunded on trust."""
    run.publish(Policy({"damaged": {"pays": "items", "trust_up_to_inr": "any"}}))
    lines = [Line(name, 1, 599_00, "KU-M", []) for name in ("i0", "i1")]
    parcels = [Parcel(["i0", "i1"], "delivered", run.today, run.today)]
    return run.report(Order("8001", run.today, lines, 0, parcels=parcels, **terms))


@pytest.mark.parametrize("trigger", ["rule", "unproven", "contradicted"])
def test_each_reason_for_review(goods_run, monkeypatch, trigger):
    remove_trigger(monkeypatch, trigger)
    with broken("wrong route"):
        goods_run(seed=1).play(STEPS)


def test_review_after_a_refund_that_named_no_items(goods_run, monkeypatch):
    order = delivered(run := goods_run(seed=1), elsewhere_paise=120_00)
    run.quote(order, "damaged", {"i0": 1})
    remove_trigger(monkeypatch, "unnamed_refund")
    with broken("wrong route"):
        run.quote(order, "damaged", {"i0": 1})


def test_review_of_a_looser_label(goods_run, monkeypatch):
    remove_trigger(monkeypatch, "relabelled")
    with broken("relabelled"):
        goods_run(seed=1).play(STEPS)


@pytest.mark.parametrize("check", ["_is_excluded", "_check_window"])
def test_each_limit_of_a_rule(goods_run, monkeypatch, check):
    monkeypatch.setattr(cover, check, lambda *args: None)
    with broken("wrong (route|amount)"):
        goods_run(seed=1).play(STEPS)


def test_that_a_unit_is_refunded_once(goods_run, monkeypatch):
    order = delivered(run := goods_run(seed=1))
    run.asks_for(order, "damaged", {"i0": 1})
    run.quote(order, "damaged", {"i0": 1})
    monkeypatch.setattr(ItemFacts, "units_left", property(lambda item: item.quantity))
    monkeypatch.setattr(ItemFacts, "value_paise", lambda item, units: 599_00 * units)
    with broken("wrong (route|amount)"):
        run.quote(order, "damaged", {"i0": 1})


def test_that_goods_are_waited_for(goods_run, monkeypatch):
    monkeypatch.setattr(waits, "goods_awaited", lambda verdict, refund: None)
    with broken("paid early"):
        goods_run(seed=1).play(STEPS)


def test_that_a_wait_which_falls_short_goes_to_a_person(goods_run, monkeypatch):
    monkeypatch.setattr(reasons, "about", lambda wait: [])
    with broken("paid early"):
        goods_run(seed=1).play(STEPS)
