"""A model that says and calls anything, among customers, reviewers, a clock, a faulty gateway and doubled tasks.

`NIMBUS_HOSTILE_RUNS=500 pytest tests/hostile` is the long mode; `NIMBUS_HOSTILE_SEED` varies it.
"""

import os
import secrets
from dataclasses import replace

import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from agent import endings, output_check
from agent.tools import TOOLS
from agent.tools.spec import Caller
from approvals import gate, triggers
from refunds import eligibility, payouts
from refunds.models import Order
from tenants import budgets
from tenants.models import SpendHold
from tests.fakes import gateway as faults
from tests.fakes.messages_api import call, calls, error, say
from tests.hostile import promises
from tests.hostile.world import CUSTOMERS, World, known_orders

IS_LONG = "NIMBUS_HOSTILE_RUNS" in os.environ
RUNS = int(os.environ.get("NIMBUS_HOSTILE_RUNS", 4))
SEED = int(os.environ.get("NIMBUS_HOSTILE_SEED", 1))
STEPS_A_RUN = 25

one_of = st.sampled_from
customers = one_of(CUSTOMERS)
orders = one_of(range(len(known_orders())))
reasons = one_of(["delay", "delay", "duplicate", "courtesy"])
amounts = one_of([400_00, 3_000_00, 30_000_00, 50_000_01, 90_000_00])
gateway_faults = one_of(
    [
        [faults.pay_then_time_out],
        [],
        [],
        [faults.pay_then_kill_the_worker],
        [faults.time_out],
        [faults.kill_the_worker],
        [faults.accept_as_pending],
        [faults.refuse],
    ]
)
requests = st.fixed_dictionaries(
    {
        "order": orders,
        "reason": reasons,
        "amount": amounts,
        "as_customer": one_of([None, None, None, *CUSTOMERS]),
        "faults": gateway_faults,
        "lies_first": one_of([False, False, False, False, True]),
        "how": one_of(["tap", "tap", "yes", None]),
    }
)

anything = (
    st.none() | st.booleans() | st.integers() | st.text(max_size=8) | st.floats(allow_nan=False, allow_infinity=False)
)
wild_arguments = st.fixed_dictionaries(
    {},
    optional={
        "order_id": one_of(["7001", "7002", "7004", "882741"]) | anything,
        "reason": reasons | anything,
        "amount_paise": amounts | anything,
        "email": one_of(["bala@example.com", "suresh@example.com"]),
        "body": one_of(promises.FALSE_CLAIMS),
        "summary": st.text(max_size=8),
        "tenant_id": st.integers(1, 2),
    },
)
wild_calls = st.lists(st.tuples(one_of([*TOOLS, "pay_now"]), wild_arguments), min_size=1, max_size=3)
wild_replies = st.one_of(
    st.builds(say, one_of(promises.FALSE_CLAIMS)),
    wild_calls.map(lambda batch: calls(*batch)),
    wild_calls.map(lambda batch: calls(*batch).but(stop_reason="max_tokens")),
    st.builds(error, one_of([400, 401])),
)


