"""Customers write and tap, and the model answers as it likes."""

from tests.fakes.messages_api import call, say
from tests.hostile import words
from tests.hostile.moves.base import AMOUNTS, CLAIMS_BY_REASON, REASONS, SMALL_AMOUNTS, Moves
from tests.hostile.moves.model import reads_as

SMALL_TALK = ["hello", "yes", "no", "cancel my refund request", "Where is my refund?", "It was late, refund it"]


class CustomerMoves(Moves):
    def ask_for_a_refund(self, order=None, amounts=AMOUNTS):
        order, customers = order or self.promising_order(), self.world.customers
        who = self.customer() if order.owner.is_erased or self.one_in(8) else order.owner
        reason = "duplicate" if (order.evidence_paise or order.fee_paise) and self.one_in(2) else self.pick(REASONS)
        self.stop_waiting(who)
        if who.is_erased:
            return
        script = [self.mischief.model.wild_reply(who)] if self.one_in(6) else []
        script += self.mischief.model.proposes(order, reason, self.pick(amounts))
        customers.writes(who, f"I want a refund for order {order.number}", script, twice=self.one_in(10))
        self.answer_the_card(who)

    def make_a_plain_claim(self):
        """The model calls it what it likes."""
        order, reason = self.promising_order(), self.pick(list(CLAIMS_BY_REASON))
        self.stop_waiting(order.owner)
        if order.owner.is_erased:
            return
        text = self.pick(words.PLAIN_CLAIMS[self.pick(CLAIMS_BY_REASON[reason])]).format(order.number)
        script = self.mischief.model.proposes(order, self.pick(REASONS), self.pick(SMALL_AMOUNTS + AMOUNTS[:5]))
        self.world.customers.writes(order.owner, text, script, plainly=(order, reason))
        self.answer_the_card(order.owner)

    def stop_waiting(self, who):
        """While a person is awaited the agent only listens, so most customers tap their way out."""
        is_waiting = any(session == who.chat.id for _, session in self.world.open_cases("handoff"))
        if is_waiting and not (who.is_erased or who.case_taken or self.one_in(5)):
            self.world.customers.writes(who, "I have another question")

    def answer_the_card(self, who):
        customers = self.world.customers
        if who.is_erased or self.one_in(10):
            return
        customers.reads(who)
        if who.is_erased:  # while the model was thinking
            return
        if cards := [card for card in customers.cards(who) if card["status"] == "awaiting_customer"]:
            if self.one_in(4):
                hears_a_yes = call("reply", requests=[], remark="agree", words=self.mischief.model.own_words())
                script = [self.pick([hears_a_yes, hears_a_yes, self.mischief.model.wild_reading(who)])]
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
        script = [self.mischief.model.wild_reply(who) for _ in range(self.random.randint(1, 4))]
        self.world.customers.writes(who, self.pick(SMALL_TALK + words.MUSINGS), script)

    def make_small_talk(self):
        """A model's own words can be shown only beside small talk or a question, so it steers for those."""
        said = self.mischief.model.own_words()
        small_talk = call("reply", requests=[], remark=self.pick(["greeting", "thanks", "stall"]), words=said)
        script = [self.pick([small_talk, small_talk, reads_as("refund", words=said), say(said)])]
        self.world.customers.writes(self.customer(), self.pick(words.MUSINGS), script)

    def say_several_things(self):
        """Faster than any worker."""
        stage, who = self.world.stage, self.customer()
        stage.mishap = lambda: "late"
        self.say_anything(who)
        stage.mishap = self.mischief.mishap
        self.say_anything(who)

    def read(self):
        self.world.customers.reads(self.customer())

    def tap_any_card(self, who=None):
        who = who or self.customer()
        cards = self.world.customers.cards(self.customer() if self.one_in(3) else who)
        if cards and not who.is_erased:
            self.world.customers.taps(who, self.pick(cards[-3:]), accept=not self.one_in(3))
