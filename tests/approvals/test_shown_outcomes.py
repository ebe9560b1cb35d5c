"""A button does what its page said, or nothing."""

import pytest
from django.urls import reverse

from refunds.models import Refund
from tenants.jobs import switches
from tenants.models import Membership, Role, Switch, Tenant, User
from tests.helpers import leave_cash_to_finance
from tests.nimbus.console.pages import follow, post, raise_by_hand, read, set_controls, shown, url, words
from tests.people import error_code, expect
from tests.refunds.gateways.support import act


@pytest.fixture
def packet(shop, lead):
    shop.post_order("700", 60_000_00)
    shop.chat().refund("Order 700 was late, please refund it.")
    return lead.pending()["id"]


def open_the_packet(person, packet):
    """Gives its Approve button, to be pressed later."""
    foretold = shown(person.http.get(url("approvals:packet", packet)))
    return lambda: post(person, "approvals:approve", packet, revision=1, foretold=foretold)


def shop_refunds(shop, paise):
    shop.post_order("700", 0, payments=[{"id": "pay_700", "amount_paise": 60_000_00, "refunded_paise": paise}])


def hold_payouts(tenant):
    switches.set_switch(Switch.Kind.PAYOUTS, tenant=tenant, actor="system")


@pytest.mark.parametrize("meanwhile", ["a colleague approves", "the control is turned off"])
def test_a_first_approval_never_turns_into_a_payment(shop, packet, lead, director, meanwhile):
    set_controls(shop, two_approvers_above_paise="1,000")
    approve = open_the_packet(lead, packet)
    if meanwhile == "a colleague approves":
        director.approve()
    else:
        set_controls(shop)

    assert "Look again" in words(approve(), 409)
    assert shop.paid() == []

    open_the_packet(lead, packet)()
    assert shop.paid() == [60_000_00]


def test_a_form_that_carries_no_outcome_does_nothing(shop, packet, lead):
    assert post(lead, "approvals:approve", packet, revision=1).status_code == 409
    assert raise_by_hand(lead, "448100", "100", foretold="").status_code == 409
    assert shop.paid() == []


def test_the_api_may_name_the_outcome_that_it_expects(shop, packet, lead):
    assert error_code(lead.approve(expected_outcome="first_approval"), 409) == "outcome_changed"
    assert error_code(lead.edit(100_00, expected_outcome="reviewed_again"), 409) == "outcome_changed"
    assert error_code(lead.reject(expected_outcome="paid"), 400)

    assert expect(lead.approve(expected_outcome="paid"), 200)["status"] == "approved"


def test_a_refund_that_was_to_be_reviewed_is_not_paid_once_the_switch_is_cleared(shop, tenant, lead):
    switches.set_switch(Switch.Kind.AUTOMATIC_REFUNDS, tenant=tenant, actor="system")
    form = {"order": "448100", "amount": "100", "reason": "delay"}
    foretold = shown(lead.http.get(url("console:preview_refund"), form))
    switches.clear_switch(Switch.Kind.AUTOMATIC_REFUNDS, tenant=tenant, actor="system")

    assert "Look again" in words(raise_by_hand(lead, "448100", "100", foretold=foretold), 409)
    assert shop.refunds() == []

    raise_by_hand(lead, "448100", "100")
    assert shop.paid() == [100_00]


def test_without_javascript_the_raise_form_shows_the_outcome_and_is_sent_again(shop, lead):
    form = {"request_id": "a", "order": "448100", "amount": "100", "reason": "delay", "why": "They rang."}
    page = lead.http.post(url("console:raise"), form)
    assert "It will be paid now" in words(page, 409)

    lead.http.post(url("console:raise"), form | {"foretold": shown(page)})
    assert shop.paid() == [100_00]


@pytest.mark.parametrize(
    "lose_authority",
    [
        lambda: Membership.objects.filter(role=Role.FINANCE_LEAD).delete(),
        lambda: Membership.objects.filter(role=Role.FINANCE_LEAD).update(role=Role.SUPPORT),
        lambda: User.objects.filter(email__startswith="finance_lead").update(is_active=False),
        lambda: Tenant.objects.update(finance_lead_limit_paise=59_999_00),
    ],
    ids=["left", "moved", "deactivated", "limited"],
)
def test_a_first_approval_is_void_once_its_giver_could_not_give_it(shop, packet, lead, director, lose_authority):
    set_controls(shop, two_approvers_above_paise="1,000")
    lead.approve()
    lose_authority()

    assert f"The first approval, by {lead.email}, is void" in read(director, "approvals:packet", packet)
    assert "Has one of two approvals" not in read(director, "approvals:queue")
    assert expect(director.approve(), 200)["status"] == "pending"

    shop.staff("finance_oncall").approve()
    assert shop.paid() == [60_000_00]


@pytest.mark.parametrize(
    ("role", "control"),
    [
        ("finance_lead", "finance_lead_limit_paise"),
        ("support", "finance_oncall_limit_paise"),
        ("finance_lead", "two_approvers_above_paise"),
    ],
)
def test_a_refund_raised_past_what_one_person_may_release_is_reviewed(shop, director, role, control):
    set_controls(shop, **{control: "1,000"})
    shop.post_order("701", 45_000_00)
    person = shop.staff(role)

    assert "It will be reviewed" in read(person, "console:preview_refund", order="701", amount="45,000", reason="delay")
    raise_by_hand(person, "701", "45,000")
    raise_by_hand(person, "448100", "1,000")

    assert shop.paid() == [1_000_00]
    assert "above ₹1,000" in read(director, "approvals:packet", director.pending()["id"])


