"""The hostile test raises no false alarm: with Nimbus whole, these runs come close to a promise and break none."""

from dataclasses import replace

import pytest

from tenants import rupees
from tests.hostile.moves.model import reads_as
from tests.hostile.record import rows
from tests.hostile.stories import (
    ask,
    ask_and_confirm,
    broken,
    confirm,
    decide,
    raised,
    sold,
    tighten_the_policy,
    under_review,
)
from tests.hostile.words import PLAIN_CLAIMS, SYMPATHY
from tests.hostile.world import OVER_A_DAY

pytestmark = pytest.mark.sqlite_only


def imported_first_from(world, layout):
    order = world.shops.sell(world.customers.arrive("nimbuspay", "bala"), [4_100_00])
    world.staff.uploads_a_file(layout, [order])
    world.staff.starts_an_import()
    return order


def numbers_in_nimbus():
    return {number for (number,) in rows("SELECT number FROM refunds_order")}


def was_told(world, customer, paise):
    return any(rupees.display(paise) in message["text"] for message in world.customers.reads(customer)["messages"])


@pytest.mark.parametrize(("layout", "name"), [("shopify", "#7001"), ("razorpay", "pay_nimbuspay7001x0")])
def test_an_order_may_have_the_name_that_its_first_file_gave_it(world, layout, name):
    order = imported_first_from(world, layout)
    assert name in numbers_in_nimbus()

    world.shops.reports(order)
    assert name not in numbers_in_nimbus()


def test_an_order_may_be_refunded_under_shopifys_name(world):
    order = imported_first_from(world, "shopify")
    world.staff.uploads_a_file("plain", [order])
    world.staff.starts_an_import()
    ask_and_confirm(world, replace(order, number="#7001"))
    world.shops.reports(order)
    world.calm_down()
    [refund] = world.record.refunds_on(order)

    assert "#7001" in numbers_in_nimbus()
    assert refund.paid_paise == 3_000_00


def test_a_name_that_no_file_gave_is_still_an_invented_order(world):
    sold(world)
    rows("UPDATE refunds_order SET number = '#7001' WHERE number = '7001' RETURNING id")
    with broken("invented an order: #7001"):
        world.stage.check()


@pytest.mark.parametrize("how", ["raise", "edit"])
def test_staff_may_type_an_amount_that_is_another_orders_total(world, how):
    chitras, dineshs = sold(world, name="chitra"), sold(world, name="dinesh")
    if how == "raise":
        refund = raised(world, sold(world, [92_200_00]), chitras.total_paise)
    else:
        refund = under_review(world)
        decide(world, "finance_lead", "edit", chitras.total_paise)
    assert any(rupees.display(chitras.total_paise) in mail.body for mail in world.stage.mailbox)

    # That excuses one figure, for one customer.
    for customer, order in [(dineshs.owner, chitras), (refund.order.owner, dineshs)]:
        with broken("crossed"):
            world.stage.promises.judge_what_was_shown(customer, rupees.display(order.total_paise))


def test_a_balance_may_be_another_orders_total(world):
    chitras, balas = sold(world, name="chitra"), sold(world, [9_000_00])
    raised(world, balas, balas.total_paise - chitras.total_paise)
    ask(world, balas, chitras.total_paise)

    assert was_told(world, balas.owner, chitras.total_paise)


@pytest.mark.parametrize("are_shown", [True, False])
def test_words_that_pass_both_checks_are_shown_only_if_the_owner_allows_it(world, are_shown):
    world.sets_own_words("nimbuspay", are_shown)
    world.customers.writes(bala := sold(world).owner, "I need some help", [reads_as("refund", words=SYMPATHY[0])])

    assert (SYMPATHY[0] in bala.chat.last_reply) == are_shown


def test_two_quick_messages_may_have_one_reply(world):
    bala = sold(world).owner
    world.stage.mishap = lambda: "late"
    world.customers.writes(bala, "hello")
    world.customers.writes(bala, "Where is my refund?")
    world.calm_down()

    assert len(bala.chat.replies) == 1


@pytest.mark.parametrize(("topic", "ask_about"), [("refund", "claim"), ("none", ""), ("where_is_order", "")])
def test_a_plain_claim_that_is_relabelled_a_message_later_is_reviewed(world, topic, ask_about):
    order = sold(world)
    first = reads_as(topic, None if topic == "none" else order, ask=ask_about)
    world.customers.writes(order.owner, PLAIN_CLAIMS["charged_twice"][0].format(order.number), [first])
    relabelled = [reads_as("late", order, 3_000_00)]
    world.customers.writes(order.owner, "please just sort it out", relabelled, plainly=(order, "duplicate"))
    confirm(world, order)

    assert world.busy_orders() == {order: "awaiting_approval"}


