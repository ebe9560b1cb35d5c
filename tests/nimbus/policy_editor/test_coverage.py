"""What becomes of each clause, and the cases and rupees under it."""

import pytest

from nimbus.onboarding.starters import STARTERS
from nimbus.policy_editor import disagreements
from nimbus.policy_editor.coverage import clauses, totals
from nimbus.policy_editor.coverage.totals import Total
from refunds.models import Policy
from refunds.policy import versions as policy_versions
from tenants.models import Tenant
from tenants.scope import tenant_scope
from tests.helpers import change_policy
from tests.nimbus.policy_editor.conftest import POLICY, words
from tests.refunds.claims.support import RULES, TOTAL_PAISE, Helpdesk, delivered, shipment

PHYSICAL = STARTERS["physical"]


def physical(**rules):
    return Policy(**PHYSICAL.figures | {"rules": PHYSICAL.figures["rules"] | rules})


def numbers_by_coverage(text, policy):
    found = {}
    for clause in clauses.of(text, [policy]):
        found.setdefault(clause.coverage, []).append(clause.number)
    return found


def test_each_clause_is_enforced_sent_to_a_person_or_only_quoted():
    assert numbers_by_coverage(PHYSICAL.text, physical()) == {
        "Enforced": ["1", "2", "3", "4", "5", "7", "8", "9", "10", "11"],
        "Only quoted": ["6"],
        "Sent to a person": ["12"],
    }


def test_a_clause_is_only_quoted_once_no_rule_or_figure_is_behind_it():
    policy = physical(cancel={"pays": "order"})
    policy.review_above_paise = 500_00

    assert numbers_by_coverage(PHYSICAL.text, policy)["Only quoted"] == ["5", "6", "8"]


def test_no_starter_or_demo_policy_gets_a_warning(db):
    for starter in STARTERS.values():
        assert disagreements.find(starter.text, "ANY", [Policy(**starter.figures)]) == []
    for tenant in Tenant.objects.all():
        with tenant_scope(tenant):
            for policy in policy_versions.in_force():
                assert disagreements.find(policy.document.markdown, policy.document.region, [policy]) == []


@pytest.mark.parametrize(
    ("claim", "change", "warning"),
    [
        ("unwanted", {"window_days": 10}, "Clause 9 says 7 days, but for “Unwanted” the window is 10."),
        ("unwanted", {"fee_inr": 50}, "Clause 9 names no sum, but for “Unwanted” the fee is ₹50."),
        ("cancel", {"clause": "13"}, "Clause 13 is cited for “Cancelled”, and the text has no such clause."),
        ("damaged", {"clause": None}, "No clause is named for “Damaged”, so customers see clause 1, which does not"),
    ],
)
def test_a_rule_that_differs_from_its_clause_is_named_once(claim, change, warning):
    policy = physical(**{claim: PHYSICAL.figures["rules"][claim] | change})

    [found] = disagreements.find(PHYSICAL.text, "ANY", [policy])

    assert found.startswith(warning)


def test_publishing_lists_what_is_only_quoted(owner):
    url = owner.draft(window_days=20)
    owner.save(url, markdown=owner.form(url)["markdown"] + "\n\n## 7 Gift wrap\n\nWe always refund gift wrap.")

    listed = owner.read(url).partition("no rule or figure names them:")[2].partition("Every figure")[0]

    assert "7 Gift wrap" in listed
    assert "4.1" not in listed


def test_cases_and_rupees_are_counted_under_their_clause(shop, lead, owner):
    change_policy(rules=RULES, window_days=14, courtesy_cap_paise=None)
    desk = Helpdesk(shop)
    for desk.number, parcel, claim, units in [
        ("late", delivered(2), "late", None),
        ("on-time", delivered(5), "late", None),
        ("lost", shipment("lost"), "not_received", None),
        ("torn", delivered(2), "wrong_item", {"kurta": 1}),
    ]:
        desk.order(parcel)
        desk.send(claim, units)
    lead.edit(1_000_00, note="Only the sleeve is torn.")

    rows = [row for table in totals.by_clause(None, None) for row in table.rows]
    counted = {(row.number, name): total for row in rows for name, total in row.totals.items() if total.count}

    assert counted == {
        ("1", "Paid"): Total(1, 79_00),
        ("1", "Declined"): Total(1, 79_00),
        ("5", "Paid"): Total(1, TOTAL_PAISE),
        ("2", "Reviewed"): Total(1, 1_000_00),
        ("2", "Paid"): Total(1, 1_000_00),
    }
    assert "Paid ₹3,056 3 cases" in owner.read(f"{POLICY}clauses/")
    assert "Paid ₹0 0 cases" in owner.read(f"{POLICY}clauses/?since=2020-01-01&until=2020-01-31")
    assert "valid date" in words(owner.http.get(f"{POLICY}clauses/?since=soon"), 400)
