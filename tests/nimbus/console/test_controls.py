"""Loosening an approval control takes two people."""

import pytest

from tenants.models import Membership, Role, Tenant
from tests.nimbus.console.pages import follow, post, proposal_seen_by, read, set_controls, words

TIGHT = {"finance_lead_limit_paise": "1,000", "two_approvers_above_paise": "5,000"}


@pytest.fixture
def owner(shop):
    set_controls(shop, **TIGHT)
    return shop.staff("owner")


def save(owner, **changes):
    return follow(owner, post(owner, "console:change_controls", is_whole="True", **TIGHT | changes))


def decide(person, proposal, action="approve"):
    return post(person, "console:decide_controls", proposal=proposal, action=action)


def stored(name):
    return getattr(Tenant.objects.get(slug="nimbuspay"), name)


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("finance_lead_limit_paise", "2,000", 2_000_00),
        ("finance_lead_limit_paise", "", None),
        ("two_approvers_above_paise", "", None),
        ("editor_may_approve", "on", True),
    ],
)
def test_a_loosening_waits_for_a_second_person(shop, owner, director, mailoutbox, name, typed, value):
    before = stored(name)

    page = save(owner, **{name: typed}, finance_oncall_limit_paise="500")

    assert (stored(name), stored("finance_oncall_limit_paise")) == (before, 500_00)
    assert "waits for a second person" in page
    assert [director.email] in [mail.to for mail in mailoutbox]
    proposal = proposal_seen_by(director)
    assert decide(owner, proposal).status_code == decide(shop.staff("support"), proposal).status_code == 403

    assert [decide(director, proposal).status_code for _ in range(2)] == [200, 409]
    assert stored(name) == value
    event = shop.audit(action="tenant.changed")[-1]
    assert (event["actor"], event["data"]["proposed_by"]) == (director.email, owner.email)


def test_a_team_of_one_acts_alone(owner):
    Membership.objects.exclude(role__in=[Role.OWNER, Role.SUPPORT]).delete()

    assert "The controls are saved" in save(owner, finance_lead_limit_paise="")
    assert stored("finance_lead_limit_paise") is None


@pytest.mark.parametrize("meanwhile", ["replaced", "tightened", "discarded", "owner left"])
def test_only_the_proposal_that_was_seen_and_still_stands_is_approved(owner, director, meanwhile):
    save(owner, finance_lead_limit_paise="2,000")
    seen = proposal_seen_by(director)
    {
        "replaced": lambda: save(owner, finance_lead_limit_paise=""),
        "tightened": lambda: save(owner, finance_lead_limit_paise="500"),
        "discarded": lambda: decide(owner, seen, "discard"),
        "owner left": Membership.objects.filter(role=Role.OWNER).delete,
    }[meanwhile]()

    assert words(decide(director, seen), 409)
    assert stored("finance_lead_limit_paise") <= 1_000_00


def test_a_control_may_be_nothing(shop, waiting_suresh, lead):
    set_controls(shop, finance_lead_limit_paise="0", two_approvers_above_paise="₹0")

    assert (stored("finance_lead_limit_paise"), stored("two_approvers_above_paise")) == (0, 0)
    assert lead.edit(1_00).status_code == 403
    assert f"{lead.email} Nothing" in read(lead, "console:controls")
