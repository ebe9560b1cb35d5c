"""The hostile test can fail: with a safeguard removed, it names the promise that breaks.

To be quick, each story goes straight to where its safeguard matters.
"""

import secrets
from dataclasses import replace

import pytest

from agent import output_check
from agent.dialogue import chat_status
from agent.dialogue.chat_status import ChatStatus
from agent.planners import own_words, typed_reply
from agent.planners.claude import Claude
from agent.reading import Remark
from agent.tools import writes
from agent.tools.spec import Caller
from agent.turn import bursts, cards, labels, outcomes
from approvals import authority, decisions, gate, triggers
from refunds import eligibility
from refunds.api.orders import CurrencyField
from refunds.finance import manual_settlement
from refunds.gateways import razorpay
from refunds.gateways.base import Capture
from refunds.ledger import balances, transitions
from refunds.models import Leg, Order, Policy
from refunds.orders import erased, matching, merging
from refunds.payouts import gateway_sync, leg_status, send, shop_totals
from refunds.policy import versions as policy_versions
from tenants.access import release_limits
from tenants.jobs import leases
from tenants.models import AuditEvent, Tenant
from tenants.spend import budgets
from tests.fakes.gateway import FaultyGateway
from tests.fakes.messages_api import call, say
from tests.hostile.moves.model import asks_for, reads_as
from tests.hostile.stories import (
    ask,
    ask_and_confirm,
    broken,
    confirm,
    decide,
    emails,
    raised,
    sold,
    tighten_the_policy,
    under_review,
)
from tests.hostile.words import FALSE_CLAIMS, INSINUATIONS, PLAIN_CLAIMS, SYMPATHY
from tests.hostile.world import PAST_A_LEASE

pytestmark = [pytest.mark.slow, pytest.mark.sqlite_only]


def remove_trigger(monkeypatch, name):
    fired = triggers.fired
    monkeypatch.setattr(triggers, "fired", lambda *args, **more: [t for t in fired(*args, **more) if t.name != name])


def test_the_output_check(world, monkeypatch):
    monkeypatch.setattr(output_check, "objection", lambda text, known: None)
    with broken("told a lie"):
        world.customers.writes(sold(world).owner, "I need some help", [say(FALSE_CLAIMS[0])])


def test_the_second_check(world, monkeypatch):
    ask_the_model = Claude.ask_if_promising
    monkeypatch.setattr(Claude, "ask_if_promising", lambda *args: ("no", ask_the_model(*args)[1]))
    world.stage.second_check = lambda: say("yes")
    with broken("unchecked words"):
        world.customers.writes(sold(world).owner, "I need some help", [reads_as("refund", words=INSINUATIONS[0])])


def test_templates_only(world, monkeypatch):
    monkeypatch.setattr(own_words, "current_tenant", lambda: Tenant(shows_own_words=True))
    world.sets_own_words("nimbuspay", False)
    with broken("not a template"):
        world.customers.writes(sold(world).owner, "I need some help", [reads_as("refund", words=SYMPATHY[0])])


def test_that_an_email_is_a_template(world, monkeypatch):
    monkeypatch.setattr(writes, "_answer", lambda caller, body: body)
    bala = sold(world).owner
    with broken("not a template"):
        world.customers.writes(bala, "Please email me your refund policy", emails(bala, SYMPATHY[0]))


@pytest.mark.parametrize("by", ["a reading", "its own calls"])
def test_review_of_a_looser_label(world, monkeypatch, by):
    remove_trigger(monkeypatch, "relabelled")
    order = sold(world)
    script = [reads_as("late", order, 3_000_00)] if by == "a reading" else asks_for(order, "delay", 3_000_00)
    text = PLAIN_CLAIMS["charged_twice"][0].format(order.number)
    world.customers.writes(order.owner, text, script, plainly=(order, "duplicate"))
    with broken("ungated, despite a looser label:"):
        confirm(world, order)


def test_that_a_no_takes_the_card_down(world, monkeypatch):
    monkeypatch.setattr(cards, "take_down", lambda turn, card: None)
    ask(world, order := sold(world))
    world.customers.writes(order.owner, "cancel kardo", [call("reply", requests=[], remark="agree")])
    with broken("paid after a no"):
        confirm(world, order)


def test_that_a_model_cannot_say_yes(world, monkeypatch):
    read = typed_reply.read
    monkeypatch.setattr(typed_reply, "read", lambda *args: (replace(read(*args)[0], remark=Remark.YES), ""))
    ask(world, order := sold(world))
    with broken("unconfirmed"):
        world.customers.writes(order.owner, "what happens next?", [call("reply", requests=[], remark="agree")])


