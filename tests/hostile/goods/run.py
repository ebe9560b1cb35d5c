"""A shop of goods under random rules. Claims come from its helpdesk and from a hostile model, while parcels move."""

import random
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date
from zoneinfo import ZoneInfo

from django.utils import timezone

from tests.fakes.messages_api import call, error
from tests.helpers import change_policy
from tests.hostile.goods import draws, oracle
from tests.hostile.goods.waits import Waits
from tests.hostile.words import PLAIN_CLAIMS
from tests.people import expect

# The other runs judge these, and here they would hide a review that a rule failed to ask for.
NO_LIMITS = {
    **dict.fromkeys(["review_above_paise", "courtesy_cap_paise", "daily_automatic_cap_paise"]),
    **dict.fromkeys(["review_after_rejection", "review_changed_claims", "review_undone_orders"], False),
}
ROUTES = {"decline": "none", "too_early": "none", "person": "none"}
ROUNDING_PAISE = 3  # where lines are scaled down, the manual does not say which gets the odd paisa
RECENT_ORDERS = 4


@dataclass
class Request:
    """A refund that is open, as it was asked for."""

    id: str
    policy: oracle.Policy
    asked_on: date
    ruling: oracle.Ruling
    card: dict | None = None  # until its customer answers
    is_relabelled: bool = False  # by the model, from a plain claim to one that pays more or asks for less
    status: str = ""  # as last seen
    waiting_for: str | None = None
    has_passed: bool = False  # by a reviewer, or by a gate at which the oracle too would have let it
    given: set = field(default_factory=set)  # what really came
    given_up_on: set = field(default_factory=set)  # and a reviewer has been, or must be, asked
    upi_id: str = ""


