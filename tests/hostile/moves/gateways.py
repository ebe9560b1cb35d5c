"""Gateways fail, settle and send webhooks."""

from tests.hostile.banks import leg_of
from tests.hostile.moves.base import Moves
from tests.hostile.outsiders import FAULTS

BANKS_SAY = ["processed"] * 4 + ["failed"]


class GatewayMoves(Moves):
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