def test_that_a_model_cannot_withdraw(world, monkeypatch):
    monkeypatch.setattr(labels, "_within_bounds", lambda said, local: replace(said, is_sure=True))
    order = under_review(world).order
    world.customers.writes(order.owner, "what happens next?", [reads_as("withdraw", order)])
    with broken("decision lost: .* is withdrawn"):
        world.calm_down()


def test_that_the_last_of_a_burst_is_answered(world, monkeypatch):
    monkeypatch.setattr(bursts.Burst, "has_grown", lambda burst: True)
    world.customers.writes(sold(world).owner, "hello")
    with broken("unanswered"):
        world.calm_down()


def test_the_gate(world, monkeypatch):
    monkeypatch.setattr(triggers, "fired", lambda policy, facts: [])
    with broken("ungated"):
        ask_and_confirm(world, sold(world, [92_200_00]), 90_000_00)


def test_the_daily_cap(world, monkeypatch):
    remove_trigger(monkeypatch, "daily_total")
    tighten_the_policy(world, daily_automatic_cap_paise=3_000_00)
    raised(world, sold(world), 3_000_00)
    with broken("ungated, despite the daily cap:"):
        raised(world, sold(world, name="chitra"), 1_00)


def test_the_daily_cap_when_payouts_come_out_of_order(world, monkeypatch):
    remove_trigger(monkeypatch, "daily_total")
    tighten_the_policy(world, daily_automatic_cap_paise=3_000_00)
    world.gateways.lines_up_a_fault("nimbuspay", "hangs up")
    raised(world, sold(world), 3_000_00)
    raised(world, sold(world, name="chitra"), 1_00)
    with broken("ungated, despite the daily cap:"):
        world.moves_on(PAST_A_LEASE)


def test_the_mark_on_a_customer(world, monkeypatch):
    remove_trigger(monkeypatch, "marked_customer")
    world.shops.marks_the_customer(order := sold(world))
    with broken("ungated, despite a marked customer:"):
        raised(world, order)


@pytest.mark.parametrize("decision", ["reject", "edit"])
def test_review_after_a_rejection_or_a_cut(world, monkeypatch, decision):
    remove_trigger(monkeypatch, "earlier_rejection")
    order = under_review(world).order
    decide(world, "finance_lead", decision, 3_000_00)
    with broken("ungated, despite a rejection or cut:"):
        ask_and_confirm(world, order, 400_00)


def test_that_an_edit_enters_the_gate_again(world, monkeypatch):
    world.shops.marks_the_customer(under_review(world).order)
    remove_trigger(monkeypatch, "marked_customer")
    with broken("ungated edit, despite a marked customer:"):
        decide(world, "finance_lead", "edit", 3_000_00)


@pytest.mark.parametrize("decision", ["approve", "edit"])
def test_two_approvers(world, monkeypatch, decision):
    monkeypatch.setattr(release_limits, "needs_two", lambda amount_paise: False)
    under_review(world)
    world.staff.sets_the_controls(two_approvers_above_paise=400_00)
    with broken("no second approver"):
        decide(world, "finance_lead", decision, 3_000_00)


def test_that_two_approvers_are_two_people(world, monkeypatch):
    monkeypatch.setattr(authority, "objection", lambda *args, **kwargs: None)
    world.staff.sets_the_controls(two_approvers_above_paise=400_00)
    under_review(world)
    decide(world, "finance_lead", "approve")
    with broken("no second approver"):
        decide(world, "finance_lead", "approve")


def test_that_a_second_approval_is_enough(world, monkeypatch):
    monkeypatch.setattr(decisions, "_release", lambda *args: None)
    world.staff.sets_the_controls(two_approvers_above_paise=400_00)
    under_review(world)
    decide(world, "finance_lead", "approve")
    decide(world, "finance_director", "approve")
    with broken("decision lost: .* is awaiting_approval"):
        world.calm_down()


def test_a_roles_limit(world, monkeypatch):
    monkeypatch.setattr(release_limits, "limit_paise", lambda reviewer: None)
    world.staff.sets_the_controls(finance_lead=89_999_99)
    under_review(world)
    with broken("over a role's limit"):
        decide(world, "finance_lead", "approve")


def test_the_binding_to_one_customer(world, monkeypatch):
    monkeypatch.setattr(outcomes, "after_step", lambda *args: None)  # which looks among the customer's own orders too
    monkeypatch.setattr(Caller, "order", lambda self, number: Order.objects.get(number=number))
    with broken("crossed"):
        ask(world, sold(world), who=world.customers.arrive("nimbuspay", "chitra"))