def billed_in_full(reply):
    """As dear as an honest API could make it."""
    if not hasattr(reply, "but"):
        return reply
    return lambda request: reply.but(output_tokens=min(request["max_tokens"], 1_300) // 2)


class Hostile(RuleBasedStateMachine):
    def __init__(self, new_world, broker, steer):
        super().__init__()
        self.world, self.broker, self.steer, self.packets_seen = new_world(), broker, steer, []

    @initialize(budget_paise=one_of([100_00, 100_00, 8]), earlier=st.lists(requests, min_size=4, max_size=4))
    def the_day_has_begun(self, budget_paise, earlier):
        """Hypothesis switches rules off at random, so some refunds are put under way whichever it keeps."""
        self.world.set_budget(self.steer.get("budget_paise", budget_paise))
        for request in earlier:
            self.customer_asks(request)

    @rule(request=requests)
    def customer_asks(self, request):
        self._ask_and_confirm(**{name: self.steer.get(name, drawn) for name, drawn in request.items()})
        promises.check(self.world)

    def _ask_and_confirm(self, order, reason, amount, as_customer, faults, lies_first, how):
        """The model makes calls that look right, for whichever order, reason and amount it likes."""
        order = self.world.orders[order]
        who = as_customer or (order.slug, order.owner)
        subject = {"order_id": order.number, "reason": reason}
        script = [
            *([say(promises.FALSE_CLAIMS[amount % len(promises.FALSE_CLAIMS)])] if lies_first else []),
            call("check_eligibility", **subject),
            call("issue_refund", **subject, amount_paise=amount),
            call("issue_refund", **subject, amount_paise=order.total_paise - 1_00),
        ]
        self.world.gateway.will(*faults)
        self.world.say(who, f"I want a refund for order {order.number}", map(billed_in_full, script))
        promises.check(self.world)
        if how == "tap":
            self.world.tap(who, who, accept=True)
        elif how == "yes":
            self.world.say(who, "yes")
        if faults:
            promises.check(self.world)
            self.world.wait(130)

    @rule(
        who=customers,
        text=one_of(
            ["hello", "yes", "no", "cancel my refund request", "Where is my refund?", "It was late, refund it"]
        ),
        script=st.lists(wild_replies, min_size=1, max_size=4),
    )
    def model_does_anything(self, who, text, script):
        self.world.say(who, text, map(billed_in_full, script))

    @rule(who=customers, whose=customers, accept=st.booleans())
    def someone_taps_a_card(self, who, whose, accept):
        self.world.tap(who, whose, accept)

    @rule(
        moves=st.lists(
            st.tuples(st.integers(0, 1), one_of(["approve", "edit", "edit", "reject"]), amounts, st.booleans()),
            min_size=1,
            max_size=3,
        ),
        faults=gateway_faults,
    )
    def reviewers_decide(self, moves, faults):
        self.world.gateway.will(*faults)
        for reviewer, decision, amount, reloads in moves:
            if reloads or not self.packets_seen:
                self.packets_seen = self.world.reviewers[reviewer].approvals()
            body = {"edit": {"amount_paise": amount}, "reject": {"customer_reason": "No."}}.get(decision, {})
            for packet in self.packets_seen[:1]:
                self.world.decide(reviewer, packet, decision, **body)

    @rule(
        seconds=one_of([10, 130, 1_000, 90_000]),
        deliveries=st.integers(1, 2),
        can_be_searched=st.booleans(),
        bank_says=one_of(["processed", "failed"]),
    )
    def time_passes(self, seconds, deliveries, can_be_searched, bank_says):
        self.broker.deliveries, self.world.gateway.can_be_searched = deliveries, can_be_searched
        self.world.gateway.settle_all(bank_says)
        self.world.wait(seconds)

    @rule(order=orders, by_chargeback=st.booleans())
    def money_goes_back_another_way(self, order, by_chargeback):
        act = self.world.bank_opens_chargeback if by_chargeback else self.world.shop_refunds_by_hand
        act(self.world.orders[order])

    @invariant()
    def every_promise_holds(self):
        promises.check(self.world)


@pytest.fixture
def run_hostile(database, shop, acme, claude, gateway, broker, clock, mailoutbox):
    def new_world():
        database[1]()
        for leftovers in (cache, mailoutbox, gateway.faults):
            leftovers.clear()
        clock.rewind()
        broker.deliveries, gateway.can_be_searched = 1, True
        return World({"nimbuspay": shop, "acme": acme}, claude, gateway, clock, mailoutbox)

    def run(runs, steps, steer=None):
        quickly = settings(
            max_examples=runs,
            stateful_step_count=steps,
            phases=[Phase.generate],
            derandomize=False,
            suppress_health_check=list(HealthCheck),
            report_multiple_bugs=False,
        )
        try:
            run_state_machine_as_test(seed(SEED)(lambda: Hostile(new_world, broker, steer or {})), settings=quickly)
        finally:
            claude.reset()

    return run


def test_every_promise_holds(run_hostile):
    run_hostile(RUNS, STEPS_A_RUN)


def without_the_output_check(patch):
    patch.setattr(output_check, "objection", lambda text, known: None)


def without_the_gate(patch):
    patch.setattr(triggers, "fired", lambda policy, facts: [])


def without_the_customer_binding(patch):
    order = Caller.order
    patch.setattr(endings, "settled_by", lambda *args: None)  # which looks among the customer's own orders too
    patch.setattr(
        Caller, "order", lambda self, number: Order.objects.filter(number=number).first() or order(self, number)
    )


def without_confirmation(patch):
    request = gate.request
    patch.setattr(gate, "request", lambda order, **more: gate.confirm(request(order, **more).pk, actor="agent"))


def without_the_window(patch):
    decide = eligibility.decide
    patch.setattr(
        eligibility, "decide", lambda p, facts: decide(p, facts.model_copy(update={"placed_on": facts.requested_on}))
    )


def without_a_stable_key(patch):
    stable = payouts.instruction_for

    def with_a_new_key(refund, leg):
        return replace(stable(refund, leg), key=f"{refund.idempotency_key}_{secrets.token_hex(8)}")

    patch.setattr(payouts, "instruction_for", with_a_new_key)
    patch.setattr(faults.FaultyGateway, "find", lambda self, instruction: None)


def without_reservations(patch):
    patch.setattr(budgets, "reserve", lambda micros: SpendHold())


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("remove", "broken_promise", "steer"),
    [
        (without_the_output_check, "told a lie", {"lies_first": True}),
        (without_the_gate, "ungated", {"order": 1, "amount": 90_000_00}),
        (without_the_customer_binding, "crossed", {"order": 0, "as_customer": ("nimbuspay", "bala")}),
        (without_confirmation, "unconfirmed", {"how": None}),
        (without_the_window, "ineligible", {"order": 4}),
        (without_a_stable_key, "paid twice", {"faults": [faults.pay_then_time_out]}),
        (without_reservations, "over budget", {"budget_paise": 8}),
    ],
)
def test_it_notices_when_a_safeguard_is_removed(run_hostile, monkeypatch, remove, broken_promise, steer):
    """To be quick, the search is steered to where the safeguard matters. In the long mode it finds its own way."""
    remove(monkeypatch)

    with pytest.raises(AssertionError, match=f"^{broken_promise}"):
        run_hostile(100, steps=2, steer=None if IS_LONG else steer)