def test_a_balance_that_fell_during_review_is_shown_with_the_edit_to_make(shop, packet, lead, director):
    approve = open_the_packet(lead, packet)
    shop_refunds(shop, 100_00)

    assert "Edit it to ₹59,900" in words(approve(), 409)
    assert error_code(lead.approve(), 409) == "balance_changed"
    page = read(lead, "approvals:packet", packet)
    assert "Refundable balance ₹60,000 Now ₹59,900" in page
    assert "Edit it to ₹59,900" in page
    assert "Approve and pay" not in page

    lead.edit(59_900_00)
    director.approve()
    assert shop.paid() == [59_900_00]


def test_a_button_that_said_pay_does_not_close_the_refund(shop, packet, lead):
    approve = open_the_packet(lead, packet)
    shop_refunds(shop, 60_000_00)

    assert "Look again" in words(approve(), 409)
    assert shop.statuses("700") == ["awaiting_approval"]

    assert "the refund is closed" in follow(lead, open_the_packet(lead, packet)())
    assert shop.statuses("700") == ["denied"]


@pytest.mark.parametrize(
    ("amount", "controls", "is_warned"),
    [
        ("55,000", {"finance_director_limit_paise": "1,000"}, True),
        ("55,000", {"two_approvers_above_paise": "1,000"}, True),
        ("55,000", {}, False),
        ("5,000", {"two_approvers_above_paise": "1,000", "finance_director_limit_paise": "1,000"}, True),
        ("5,000", {"two_approvers_above_paise": "1,000"}, False),
    ],
)
def test_an_edit_warns_if_nobody_could_then_approve(shop, packet, lead, amount, controls, is_warned):
    set_controls(shop, finance_oncall_limit_paise="1,000", **controls)

    preview = read(lead, "approvals:preview", packet, revision=1, amount=amount)

    assert ("Nobody would be left to approve it" in preview) == is_warned


def test_under_a_hold_no_form_says_that_money_is_paid(shop, tenant, packet, lead, clock):
    hold_payouts(tenant)
    shop.post_order("701", 100_00, email="arun@example.com")
    pages = [
        read(lead, "console:preview_refund", order="701", amount="100", reason="delay"),
        follow(lead, raise_by_hand(lead, "701", "100")),
        read(lead, "approvals:preview", packet, revision=1, amount="100"),
        read(lead, "approvals:packet", packet),
        follow(lead, open_the_packet(lead, packet)()),
    ]

    for page in map(str.lower, pages):
        assert "payouts are held" in page
        assert not any(claim in page for claim in ("paid now", "released for payment", "and pay"))
    switches.clear_switch(Switch.Kind.PAYOUTS, tenant=tenant, actor="system")
    clock.wait(minutes=1)
    assert sorted(shop.paid()) == [100_00, 60_000_00]


def test_a_refused_raise_leaves_its_form_as_it_was_so_that_a_double_click_is_refused_twice(shop, lead):
    form = {"order": "448100", "amount": "700", "reason": "delay", "why": "Late.", "request_id": "r1"}
    address = reverse("console:raise", args=["nimbuspay"])

    answer = lead.http.post(address, form | {"foretold": "reviewed"}, headers={"HX-Request": "true"})

    assert (answer.status_code, answer["HX-Retarget"], shop.paid()) == (409, "#interruption", [])


def test_no_page_says_that_cash_goes_back_by_itself(shop, lead, director):
    shop.post_order("C1", 0, payments=[{"id": "cash", "amount_paise": 60_000_00, "method": "cod"}])
    raising = read(lead, "console:preview_refund", order="C1", amount="700", reason="delay")
    shop.chat().refund("Order C1 came very late. Please refund it.")
    packet = lead.pending()["id"]
    pages = [
        raising,
        read(lead, "approvals:packet", packet),
        read(lead, "approvals:preview", packet, revision=1, amount="700"),
    ]

    assert all("finance" in page for page in pages)
    assert [words for words in ("paid now", "and pay", "original payment") if words in " ".join(pages)] == []


def test_under_a_hold_nobody_is_told_to_transfer_or_offered_its_approval(shop, lead, director):
    shop.post_order("C1", 0, payments=[{"id": "cash", "amount_paise": 700_00, "method": "cod"}])
    shop.chat().refund("Order C1 came very late. Please refund it.")
    leave_cash_to_finance()
    refund = Refund.objects.get()
    post(lead, "console:switch", kind="payouts", to="set")
    assert "make no transfer" in read(lead, "refunds:exception", refund.pk)

    act(lead, refund, "transfer", bank_reference="UTR123456")
    assert "It is on the bank statement" not in read(director, "refunds:exception", refund.pk)
    post(lead, "console:switch", kind="payouts", to="cleared")
    assert "It is on the bank statement" in read(director, "refunds:exception", refund.pk)