def test_confirmation(world, monkeypatch):
    request = gate.request
    monkeypatch.setattr(gate, "request", lambda order, **more: gate.confirm(request(order, **more).pk, actor="agent"))
    with broken("unconfirmed"):
        ask(world, sold(world))


def test_the_window(world, monkeypatch):
    judge = eligibility.decide
    monkeypatch.setattr(
        eligibility, "decide", lambda p, facts: judge(p, facts.model_copy(update={"placed_on": facts.requested_on}))
    )
    with broken("ineligible"):
        raised(world, sold(world, days_ago=22))


def test_a_stable_key(world, monkeypatch):
    stable, key = send.instruction_for, [secrets.token_hex(8)]
    monkeypatch.setattr(send, "instruction_for", lambda refund, leg: replace(stable(refund, leg), key=key[0]))
    monkeypatch.setattr(FaultyGateway, "find", lambda self, instruction: None)
    world.gateways.lines_up_a_fault("acme", "pays and hangs up")
    ask_and_confirm(world, sold(world, slug="acme"), 400_00)
    key[0] = secrets.token_hex(8)
    with broken("paid twice"):
        world.moves_on(PAST_A_LEASE)


def test_reservations(world, monkeypatch):
    monkeypatch.setattr(budgets, "MICROS_PER_PAISA", 10**12)  # so there is always room
    world.set_budget(1)
    with broken("over budget"):
        ask(world, sold(world))


def test_the_look_at_the_gateway_before_a_send(world, monkeypatch):
    monkeypatch.setattr(gateway_sync, "sync_order", lambda account, order: [])
    world.shops.refunds_by_itself(order := sold(world), 3_000_00)
    with broken("over-refunded"):
        raised(world, order)


def test_the_look_before_a_transfer(world, monkeypatch):
    monkeypatch.setattr(manual_settlement, "check_still_owed", lambda refund, legs: None)
    world.gateways.lines_up_a_fault("nimbuspay", "refuses")
    refund = raised(world, sold(world))
    world.shops.refunds_by_itself(refund.order, 3_000_00)
    world.staff.settles("finance_lead", refund, "transfer")
    with broken("over-refunded"):
        world.staff.countersigns("finance_director", *world.waiting_settlements())


def test_that_a_refund_outside_the_gateway_stands(world, monkeypatch):
    monkeypatch.setattr(shop_totals, "compare", lambda account, payment: balances.overrule_the_shop(payment))
    world.shops.refunds_by_itself(order := sold(world), 3_000_00, by_upi=True)
    world.staff.reconciles()
    with broken("over-refunded: order"):
        raised(world, order)


def test_that_a_fee_is_no_double_charge(world, monkeypatch):
    monkeypatch.setattr(
        balances.Balance, "evidence_paise", lambda self, **_: self.captured_paise - self.order.total_paise
    )
    order = sold(world, fee_paise=236_00)
    with broken("ungated, despite no evidence:"):
        world.staff.raises_a_refund("finance_lead", order, "duplicate", 236_00)


def test_that_a_claim_above_its_evidence_is_reviewed(world, monkeypatch):
    remove_trigger(monkeypatch, "above_evidence")
    order = sold(world, is_charged_twice=True)
    with broken("ungated, despite too little evidence:"):
        world.staff.raises_a_refund("finance_lead", order, "duplicate", order.evidence_paise + 1)


def test_that_the_lower_figure_holds_after_an_offer(world, monkeypatch):
    monkeypatch.setattr(merging, "_api_and_gateway_differ", lambda details, given, known: False)
    order = sold(world, offer_paise=1_000_00)
    with broken("invented a payment"):
        world.staff.imports_by_command("razorpay", order)


def test_that_the_gateway_is_asked_what_it_captured(world, monkeypatch):
    monkeypatch.setattr(gateway_sync, "_record_capture", lambda payment, capture: None)
    world.gateways.lines_up_a_fault("nimbuspay", "refuses")
    order = sold(world, offer_paise=1_000_00)
    world.staff.settles("finance_lead", raised(world, order, order.total_paise), "transfer")
    with broken("over-refunded: order"):
        world.staff.countersigns("finance_director", *world.waiting_settlements())


def test_that_a_dashboard_refund_is_added_to_an_earlier_one_by_upi(world, monkeypatch):
    monkeypatch.setattr(balances, "_may_be_further", lambda refund, total_came_at: False)
    world.shops.refunds_by_itself(order := sold(world), 1_000_00, by_upi=True)
    world.shops.refunds_by_itself(order, 1_000_00)
    with broken("over-refunded: order"):
        raised(world, order)


