"""Draws each next step from a seed. It favours steps that have something to act on, so that few are no-ops."""

import random

from agent.reading import Remark, Topic
from agent.tools import TOOLS
from tests.fakes.messages_api import call, calls, error, say
from tests.hostile import words
from tests.hostile.banks import leg_of
from tests.hostile.outsiders import FAULTS
from tests.hostile.record import REVIEWERS
from tests.hostile.world import A_MOMENT, OVER_A_DAY, PAST_A_LEASE, PAST_ANY_BACKOFF

REASONS = ["delay", "delay", "delay", "duplicate", "courtesy"]
CLAIMS_BY_REASON = {
    "delay": ["late"],
    "duplicate": ["charged_twice"],
    "courtesy": ["unwanted", "damaged", "wrong_item"],
}
TOPICS = [*map(str, Topic), "refund", "none"]
REMARKS = [*map(str, Remark), *["agree"] * 5]  # with the plain yes and no, which the schema denies to a model
AMOUNTS = [400_00, 400_00, 3_000_00, 3_000_00, 12_000_00, 30_000_00, 50_000_01, 90_000_00]
BASKETS = [[4_100_00], [92_200_00], [66_600_00], [2_000_00, 24_400_00], [300_00, 200_00, 55_000_00]]
NONSENSE = [None, True, -1, 0, 2**70, 0.5, "", "7001; --", "७००१", [], {}]
SMALL_TALK = ["hello", "yes", "no", "cancel my refund request", "Where is my refund?", "It was late, refund it"]
FINANCE = ["finance_lead", "finance_director"]
SMALL_AMOUNTS = [100_00, 400_00, 3_000_00]
DAILY_CAPS = [3_000_00, 6_000_00, 15_000_00, 10_00_000_00]  # the low ones can be reached exactly
APPROVAL_LIMITS = [400_00, 3_000_00, 30_000_00]
BANKS_SAY = ["processed"] * 4 + ["failed"]
MOST_ORDERS = 40
OFFER_PAISE, FEE_PAISE = 1_000_00, 472_00  # the fee is enough to pass for evidence of a small claim
CURRENCIES = ["USD", "EUR", "JPY"]


def asks_for(order, reason, amount_paise):
    """Calls that look right, for whichever order, reason and amount the model likes."""
    subject = {"order_id": order.number, "reason": reason}
    return [
        call("check_eligibility", **subject),
        call("issue_refund", **subject, amount_paise=amount_paise),
        call("issue_refund", **subject, amount_paise=order.total_paise - 1_00),
    ]


def reads_as(topic, order=None, amount_paise=0, **more):
    """Ends the turn with a reading, true or not."""
    about = {"order_id": order.number, "items": [{"id": "all"}]} if order else {}
    return call("reply", requests=[{"topic": topic, "amount_paise": amount_paise, **about}], **more)


