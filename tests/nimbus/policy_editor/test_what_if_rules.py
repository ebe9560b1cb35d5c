from contextlib import suppress
from copy import copy
from types import SimpleNamespace

import pytest
from django.template.loader import render_to_string
from django.utils import timezone

from approvals import gate
from approvals.triggers import Trigger
from nimbus.policy_editor import what_if
from refunds import eligibility
from refunds.claims.kinds import CLAIMS, Claim
from refunds.models import Assessment, Consent, Order, Refund
from refunds.models.policy import rules_on_the_customers_word
from refunds.policy import versions as policy_versions
from tenants.errors import Refused
from tests.helpers import change_policy
from tests.nimbus.policy_editor.conftest import words
from tests.nimbus.policy_editor.test_what_if import moved
from tests.refunds.claims.support import RULES, TOTAL_PAISE, goods, shipment

LATE_PAYS_ALL = {"late": {"pays": "order"}}


def place(shop, number, *shipments, **more):
    facts = goods(*shipments or [shipment("delivered", delivered=1)], **more)
    shop.post_order(number, TOTAL_PAISE, email=f"{number}@example.com", days_ago=9, **facts)
    return Order.objects.get(number=number)


def ask(order, claim="late", amount_paise=None, items=None, **more):
    refund = gate.request(order, claim=Claim(claim, items or {}), amount_paise=amount_paise, actor="agent", **more)
    return gate.confirm(refund.pk, actor="agent")


def what_if_with(**changes):
    draft = copy(policy_versions.current("IN", "standard"))
    vars(draft).update(id=None, **changes)
    return what_if.run(policy_versions.in_force(), draft)


def page_of(report):
    context = {"report": report, "page": report.moves, "slug": "nimbuspay"}
    html = render_to_string("policy/what_if.html", context)
    return words(SimpleNamespace(status_code=200, content=html.encode()))


def test_whoever_took_the_offer_gets_the_new_one_and_whoever_named_less_keeps_that(shop):
    change_policy(rules=LATE_PAYS_ALL)
    ask(place(shop, "offered"))
    ask(place(shop, "named-some"), amount_paise=500_00)
    ask(place(shop, "named-little"), amount_paise=50_00)
    ask(place(shop, "exception"), amount_paise=TOTAL_PAISE, consent=Consent.EXCEPTION)

    less = what_if_with(rules=RULES)

    assert moved(less) == dict.fromkeys(["offered", "named-some"], ("automatic", "automatic", 79_00))
    assert "Would get less 2 ₹2,319 less in all" in page_of(less)
    assert "offered Late, 10 Jun, day 9 ₹79 Was ₹1,977" in page_of(less)

    change_policy(rules=RULES)
    ask(place(shop, "shipping"))
    more = what_if_with(rules=LATE_PAYS_ALL)

    assert moved(more) == {
        "offered": ("automatic", "automatic", TOTAL_PAISE),
        "named-some": ("automatic", "automatic", 500_00),
        "shipping": ("automatic", "automatic", TOTAL_PAISE),
    }
    assert "Would get more 3 ₹4,217 more in all" in page_of(more)


def test_cases_would_go_to_a_person_or_be_too_early(shop):
    change_policy(rules=RULES)
    ask(place(shop, "late"))
    ask(place(shop, "slow", shipment("in_transit")), "not_received")

    report = what_if_with(rules={"not_received": {"pays": "order", "grace_days": 10}})

    assert moved(report) == {"late": ("automatic", "person", 79_00), "slow": ("reviewed", "too_early", TOTAL_PAISE)}
    for said in ["Automatic → To a person 1 ₹79", "Reviewed → Too early 1", "since the goods may still arrive"]:
        assert said in page_of(report)


@pytest.mark.parametrize(
    ("rule", "lacks", "row"),
    [
        ({"pays": "shipping", "trust_up_to_inr": "any"}, "The shipping paid", "Not known Was ₹6,400"),
        ({"pays": "order"}, "Where the parcel was", "It rests on the customer's word"),
        ({"pays": "items", "trust_up_to_inr": "any"}, "The order's items", "would go the same way"),
        ({"pays": "order", "trust_up_to_inr": "any", "except_tags": ["sale"]}, "The items' tags", "has not sent"),
    ],
)
def test_it_says_what_a_case_from_before_items_lacks(tenant, rule, lacks, row):
    order, today = Order.objects.get(number="448100"), timezone.localdate()
    refund = gate.request(order, claim=Claim("late"), amount_paise=None, actor="agent")
    facts = {"reason": "delay", "amount_paise": 6_400_00, "balance_paise": 6_400_00}
    days = dict.fromkeys(["placed_on", "requested_on"], today.isoformat())
    Assessment.objects.create(refund=refund, stage="confirmation", facts=facts | days, clause="4.1")

    report = what_if_with(rules={"late": rule})

    assert [(claim, lack.fact, count) for claim, lack, count in report.lacking] == [("Late", lacks, 1)]
    assert lacks in page_of(report)
    assert row in page_of(report)
    assert report.lowered.count == 0
    assert what_if_with().lacking == []


def test_a_refund_above_its_raisers_limit_is_reviewed_again_while_it_stays_above(shop):
    change_policy(rules=LATE_PAYS_ALL)
    limit = Trigger(name="raiser_limit", total_paise=TOTAL_PAISE, limit_paise=1_000_00)
    ask(place(shop, "by-hand"), consent=Consent.STAFF, also_fired=[limit])

    same = what_if_with(window_days=25)

    assert (same.recorded, same.moves) == (same.after, [])
    assert moved(what_if_with(rules=RULES)) == {"by-hand": ("reviewed", "automatic", 79_00)}


@pytest.mark.slow
@pytest.mark.parametrize("rules", [RULES, rules_on_the_customers_word()], ids=["clothing", "on their word"])
def test_the_policy_in_force_reproduces_every_claim_on_every_kind_of_parcel(shop, rules):
    policy = change_policy(rules=rules, needs_confirmation=False)
    late, lost = shipment("delivered", delivered=1), shipment("lost", id="s2", item_ids=["vests"])
    parcels = [[late], [shipment("delivered", delivered=8)], [late, lost], [shipment("in_transit")]]
    for n, shipments in enumerate(parcels):
        for claim in CLAIMS:
            order = place(shop, f"{claim}-{n}", *shipments)
            for amount_paise, items in [(40_00, {"vests": 1}), (None, {})]:
                with suppress(Refused):
                    ask(order, claim, amount_paise, items)

    # Another clause number decides nothing, but no stored verdict can be used again.
    for report in what_if_with(), what_if_with(balance_clause="9"):
        assert report.count == Refund.objects.count() > 25
        assert report.recorded == report.before == report.after
        assert report.moves == []

    only_its_figures = SimpleNamespace(rules=rules, **{name: getattr(policy, name) for name in eligibility.FIGURES})
    for assessment in Assessment.objects.all():
        facts = eligibility.Facts.model_validate(assessment.facts)
        assert eligibility.decide(only_its_figures, facts) == eligibility.decide(policy, facts)