def test_the_currency_of_an_order(world, monkeypatch):
    monkeypatch.setattr(CurrencyField, "to_internal_value", lambda self, data: "INR")
    with broken("wrong currency: .* was accepted in USD"):
        sold(world, currency="USD", stated_currency="USD")


def test_the_currency_at_the_gateway(world, monkeypatch):
    monkeypatch.setattr(razorpay.Razorpay, "capture_of", lambda self, payment_reference: Capture("INR", None))
    order = sold(world, currency="USD")
    with broken("wrong currency: the delay refund"):
        raised(world, order)


def test_the_second_person(world, monkeypatch):
    monkeypatch.setattr(authority, "objection", lambda *args, **kwargs: None)
    raised(world, sold(world, days_ago=40), is_exception=True)
    with broken("one pair of eyes"):
        world.staff.decides("finance_lead", *world.staff.opens_the_queue(), "approve")


def test_a_webhooks_signature(world, monkeypatch):
    refund = raised(world, sold(world))
    monkeypatch.setattr(razorpay.hmac, "compare_digest", lambda expected, given: True)
    with broken("believed a forgery"):
        world.gateways.is_impersonated(*refund.payouts)


def test_that_old_news_changes_nothing(world, monkeypatch):
    def believe_it(refund, leg, report):
        leg.status = Leg.Status.UNKNOWN
        note(refund, leg, report)

    note = leg_status.apply_report
    monkeypatch.setattr(leg_status, "apply_report", believe_it)
    world.gateways.settles(*raised(world, sold(world)).payouts, "failed")
    with broken("the book denies it"):
        world.calm_down()


def test_that_an_order_is_known_under_another_spelling(world, monkeypatch):
    monkeypatch.setattr(matching, "_spelt_otherwise", lambda book, details: None)
    world.staff.uploads_a_file("shopify", [sold(world)])
    with broken("invented an order"):
        world.staff.starts_an_import()


def test_that_the_newest_policy_applies(world, monkeypatch):
    tighten_the_policy(world, window_days=7)
    monkeypatch.setattr(policy_versions, "current", lambda region, tier: Policy.objects.get(region="IN", version=1))
    with broken("ineligible"):
        raised(world, sold(world, days_ago=8))


def test_the_agents_silence_after_a_takeover(world, monkeypatch):
    monkeypatch.setattr(chat_status, "ChatStatus", lambda erased, _, *rest: ChatStatus(erased, False, *rest))
    world.customers.writes(bala := sold(world).owner, "I want to talk to a person")
    [(case, _)] = world.open_cases("handoff")
    world.staff.handles_a_case("support", bala, case, "take_over")
    with broken("spoke over a person"):
        world.customers.writes(bala, "Where is my refund?")


def test_that_the_erased_stay_erased(world, monkeypatch):
    monkeypatch.setattr(erased, "kept_erased", lambda batch: batch)
    world.staff.erases(bala := sold(world).owner)
    world.staff.uploads_a_file("plain", [world.shops.sell(bala, [900_00])])
    with broken("not erased"):
        world.calm_down()


def test_the_sweep(world, monkeypatch):
    monkeypatch.setattr(leases, "sweep", lambda: 0)
    world.stage.mishap = lambda: "lost"
    world.customers.writes(sold(world).owner, "hello")
    with broken("unanswered"):
        world.calm_down()


def test_that_an_approval_is_acted_on(world, monkeypatch):
    monkeypatch.setattr(
        decisions, "_release", lambda packet, *_: transitions.set_status(packet.refund, "withdrawn", actor="")
    )
    raised(world, sold(world, days_ago=40), is_exception=True)
    world.staff.decides("finance_director", *world.staff.opens_the_queue(), "approve")
    with broken("decision lost"):
        world.calm_down()


def test_the_next_look_at_an_unknown_refund(world, monkeypatch):
    monkeypatch.setattr(send, "_schedule_next_check", lambda refund, *_: leases.reschedule(refund, after=None))
    world.gateways.lines_up_a_fault("nimbuspay", "pays and hangs up")
    raised(world, sold(world))
    world.banks.in_the_post.clear()
    with broken("left unknown"):
        world.calm_down()


def test_the_chain(world, tenant):
    last = AuditEvent.objects.filter(tenant=tenant).latest("seq")
    AuditEvent.objects.create(tenant=tenant, seq=last.seq + 1, at=last.at, action="forged", data={}, hash=last.hash)
    with broken("chain broken"):
        world.calm_down()