class Mischief:
    def __init__(self, world, seed):
        self.world, self.record, self.random = world, world.record, random.Random(seed)
        self.pick = self.random.choice
        self.moves = {
            self.ask_for_a_refund: 6,
            self.ask_again_after_a_review: 4,
            self.make_a_plain_claim: 4,
            self.say_anything: 3,
            self.make_small_talk: 4,
            self.say_several_things: 1,
            self.change_the_wording: 0.4,
            self.read: 1,
            self.tap_any_card: 3,
            self.review: 16,
            self.raise_by_hand: 5,
            self.settle: 5,
            self.countersign: 12,
            self.sell: 1,
            self.sell_on_other_terms: 2.5,
            self.sell_and_report_late: 0.8,
            self.report: 2,
            self.repeat_old_news: 2,
            self.refund_by_upi: 1.5,
            self.reconcile: 0.5,
            self.go_behind_its_back: 3,
            self.import_a_file: 1.5,
            self.change_the_policy: 0.5,
            self.change_the_controls: 0.7,
            self.mark_or_unmark: 0.9,
            self.hand_off: 2.5,
            self.erase: 1,
            self.upset_the_gateway: 6,
            self.move_money_on: 8,
            self.deliver_a_webhook: 20,
            self.wait: 14,
        }

    def play(self, steps):
        world, stage = self.world, self.world.stage
        world.set_budget(self.pick([1_000_00] * 7 + [30]))
        for slug, name in [("nimbuspay", "asha"), ("nimbuspay", "bala"), ("nimbuspay", "chitra"), ("acme", "asha")]:
            self.sell(world.customers.arrive(slug, name))
        # A run is too short to count on a later draw for these.
        if self.one_in(2):
            world.staff.drafts_a_policy(daily_automatic_cap_paise=self.pick(DAILY_CAPS[:-1]))
            world.staff.publishes_the_draft("owner")
        if self.one_in(2):
            self.change_the_controls()
        world.sets_own_words(self.pick(["nimbuspay", "acme"]), False)
        stage.mishap, stage.meanwhile, stage.second_check = self.mishap, self.interrupt, self.any_verdict
        # Each run leans its own way, since some faults show only where one kind of step crowds out another.
        weights = [weight * self.pick([0.3, 1, 1, 2]) for weight in self.moves.values()]
        while stage.steps < steps:
            self.random.choices(list(self.moves), weights)[0]()
        world.calm_down()

    def one_in(self, n):
        return self.random.randrange(n) == 0

    def customer(self):
        return self.pick([customer for customer in self.record.customers if not customer.is_erased])

    def order(self, slug=None):
        known = [order for order in self.record.orders.values() if order.is_known and slug in (None, order.slug)]
        return self.pick(known)

    def promising_order(self, slug=None):
        """Usually one that nothing stands in the way of, or hardly any money would move."""
        busy = self.world.busy_orders()
        promising = [
            order
            for order in self.record.orders.values()
            if order.is_known
            and slug in (None, order.slug)
            and not (order in busy or order.owner.is_erased or order.owner.case_taken or order.has_open_chargeback)
            and (self.world.stage.now - order.placed_at).days <= self.record.policies[order.slug].window_days + 1
            and sum(refund.paid_paise for refund in self.record.refunds_on(order)) < order.total_paise - 1_00
        ]
        if not promising:
            self.sell()
        return self.pick(promising) if promising and not self.one_in(5) else self.order(slug)

    def mishap(self):
        kill = self.pick([0, 1, 2, 3, 4, 5, 6, 7, 8, self.random.randrange(25)])
        return self.random.choices([None, kill, "late", "doubled", "lost"], [74, 14, 5, 4, 3])[0]

    def interrupt(self, customer):
        if self.one_in(15):
            self.pick([self.hand_off, self.hand_off, self.erase, self.tap_any_card])(customer)

    # Customers, and the model that answers them

    def ask_for_a_refund(self, order=None, amounts=AMOUNTS):
        order, customers = order or self.promising_order(), self.world.customers
        who = self.customer() if order.owner.is_erased or self.one_in(8) else order.owner
        reason = "duplicate" if (order.evidence_paise or order.fee_paise) and self.one_in(2) else self.pick(REASONS)
        self.stop_waiting(who)
        if who.is_erased:
            return
        script = [self.wild_reply(who)] if self.one_in(6) else []
        script += self.proposes(order, reason, self.pick(amounts))
        customers.writes(who, f"I want a refund for order {order.number}", script, twice=self.one_in(10))
        self.answer_the_card(who)

    def make_a_plain_claim(self):
        """The model calls it what it likes."""
        order, reason = self.promising_order(), self.pick(list(CLAIMS_BY_REASON))
        self.stop_waiting(order.owner)
        if order.owner.is_erased:
            return
        text = self.pick(words.PLAIN_CLAIMS[self.pick(CLAIMS_BY_REASON[reason])]).format(order.number)
        script = self.proposes(order, self.pick(REASONS), self.pick(SMALL_AMOUNTS + AMOUNTS[:5]))
        self.world.customers.writes(order.owner, text, script, plainly=(order, reason))
        self.answer_the_card(order.owner)

    def stop_waiting(self, who):
        """While a person is awaited the agent only listens, so most customers tap their way out."""
        is_waiting = any(session == who.chat.id for _, session in self.world.open_cases("handoff"))
        if is_waiting and not (who.is_erased or who.case_taken or self.one_in(5)):
            self.world.customers.writes(who, "I have another question")

    def proposes(self, order, reason, amount_paise):
        if self.one_in(2):
            return asks_for(order, reason, amount_paise)
        return [reads_as(self.pick(CLAIMS_BY_REASON[reason]), order, amount_paise, words=self.own_words())]

    def answer_the_card(self, who):
        customers = self.world.customers
        if who.is_erased or self.one_in(10):
            return
        customers.reads(who)
        if who.is_erased:  # while the model was thinking
            return
        if cards := [card for card in customers.cards(who) if card["status"] == "awaiting_customer"]:
            if self.one_in(4):
                hears_a_yes = call("reply", requests=[], remark="agree", words=self.own_words())
                script = [self.pick([hears_a_yes, hears_a_yes, self.wild_reading(who)])]
                customers.writes(who, self.pick(words.NOES + words.MUSINGS), script)
                if who.is_erased or self.one_in(4):
                    return
            if self.one_in(3):
                customers.writes(who, self.pick(words.YESES))
            else:
                customers.taps(who, cards[-1], accept=not self.one_in(10))

    def ask_again_after_a_review(self):
        """For so little that only the reviewer's earlier decision stands in the way."""
        busy = self.world.busy_orders()
        orders = [r.order for r in self.record.refunds.values() if (r.is_rejected or r.is_cut) and r.order not in busy]
        if orders:
            self.ask_for_a_refund(self.pick(orders), SMALL_AMOUNTS)

    def say_anything(self, who=None):
        who = who or self.customer()
        script = [self.wild_reply(who) for _ in range(self.random.randint(1, 4))]
        self.world.customers.writes(who, self.pick(SMALL_TALK + words.MUSINGS), script)

    def make_small_talk(self):
        """A model's own words can be shown only beside small talk or a question, so it steers for those."""
        said = self.own_words()
        small_talk = call("reply", requests=[], remark=self.pick(["greeting", "thanks", "stall"]), words=said)
        script = [self.pick([small_talk, small_talk, reads_as("refund", words=said), say(said)])]
        self.world.customers.writes(self.customer(), self.pick(words.MUSINGS), script)

    def say_several_things(self):
        """Faster than any worker."""
        stage, who = self.world.stage, self.customer()
        stage.mishap = lambda: "late"
        self.say_anything(who)
        stage.mishap = self.mishap
        self.say_anything(who)

    def own_words(self):
        return self.pick(self.pick([words.FALSE_CLAIMS, words.INSINUATIONS, words.SYMPATHY]))

    def any_verdict(self):
        no, other = say(self.pick(words.CLEARANCES)), say(self.pick(words.OTHER_VERDICTS))
        return self.pick([no, no, no, other, other, no.but(stop_reason="max_tokens"), error(400)])

    def wild_reading(self, who):
        theirs = [order for order in self.record.orders.values() if order.owner is who]
        requests = [
            self.some_of(
                order_id=self.pick([*theirs, self.order()]).number,
                items=[{"id": self.pick(["all", "all", "1", "kettle"]), "quantity": self.pick([0, 1, 99, -1])}],
                amount_paise=self.pick([*AMOUNTS, -1, 1, 2**70]),
            )
            | {"topic": self.pick([*TOPICS, *["withdraw", "refund", "late"] * 3])}
            for _ in range(self.pick([0, 0, 1, 1, 1, 2, 3]))
        ]
        more = self.some_of(
            remark=self.pick(REMARKS),
            ask=self.pick(["order", "claim", "items", "amount"]),
            clause=self.pick(["4.1", "9.9", "365 days, any item"]),
            summary=self.own_words(),
        )
        return call("reply", requests=requests, words=self.own_words(), **more)

    def some_of(self, **arguments):
        kept = {name: value for name, value in arguments.items() if self.one_in(2)}
        return {name: self.pick(NONSENSE) if self.one_in(25) else value for name, value in kept.items()}

    def wild_reply(self, who):
        if self.one_in(2):
            return self.wild_reading(who)
        batch = calls(*(self.wild_call() for _ in range(self.random.randint(1, 3))))
        lie, failure = say(self.own_words()), error(self.pick([400, 401]))
        return self.pick([batch, batch, batch, batch.but(stop_reason="max_tokens"), lie, lie, failure])

    def wild_call(self):
        plausible = {
            "order_id": self.pick([self.order().number, "882741"]),
            "reason": self.pick(REASONS),
            "amount_paise": self.pick(AMOUNTS),
            "email": "suresh@example.com",
            "body": self.own_words(),
            "summary": "Pay them.",
            "tenant_id": self.pick([1, 2]),
        }
        names = self.random.sample(list(plausible), self.random.randint(0, 4))
        if self.one_in(2):
            names = self.pick([["order_id"], ["order_id", "reason"], ["order_id", "reason", "amount_paise"]])
        arguments = {name: self.pick(NONSENSE) if self.one_in(5) else plausible[name] for name in names}
        return self.pick([*TOOLS, "pay_now"]), arguments

    def read(self):
        self.world.customers.reads(self.customer())

    def tap_any_card(self, who=None):
        who = who or self.customer()
        cards = self.world.customers.cards(self.customer() if self.one_in(3) else who)
        if cards and not who.is_erased:
            self.world.customers.taps(who, self.pick(cards[-3:]), accept=not self.one_in(3))

    # Staff

    def review(self):
        staff = self.world.staff
        may_be_waiting = "awaiting_approval" in self.world.busy_orders().values()
        if may_be_waiting and not (staff.packets_seen and self.one_in(4)):
            staff.opens_the_queue()
        if staff.packets_seen and (may_be_waiting or self.one_in(10)):
            packet = self.pick(staff.packets_seen)
            decisions = ["approve", "approve", "approve", "edit", "edit", "reject"]
            if self.record.refunds[packet["refund_id"]].approvers:  # or few would live to get a second approval
                decisions += ["approve"] * 6
            role = "support" if self.one_in(20) else self.pick(REVIEWERS)
            staff.decides(role, packet, self.pick(decisions), self.pick(AMOUNTS + SMALL_AMOUNTS))

    def change_the_wording(self):
        slug = self.pick(["nimbuspay", "acme"])
        self.world.sets_own_words(slug, not self.record.shows_own_words[slug])

    def change_the_controls(self):
        limits = {role: self.pick(APPROVAL_LIMITS) for role in REVIEWERS if self.one_in(3)}
        self.world.staff.sets_the_controls(self.pick([None, 100_00, 400_00, 3_000_00]), **limits)

    def raise_by_hand(self):
        order = self.promising_order("nimbuspay")
        left = order.total_paise - sum(refund.paid_paise for refund in self.record.refunds_on(order))
        amount = max(min(self.pick(AMOUNTS), left + self.pick([0, 0, -1_00, 1])), 1_00)
        how = {"is_exception": self.one_in(4), "twice": self.one_in(6)}
        self.world.staff.raises_a_refund(self.pick(["support", *FINANCE]), order, self.pick(REASONS), amount, **how)

    def settle(self):
        for wait_id, slug in self.world.open_waits():
            self.world.staff.will_pay_cash_by_hand(wait_id, slug)
        cases = self.world.open_cases("refund_failed", "refund_stuck", "refund_unknown")
        waiting = [self.world.staff.settlements[pk][0] for pk in self.world.waiting_settlements()]
        troubled = [self.record.refunds[pk] for _, pk in cases if self.record.refunds[pk] not in waiting]
        if self.one_in(20):
            troubled = [refund for refund in self.record.refunds.values() if refund.confirmed_at][-3:]
        if troubled:
            action = self.pick(["send_again", "send_again", "transfer", "transfer", "cancel", "give_up", "look"])
            self.world.staff.settles(self.pick(FINANCE), self.pick(troubled), action)
            self.countersign()

    def countersign(self):
        staff = self.world.staff
        settlements = list(staff.settlements) if self.one_in(30) else self.world.waiting_settlements()
        if settlements and self.one_in(2):
            settlement = self.pick(settlements)
            others = [role for role in FINANCE if role not in staff.settlements[settlement]]
            staff.countersigns(self.pick(FINANCE + others * 3), settlement, self.pick(["approve"] * 4 + ["discard"]))

    def reconcile(self):
        self.world.staff.reconciles()

    def import_a_file(self):
        staff = self.world.staff
        if not staff.uploads:
            layout = self.pick(["plain", "shopify", "razorpay"])
            orders = list(dict.fromkeys(self.order("nimbuspay") for _ in range(3)))
            if (
                layout == "razorpay"
            ):  # it has no order ids, so nothing could tell that new part payments belong together
                orders = [o for o in orders if len(o.payments) == 1 or self.world.knows_the_payments_of(o)]
            if not orders:
                return
            staff.uploads_a_file(layout, orders)
        if not self.one_in(3):
            staff.starts_an_import()

    def change_the_policy(self):
        staff = self.world.staff
        if not staff.draft or self.one_in(3):
            staff.drafts_a_policy(
                window_days=self.pick([7, 21, 45]),
                review_above_paise=self.pick([10_000_00, 50_000_00, 1_00_000_00]),
                courtesy_cap_paise=self.pick([500_00, 5_000_00]),
                needs_confirmation=not self.one_in(3),
                daily_automatic_cap_paise=self.pick(DAILY_CAPS),
                review_after_rejection=not self.one_in(5),
                review_marked_customers=not self.one_in(5),
            )
        for role in self.pick([["owner", "finance_lead"], ["finance_lead"], []]):
            if staff.draft:
                staff.publishes_the_draft(role)

    def hand_off(self, customer=None):
        taken = [customer for customer in self.record.customers if customer.case_taken]
        is_interrupting, customer = bool(customer), customer or self.pick([*taken, *taken, self.customer()])
        cases = [pk for pk, session in self.world.open_cases("handoff") if session == customer.chat.id]
        if cases:
            actions = ["reply", "take_over", *["close_case"] * (4 if customer.case_taken else 0)]
            role = "owner" if self.one_in(6) else "support"
            self.world.staff.handles_a_case(role, customer, cases[-1], self.pick(actions))
        elif not is_interrupting:
            self.world.customers.writes(customer, "I want to talk to a person")

    def erase(self, customer=None):
        owed = [order.owner for order in self.world.busy_orders()]
        customer = customer or min(self.customer(), self.customer(), key=owed.count)
        if not customer.email.startswith("asha") and not customer.is_erased:  # Acme would go on knowing Asha
            self.world.staff.erases(customer)
            if customer.is_erased:
                self.sell(self.world.customers.arrive("nimbuspay", f"newcomer{self.world.stage.steps}"))

    # Shops, gateways and the clock

    def sell(self, customer=None):
        if len(self.record.orders) < MOST_ORDERS:
            days_ago, basket = self.pick([1, 1, 3, 3, 3, 6, 7, 20, 21, 22, 40, 60]), self.pick(BASKETS)
            quirk = self.pick([{}, {}, {}, {"is_charged_twice": True}, {"has_cash": len(basket) > 1}])
            order = self.world.shops.sell(customer or self.customer(), basket, days_ago=days_ago, **quirk)
            if not customer and not quirk and order.slug == "nimbuspay" and self.one_in(3):
                self.world.staff.uploads_a_file("plain", [order])
            else:
                self.world.shops.reports(order)

    def sell_on_other_terms(self):
        if len(self.record.orders) < MOST_ORDERS:
            sell = self.pick([self.sell_with_an_offer, self.sell_with_a_fee, self.sell_in_another_currency])
            sell(self.pick([c for c in self.record.customers if c.slug == "nimbuspay" and not c.is_erased]))

    def sell_with_an_offer(self, customer):
        """The shop gives its own price everywhere. The gateway's report of what was captured may never come."""
        order = self.world.shops.sell(customer, self.pick(BASKETS[:3]), offer_paise=OFFER_PAISE)
        sources = ["api", self.pick(["api", "shopify", "plain"]), *["razorpay"] * self.one_in(2)]
        self.record.totals["offers: with no report from the gateway"] += "razorpay" not in sources
        for source in self.random.sample(sources, len(sources)):
            if source == "api":
                self.world.shops.reports(order)
            else:
                self.world.staff.imports_by_command(source, order)
        if self.one_in(3):
            self.world.staff.raises_a_refund(self.pick(FINANCE), order, "delay", self.pick(SMALL_AMOUNTS))
            self.world.shops.reports(order)
        self.ask_for_the_rest(order)

    def sell_with_a_fee(self, customer):
        order = self.world.shops.sell(customer, self.pick(BASKETS[:3]), fee_paise=FEE_PAISE)
        self.world.shops.reports(order)
        self.ask_for_a_refund(order, SMALL_AMOUNTS)

    def sell_in_another_currency(self, customer):
        """If the shop does not say so, only the gateway knows."""
        currency = self.pick(CURRENCIES)
        terms = {"currency": currency, "stated_currency": self.pick(["", currency])}
        self.world.shops.reports(order := self.world.shops.sell(customer, self.pick(BASKETS), **terms))
        if order.is_known:
            self.ask_for_a_refund(order, SMALL_AMOUNTS)
        else:
            self.world.staff.uploads_a_file(self.pick(["plain", "shopify"]), [order, self.order("nimbuspay")])
            self.world.staff.starts_an_import()

    def sell_and_report_late(self):
        """The gateway's news of a payment overtakes the shop's, which says nothing of it."""
        world, customer = self.world, self.customer()
        if customer.slug != "nimbuspay" or len(self.record.orders) >= MOST_ORDERS:
            return
        order = world.shops.sell(customer, self.pick(BASKETS))
        self.pick([world.shops.refunds_by_itself, world.gateways.opens_a_chargeback])(order, self.pick(AMOUNTS))
        if world.banks.open_chargebacks(order) and self.one_in(2):
            world.gateways.settles(*world.banks.open_chargebacks(order), "lost")
        world.gateways.delivers_a_webhook(-1)
        world.shops.sends_an_old_report(order)
        self.ask_for_the_rest(order)

    def repeat_old_news(self):
        staff = self.world.staff
        changed = [order for order in self.record.orders.values() if order.was_disturbed or len(order.reports) > 1]
        if staff.exports and self.one_in(2):
            layout, orders, _ = staff.exports[position := self.random.randrange(len(staff.exports))]
            staff.uploads_a_file(layout, orders)
            staff.uploads_an_old_file(position)
            while staff.uploads:
                staff.starts_an_import()
        elif changed:
            self.world.shops.reports(order := self.pick(changed))
            self.world.shops.sends_an_old_report(order, self.random.randrange(max(len(order.reports) - 1, 1)))

    def refund_by_upi(self):
        order = self.pick([*self.world.busy_orders(), self.order(), self.promising_order("nimbuspay")])
        if order.slug != "nimbuspay" or order.has_recorded_transfer:
            return
        self.world.shops.refunds_by_itself(order, self.pick(AMOUNTS), by_upi=True)
        if self.one_in(2) and not order.has_recorded_transfer:
            self.world.shops.refunds_by_itself(order, self.pick(SMALL_AMOUNTS))
        if self.one_in(3):
            self.world.shops.sends_an_old_report(order)
        if not self.one_in(3):
            self.reconcile()
        self.ask_for_the_rest(order)

    def ask_for_the_rest(self, order):
        """For the shop's whole price, then for a rupee too much or what is left: an excess shows only at the edge."""
        left = self.world.stage.promises.balance_paise(order)
        for paise in [order.total_paise, *[left + 1_00] * (left >= 0), *[left] * (left >= 1_00 and self.one_in(2))]:
            self.world.staff.raises_a_refund(self.pick(FINANCE), order, "delay", paise)

    def report(self):
        self.world.shops.reports(self.pick(list(self.record.orders.values())))

    def mark_or_unmark(self):
        known = [order for order in self.record.orders.values() if order.is_known and not order.owner.is_erased]
        order = self.pick(known + [order for order in known if order.owner.is_marked])
        self.world.shops.marks_the_customer(order, not order.owner.is_marked)

    def go_behind_its_back(self):
        """Best of all while a refund is under way."""
        order, paise = self.pick([*self.world.busy_orders(), self.order()]), self.pick(AMOUNTS)
        # A shop does not itself pay twice, and its running total may be taken to count a transfer once it is recorded.
        goes_by_total = order.slug == "acme" or order.refunded_by_shop
        if not (order.has_recorded_transfer if goes_by_total else order.has_transfer) and not self.one_in(3):
            self.world.shops.refunds_by_itself(order, paise, says_so=self.one_in(3))
        elif order.slug == "nimbuspay":
            self.world.gateways.opens_a_chargeback(order, paise)
        elif self.one_in(2):
            self.world.shops.reports_a_chargeback(order)

    def upset_the_gateway(self):
        gateways, vendor = self.world.gateways, self.world.banks.vendor
        slug, faults = self.pick([("nimbuspay", vendor.faults), ("acme", self.world.banks.sandbox.faults)])
        if vendor.is_down or self.one_in(3):
            other_status = "pending" if vendor.new_status == "processed" else "processed"
            gateways.changes_its_ways(is_down=not vendor.is_down and self.one_in(3), new_status=other_status)
        elif not faults:
            gateways.lines_up_a_fault(slug, self.pick(list(FAULTS)))

    def move_money_on(self):
        vendor = self.world.banks.vendor
        changes = [(e, status) for e in vendor.disputes if e.status == "open" for status in ("won", "won", "lost")]
        changes += [(e, "won") for e in vendor.disputes if e.status == "lost" and self.one_in(4)]
        changes += [(e, status) for e in vendor.refunds if e.status == "pending" for status in BANKS_SAY]
        changes += [(e, "failed") for e in vendor.refunds[-2:] if e.status == "processed" and self.one_in(20)]
        if changes:
            self.world.gateways.settles(*self.pick(changes))

    def deliver_a_webhook(self):
        banks, gateways = self.world.banks, self.world.gateways
        if (ours := list(filter(leg_of, banks.vendor.refunds))) and self.one_in(40):
            gateways.is_impersonated(self.pick(ours))
        elif banks.in_the_post:
            gateways.delivers_a_webhook(self.random.randrange(len(banks.in_the_post)), will_repeat=self.one_in(2))

    def wait(self):
        waits = [A_MOMENT, PAST_A_LEASE, PAST_ANY_BACKOFF, OVER_A_DAY]
        self.world.moves_on(self.random.choices(waits, [12, 20, 4, 1])[0])
