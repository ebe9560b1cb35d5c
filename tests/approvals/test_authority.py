from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tenants.access import staff
from tenants.models import Membership, Role, Tenant, User
from tests.conftest import SURESH_ASKS
from tests.nimbus.console.pages import follow, post, raise_by_hand, read, set_controls, words
from tests.people import error_code, expect


def to_staff(mailoutbox):
    return [(mail.to[0].partition("@")[0], mail.subject) for mail in mailoutbox if "nimbuspay" in mail.to[0]]


def test_a_role_approves_up_to_its_limit_and_no_further(shop, waiting_suresh, lead, director):
    set_controls(shop, finance_lead_limit_paise="40,000", finance_director_limit_paise="4,27,000")

    assert error_code(lead.approve(), 403) == "over_limit"
    assert error_code(lead.edit(45_000_00), 403) == "over_limit"
    assert "882741" not in read(lead, "approvals:queue")
    assert shop.paid() == []

    assert expect(director.approve(), 200)["status"] == "approved"


def test_someone_with_two_roles_has_the_higher_limit(shop, waiting_suresh, lead):
    set_controls(shop, finance_lead_limit_paise="40,000")
    staff.grant(User.objects.get(email=lead.email), Role.FINANCE_DIRECTOR, actor="system")

    assert expect(lead.approve(), 200)["status"] == "approved"


def test_above_the_amount_two_different_people_must_approve(shop, waiting_suresh, lead, director, mailoutbox):
    set_controls(shop, two_approvers_above_paise="1 lakh")

    assert expect(lead.approve(), 200)["status"] == "pending"
    assert error_code(lead.approve(), 409) == "already_approved"
    assert shop.paid() == []
    assert ("finance_director", "Second approval needed: ₹4,27,000 on order 882741") in to_staff(mailoutbox)

    director.approve()
    assert shop.paid() == [4_27_000_00]
    approvals = [event for event in shop.audit("882741") if event["action"].startswith("approval.")]
    assert [event["actor"] for event in approvals] == [lead.email, director.email]


def test_exactly_the_amount_needs_one_approver(shop, waiting_suresh, lead):
    set_controls(shop, two_approvers_above_paise="4,27,000")

    assert expect(lead.approve(), 200)["status"] == "approved"


def test_an_edit_starts_the_count_again(shop, waiting_suresh, lead, director):
    set_controls(shop, two_approvers_above_paise="1 lakh")
    lead.approve()
    shop.staff("finance_oncall").edit(4_00_000_00)

    director.approve()
    assert shop.paid() == []
    lead.approve()
    assert shop.paid() == [4_00_000_00]


def test_an_edit_that_would_release_money_is_only_the_first_of_two_approvals(shop, waiting_suresh, lead, director):
    set_controls(shop, two_approvers_above_paise="20,000")

    assert expect(lead.edit(49_999_00), 200)["status"] == "pending"
    assert error_code(lead.approve(), 403) == "own_edit"
    assert shop.paid() == []

    director.approve()
    assert shop.paid() == [49_999_00]


@pytest.mark.postgres_only
def test_two_approvers_at_once_make_a_first_and_a_second(shop, waiting_suresh, lead, director):
    set_controls(shop, two_approvers_above_paise="1 lakh")
    packet = lead.pending()

    def approve(person):
        try:
            return expect(person.approve(packet), 200)["status"]
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(approve, [lead, director])) == ["approved", "pending"]
    assert shop.paid() == [4_27_000_00]


def test_whoever_raises_60000_by_hand_cannot_release_it_by_editing_it_to_49999(shop, lead, director):
    shop.post_order("700", 60_000_00)
    assert "has gone to a reviewer" in follow(lead, raise_by_hand(lead, "700", "60,000"))

    assert error_code(lead.edit(49_999_00), 403) == "own_refund"
    assert error_code(lead.approve(), 403) == "own_refund"
    lead.reject()
    raise_by_hand(lead, "700", "49,999", request_id="again")
    assert shop.paid() == []

    director.approve()
    assert shop.paid() == [49_999_00]


def test_the_reviewer_on_duty_is_emailed_then_the_director_and_the_link_decides_nothing(
    shop, suresh, lead, clock, mailoutbox
):
    suresh.refund(SURESH_ASKS)
    clock.wait(minutes=16)
    clock.wait(minutes=16)

    assert to_staff(mailoutbox) == [
        ("finance_lead", "Review needed: ₹4,27,000 on order 882741"),
        ("finance_director", "Escalated to you: ₹4,27,000 on order 882741"),
    ]
    [link] = [line for line in mailoutbox[0].body.splitlines() if line.startswith("http")]
    assert "Approve and pay" in words(lead.http.get(link))
    assert shop.statuses("882741") == ["awaiting_approval"]


def test_at_night_on_call_is_emailed_unless_the_amount_is_past_their_limit(shop, suresh, clock, mailoutbox):
    set_controls(shop, finance_oncall_limit_paise="1 lakh")
    clock.skip(hours=12)
    shop.post_order("700", 60_000_00)

    shop.chat().refund("Order 700 was late, please refund it.")
    suresh.refund(SURESH_ASKS)

    assert [role for role, _ in to_staff(mailoutbox)] == ["finance_oncall", "finance_director", "finance_lead"]


def test_the_owner_is_told_when_nobody_may_approve(shop, suresh, mailoutbox):
    set_controls(shop, **{f"finance_{role}_limit_paise": "1 lakh" for role in ("lead", "oncall", "director")})

    suresh.refund(SURESH_ASKS)

    assert "can’t approve a refund above ₹1,00,000" in read(shop.staff("owner"), "console:controls")
    assert [role for role, _ in to_staff(mailoutbox)] == ["owner"]


def test_a_change_of_controls_is_audited_and_a_bad_one_changes_nothing(shop):
    owner = shop.staff("owner")
    set_controls(shop, two_approvers_above_paise="2 lakh")

    unreadable = post(owner, "console:change_controls", is_whole="True", two_approvers_above_paise="lots")
    assert "Enter an amount in rupees" in words(unreadable, 400)
    assert post(owner, "console:change_controls").status_code == 400

    [event] = shop.audit(action="tenant.changed")
    assert [event["data"][when]["two_approvers_above_paise"] for when in ("before", "after")] == [None, 2_00_000_00]


def test_a_lone_reviewer_is_warned_when_every_refund_needs_two(shop, tenant):
    Tenant.objects.filter(pk=tenant.pk).update(two_approvers_above_paise=0)
    Membership.objects.filter(role__in=[Role.FINANCE_ONCALL, Role.FINANCE_DIRECTOR]).delete()

    page = read(shop.staff("owner"), "console:controls")

    assert "Nobody on this team can approve a refund. It needs two people in finance roles." in page