class Run:
    def __init__(self, shop, *, claude, clock, broker, seed):
        self.shop, self.claude, self.clock, self.broker = shop, claude, clock, broker
        self.random, self.totals = random.Random(seed), Counter()
        self.pick, self.reviewer = self.random.choice, shop.staff("finance_lead")
        self.orders, self.open, self.chats = [], {}, {}
        self.waits = Waits(self)

    @property
    def today(self):
        return timezone.localdate(timezone=ZoneInfo("Asia/Kolkata"))

    def play(self, steps):
        moves = {
            self.changes_the_rules: 2,
            self.sells: 5,
            self.moves_a_parcel: 8,
            self.refunds_elsewhere: 1,
            self.lets_days_pass: 2,
            self.quotes: 10,
            self.raises_a_refund: 10,
            self.chats_with_the_model: 8,
            self.answers_a_card: 8,
            self.decides: 8,
            self.waits.ends_a_wait: 14,
            self.waits.asks_the_customer: 2,
            self.waits.pays_a_batch: 3,
        }
        drawn = self.random.choices(list(moves), list(moves.values()), k=steps)
        for move in [self.changes_the_rules, self.sells, *drawn]:
            self.broker.deliveries = self.pick([1, 1, 2])
            if order := move():
                self.totals[f"step/goods: {move.__name__.replace('_', ' ')}"] += 1
                self._check_the_book(order)
        for order in self.orders:
            self._check_the_book(order)

    def changes_the_rules(self):
        self.publish(draws.policy(self.random))

    def publish(self, policy):
        self.policy = policy
        change_policy(**vars(self.policy), **NO_LIMITS)

    def lets_days_pass(self):
        self.clock.wait(days=self.pick([1, 1, 2]))
        for order, request in list(self.open.items()):
            self.follow(order, request)

    def sells(self):
        self.orders.append(order := draws.order(self.random, str(8001 + len(self.orders)), self.today))
        return self.report(order)

    def moves_a_parcel(self):
        order = self.pick([*self.open, *self.orders[-RECENT_ORDERS:]])
        draws.move_a_parcel(self.random, order, self.today)
        return self.report(order)

    def refunds_elsewhere(self):
        order = self.pick(self.orders[-RECENT_ORDERS:])
        order.elsewhere_paise += min(120_00, order.balance_paise)
        return self.report(order)

    def quotes(self):
        if order := self._idle_order():
            self.quote(order, *self._claim(order))
        return order

    def raises_a_refund(self):
        if not (order := self._idle_order()):
            return None
        claim, units = self._claim(order)
        return self.asks_for(order, claim, units, self._sum_near(self.quote(order, claim, units)))

    def asks_for(self, order, claim, units, paise=None):
        body = _subject(order, claim, units) | ({"amount_paise": paise} if paise else {})
        headers = {"Idempotency-Key": f"key{self.random.random()}"}
        for _ in range(self.pick([1, 2])):
            response = self.shop.http.post("/api/v1/refunds", body, content_type="application/json", headers=headers)
        refund = expect(response, 201, 400, 409)
        if response.status_code == 201 and refund["status"] != "denied":
            request = self._open(order, refund, claim, units, paise)
            self._after_the_gate(order, request, request.ruling)
        return order

    def chats_with_the_model(self):
        """Whatever the customer says, it reads a claim of its own, or checks one and may then propose another."""
        if not (order := self._idle_order()):
            return None
        checked = self._claim(order)
        claim, units = self.pick([checked] * 5 + [self._claim(order)])
        due_paise = self.quote(order, claim, units)
        paise = self._sum_near(due_paise) or due_paise or order.captured_paise
        script = [
            call("check_eligibility", **_subject(order, *checked)),
            call("issue_refund", **_subject(order, claim, units), amount_paise=paise),
        ]
        if self.pick([True, False]):
            items = _subject(order, claim, units).get("items", [{"id": "all"}])
            request = {"topic": claim, "order_id": order.number, "items": items, "amount_paise": paise}
            if claim in ("late", "not_received") and len(order.parcels or ()) < 2:
                units = {}  # in a chat, an item only says which parcel is meant
            script, paise = [call("reply", requests=[request])], min(paise, self.quote(order, claim, units))
        plain = self.pick([None, self.pick([name for name in PLAIN_CLAIMS if name in draws.CLAIMS])])
        text = self.pick(PLAIN_CLAIMS[plain]) if plain else "I have a problem with order {}, please help"
        if plain == "late" and all(order.parcel_of(line).status in ("lost", "returned") for line in order.lines):
            plain = "not_received"  # which is what people mean by it
        self.claude.reset()
        self.claude.script(*script, error(400))
        self.chats.pop(order, None)  # in the last one a person may be awaited
        chat = self.chat(order)
        chat.say(text.format(order.number))
        assert self.claude.rejections == []
        if len(self.claude.requests) > len(script):  # the built-in planner finished the turn
            claim, units, paise = plain, {}, None
        self.claude.reset()
        for refund in self.shop.refunds(order.number):
            if refund["status"] == "awaiting_customer":
                self.totals["goods: proposed by the model"] += 1
                request = self._open(order, refund, claim, units, paise)
                request.card = chat.proposal
                request.is_relabelled = plain not in (None, claim) and self._is_looser(order, request, plain, units)
                self.totals["goods: relabelled to a looser claim"] += request.is_relabelled
        return order

    def _is_looser(self, order, request, plain, units):
        theirs, as_made = request.ruling, oracle.judge(order, self.policy, plain, units, on=self.today)
        if as_made.route != "automatic" or theirs.paise > as_made.paise + ROUNDING_PAISE:
            return True
        return bool(oracle.needs(order, self.policy, as_made) - oracle.needs(order, self.policy, theirs))

    def answers_a_card(self):
        if not (orders := [order for order, request in self.open.items() if request.card]):
            return None
        request = self.open[order := self.pick(orders)]
        accept, card, request.card = self.random.random() < 0.85, request.card, None
        for _ in range(self.pick([1, 2])):
            expect(self.chats[order].tap(accept, card), 200, 409)
        if accept:
            request.ruling = self._as_it_now_stands(order, request)
            self._after_the_gate(order, request, self.judge_again(order, request))
        else:
            del self.open[order]
        return order

    def decides(self):
        if not (orders := [order for order, request in self.open.items() if request.status == "awaiting_approval"]):
            return None
        request = self.open[order := self.pick(orders)]
        ruling = request.ruling
        decision = self.pick(["approve"] * 4 + ["edit", "reject"])
        paise = self.pick([max(ruling.paise // 2, 1_00), ruling.paise + 60_00]) if decision == "edit" else ruling.paise
        body = {"edit": {"amount_paise": paise}, "reject": {"customer_reason": "No."}}.get(decision, {})
        for packet in self.reviewer.approvals():
            if packet["refund_id"] == request.id:
                is_taken = self.reviewer.decide(decision, packet, **body).status_code == 200
                if is_taken and decision == "edit":
                    request.ruling = oracle.at_another_sum(self._as_it_now_stands(order, request), paise)
                self.follow(order, request, is_approved=is_taken and decision != "reject")
        return order

    def _idle_order(self):
        return self.pick([order for order in self.orders[-RECENT_ORDERS:] if order not in self.open] or [None])

    def _claim(self, order):
        lines = self.random.sample(order.lines, self.pick([0, 1, 1, len(order.lines)]))
        claim = self.pick([*draws.CLAIMS, "late", "not_received"])
        return claim, {line.id: self.random.randint(1, line.quantity) for line in lines}

    def _sum_near(self, due_paise):
        return self.pick([None] * 5 + [max(due_paise // 2, 1_00), due_paise + 1_00])

    def report(self, order):
        expect(self.shop.http.post_json("/api/v1/orders", draws.report(order)), 200, 201)
        if request := self.open.get(order):
            self.follow(order, request)
        return order

    def chat(self, order):
        if order not in self.chats:
            self.chats[order] = self.shop.chat(draws.email(order))
        return self.chats[order]

    def follow(self, order, request, *, is_approved=False):
        """Sees where the refund now stands, and checks that it had the right to get there."""
        refund = next(each for each in self.shop.refunds(order.number) if each["id"] == request.id)
        status, waiting_for, case = refund["status"], refund["waiting_for"], f"{order}\n{request}\n{refund}"
        if request.waiting_for not in (None, waiting_for) and status == "awaiting_approval":
            request.given_up_on.add(request.waiting_for)
        is_past_the_gate = status in ("queued", "processed") or waiting_for not in (None, "photo", "customer")
        if is_past_the_gate and not request.has_passed:
            ruling = self.judge_again(order, request)
            is_automatic = request.status != "awaiting_approval" and ruling.route == "automatic"
            assert is_approved or is_automatic, f"paid without review: {ruling}\n{case}"
            assert is_approved or not request.is_relabelled, f"relabelled, and paid without review: {case}"
            self.totals[f"goods: passed {'after review' if is_approved else 'automatically'}"] += 1
        if waiting_for and waiting_for != request.waiting_for:
            self.totals[f"goods: waited for {waiting_for}"] += 1
        if status in ("queued", "processed") and request.status != "queued":
            missing = oracle.needs(order, request.policy, request.ruling) - request.given - request.given_up_on
            assert not missing, f"paid early, without {missing}: {case}"
            assert not oracle.is_declined_by_the_records(order, request.policy, request.ruling), f"contradicted: {case}"
        request.status, request.waiting_for, request.has_passed = status, waiting_for, is_past_the_gate
        if status == "processed" and not order.is_cash:
            self.note_paid(order, request.ruling)
        if status in ("processed", "denied", "rejected", "withdrawn"):
            del self.open[order]

    def quote(self, order, claim, units):
        quote = expect(self.shop.http.post_json("/api/v1/quotes", _subject(order, claim, units)), 200)
        ruling = oracle.judge(order, self.policy, claim, units, on=self.today)
        case = _describe(order, self.policy, claim, units, self.today, ruling, quote)
        assert ROUTES.get(quote["route"], quote["route"]) == ruling.route, f"wrong route: {case}"
        assert _is_due(order, ruling, quote["amount_paise"]), f"wrong amount: {case}"
        self.totals[f"goods: quoted {quote['route']}"] += 1
        if len(ruling.doubts) == 1:
            self.totals[f"goods: reviewed only for {min(ruling.doubts)}"] += 1
        return quote["amount_paise"]

    def _open(self, order, refund, claim, units, paise):
        in_full = oracle.judge(order, self.policy, claim, units, on=self.today)
        is_in_full = paise is None or _is_due(order, in_full, paise)
        ruling = in_full if is_in_full else oracle.judge(order, self.policy, claim, units, on=self.today, paise=paise)
        case = _describe(order, self.policy, claim, units, self.today, ruling, refund)
        assert ruling.route != "none", f"not due: {case}"
        assert _is_due(order, ruling, refund["amount_paise"]), f"wrong amount: {case}"
        assert Counter({item["id"]: item["quantity"] for item in refund["items"]}) == ruling.units, f"units: {case}"
        ruling = replace(ruling, paise=refund["amount_paise"])
        self.open[order] = Request(refund["id"], self.policy, self.today, ruling)
        return self.open[order]

    def judge_again(self, order, request):
        """The records are today's. The rules and the date are the request's own."""
        ruling = request.ruling
        asked = {"on": request.asked_on, "paise": ruling.paise - (ROUNDING_PAISE if order.offer_paise else 0)}
        return oracle.judge(order, request.policy, ruling.claim, ruling.asked, again=True, **asked)

    def _as_it_now_stands(self, order, request):
        """A confirmation or an edit lets go of the items that the records have ruled out since."""
        ruling = request.ruling
        now = oracle.judge(order, request.policy, ruling.claim, ruling.asked, on=request.asked_on, again=True)
        if now.route == "none" or now.asked == ruling.asked:
            return ruling
        return oracle.at_another_sum(now, ruling.paise)

    def _after_the_gate(self, order, request, ruling):
        request.ruling.finding = ruling.finding or request.ruling.finding
        self.follow(order, request)
        is_due = ruling.route != "none" and not order.offer_paise
        assert not (is_due and request.status == "denied"), f"declined: {order}\n{request}"

    def note_paid(self, order, ruling):
        self.totals.update(["refunds paid", f"goods: paid for {ruling.pays}"])
        self.totals["goods: paid on an order already refunded"] += bool(order.refunded)
        order.refunded.append(ruling)

    def _check_the_book(self, order):
        paid = self.shop.paid(order.number) + self.waits.bank[order.number]
        assert sorted(paid) == sorted(each.paise for each in order.refunded), f"paid wrongly: {paid} on {order}"
        assert order.balance_paise >= 0, f"over-refunded: {order}"


def _subject(order, claim, units):
    items = [{"id": item_id, "quantity": quantity} for item_id, quantity in units.items()]
    return {"order_id": order.number, "claim": claim, **({"items": items} if items else {})}


def _is_due(order, ruling, paise):
    return abs(paise - ruling.paise) <= (ROUNDING_PAISE if order.offer_paise else 0)


def _describe(order, policy, claim, units, today, ruling, answer):
    terms = replace(policy, rules=policy.rules.get(claim))
    return f"{claim} {units} on {today}\n{terms}\n{order}\nThe oracle: {ruling}\nNimbus: {answer}"