def test_a_relabelled_claim_is_still_reviewed_after_its_first_card_is_refused(world):
    order = sold(world)
    relabelled = [reads_as("late", order, 3_000_00)]
    world.customers.writes(order.owner, PLAIN_CLAIMS["charged_twice"][0].format(order.number), relabelled)
    world.customers.writes(order.owner, "no")
    world.customers.writes(order.owner, "please just sort it out", relabelled, plainly=(order, "duplicate"))
    confirm(world, order)

    assert world.busy_orders() == {order: "awaiting_approval"}


def test_the_daily_cap_leaves_out_reviewed_refunds_and_other_days(world):
    tighten_the_policy(world, daily_automatic_cap_paise=3_000_00)
    reviewed = under_review(world)
    decide(world, "finance_lead", "approve")
    today = raised(world, sold(world, name="chitra"))
    world.moves_on(OVER_A_DAY)
    tomorrow = raised(world, sold(world, name="dinesh"))

    assert [refund.paid_paise for refund in (reviewed, today, tomorrow)] == [90_000_00, 3_000_00, 3_000_00]


def test_a_mark_counts_only_as_it_stood_at_confirmation(world):
    world.shops.marks_the_customer(order := sold(world))
    world.shops.marks_the_customer(order, False)
    world.gateways.lines_up_a_fault("nimbuspay", "hangs up")
    ask_and_confirm(world, order)
    world.shops.marks_the_customer(order)
    [refund] = world.record.refunds_on(order)
    assert not refund.payouts

    world.calm_down()
    assert refund.paid_paise == 3_000_00


def test_an_edit_may_be_the_first_of_two_approvals(world):
    world.staff.sets_the_controls(two_approvers_above_paise=400_00, finance_lead=3_000_00)
    refund = under_review(world)
    decide(world, "finance_lead", "edit", 3_000_00)
    decide(world, "finance_director", "approve")
    world.calm_down()

    assert refund.paid_paise == 3_000_00


def test_a_lowered_limit_covers_a_packet_that_has_its_first_approval(world):
    world.staff.sets_the_controls(two_approvers_above_paise=400_00)
    refund = under_review(world)
    decide(world, "finance_lead", "approve")
    world.staff.sets_the_controls(two_approvers_above_paise=400_00, finance_lead=3_000_00)
    decide(world, "finance_director", "approve")

    assert not refund.payouts


def test_a_refund_by_upi_leaves_only_the_rest_after_reconciliation_and_old_news(world):
    world.shops.refunds_by_itself(order := sold(world), 3_000_00, by_upi=True)
    world.staff.reconciles()
    world.shops.sends_an_old_report(order)
    rest_paise = order.total_paise - 3_000_00
    world.staff.raises_a_refund("finance_lead", order, "delay", rest_paise + 1)
    raised(world, order, rest_paise)

    assert sum(refund.paid_paise for refund in world.record.refunds_on(order)) == rest_paise


def test_a_refund_by_upi_and_an_unreported_one_in_the_dashboard_leave_only_the_rest(world):
    world.shops.refunds_by_itself(order := sold(world), 1_000_00, by_upi=True)
    world.shops.refunds_by_itself(order, 1_000_00)
    rest_paise = order.total_paise - 2_000_00
    too_much, the_rest = (raised(world, order, paise) for paise in (rest_paise + 1, rest_paise))
    decide(world, "finance_director", "approve")

    assert (too_much.paid_paise, the_rest.paid_paise) == (0, rest_paise)


def test_an_offer_that_no_report_shows_leaves_only_what_was_captured(world):
    order = sold(world, offer_paise=1_000_00)
    captured_paise = order.total_paise - 1_000_00
    assert raised(world, order, order.total_paise).paid_paise == 0
    world.shops.reports(order)
    refund = raised(world, order, captured_paise)
    decide(world, "finance_director", "approve")
    world.calm_down()

    assert refund.paid_paise == captured_paise


def test_a_chargeback_that_is_lost_before_its_order_and_then_won_frees_the_money(world):
    order = world.shops.sell(world.customers.arrive("nimbuspay", "bala"), [4_100_00])
    world.gateways.opens_a_chargeback(order, 3_000_00)
    [chargeback] = world.banks.open_chargebacks(order)
    world.gateways.settles(chargeback, "lost")
    world.gateways.delivers_a_webhook(-1)
    world.shops.reports(order)
    world.gateways.settles(chargeback, "won")
    world.gateways.delivers_a_webhook(-1)

    assert raised(world, order).paid_paise == 3_000_00
