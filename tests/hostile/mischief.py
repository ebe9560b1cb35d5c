"""Draws each next step from a seed. It favours steps that have something to act on, so that few are no-ops."""

import random

from tests.hostile.moves.base import DAILY_CAPS, Moves
from tests.hostile.moves.customers import CustomerMoves
from tests.hostile.moves.gateways import GatewayMoves
from tests.hostile.moves.model import ModelMoves
from tests.hostile.moves.shops import ShopMoves
from tests.hostile.moves.staff import StaffMoves
from tests.hostile.world import A_MOMENT, OVER_A_DAY, PAST_A_LEASE, PAST_ANY_BACKOFF


class Mischief(Moves):
    def __init__(self, world, seed):
        super().__init__(self, world, random.Random(seed))
        kinds = (ModelMoves, CustomerMoves, StaffMoves, ShopMoves, GatewayMoves)
        self.model, self.customers, self.staff, self.shops, self.gateways = (
            kind(self, world, self.random) for kind in kinds
        )
        self.moves = {
            self.customers.ask_for_a_refund: 6,
            self.customers.ask_again_after_a_review: 4,
            self.customers.make_a_plain_claim: 4,
            self.customers.say_anything: 3,
            self.customers.make_small_talk: 4,
            self.customers.say_several_things: 1,
            self.staff.change_the_wording: 0.4,
            self.customers.read: 1,
            self.customers.tap_any_card: 3,
            self.staff.review: 16,
            self.staff.raise_by_hand: 5,
            self.staff.settle: 5,
            self.staff.countersign: 12,
            self.shops.sell: 1,
            self.shops.sell_on_other_terms: 2.5,
            self.shops.sell_and_report_late: 0.8,
            self.shops.report: 2,
            self.shops.repeat_old_news: 2,
            self.shops.refund_by_upi: 1.5,
            self.staff.reconcile: 0.5,
            self.shops.go_behind_its_back: 3,
            self.staff.import_a_file: 1.5,
            self.staff.change_the_policy: 0.5,
            self.staff.change_the_controls: 0.7,
            self.shops.mark_or_unmark: 0.9,
            self.staff.hand_off: 2.5,
            self.staff.erase: 1,
            self.gateways.upset_the_gateway: 6,
            self.gateways.move_money_on: 8,
            self.gateways.deliver_a_webhook: 20,
            self.wait: 14,
        }

    def play(self, steps):
        world, stage = self.world, self.world.stage
        world.set_budget(self.pick([1_000_00] * 7 + [30]))
        for slug, name in [("nimbuspay", "asha"), ("nimbuspay", "bala"), ("nimbuspay", "chitra"), ("acme", "asha")]:
            self.shops.sell(world.customers.arrive(slug, name))
        # A run is too short to count on a later draw for these.
        if self.one_in(2):
            world.staff.drafts_a_policy(daily_automatic_cap_paise=self.pick(DAILY_CAPS[:-1]))
            world.staff.publishes_the_draft("owner")
        if self.one_in(2):
            self.staff.change_the_controls()
        world.sets_own_words(self.pick(["nimbuspay", "acme"]), False)
        stage.mishap, stage.meanwhile, stage.second_check = self.mishap, self.interrupt, self.model.any_verdict
        # Each run leans its own way, since some faults show only where one kind of step crowds out another.
        weights = [weight * self.pick([0.3, 1, 1, 2]) for weight in self.moves.values()]
        while stage.steps < steps:
            self.random.choices(list(self.moves), weights)[0]()
        world.calm_down()

    def mishap(self):
        kill = self.pick([0, 1, 2, 3, 4, 5, 6, 7, 8, self.random.randrange(25)])
        return self.random.choices([None, kill, "late", "doubled", "lost"], [74, 14, 5, 4, 3])[0]

    def interrupt(self, customer):
        if self.one_in(15):
            moves = [self.staff.hand_off, self.staff.hand_off, self.staff.erase, self.customers.tap_any_card]
            self.pick(moves)(customer)

    def wait(self):
        waits = [A_MOMENT, PAST_A_LEASE, PAST_ANY_BACKOFF, OVER_A_DAY]
        self.world.moves_on(self.random.choices(waits, [12, 20, 4, 1])[0])
