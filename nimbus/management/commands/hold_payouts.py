from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from nimbus.management import base
from nimbus.operations import holds

LONGEST_REASON = 200


class Command(base.Command):
    help = "Migrate, and hold every tenant's payouts. After a restore, run this before starting any other process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--reason", default="", help="kept with the switch, for other operators")

    def handle(self, *, reason: str, **_: Any) -> None:
        if len(reason) > LONGEST_REASON or not reason.isprintable():
            raise CommandError(f"Give the reason as one line of at most {LONGEST_REASON} characters.")
        self.migrate()
        holds.hold(reason)
        self.stdout.write("Payouts are held. To let them go, run `nimbus reconcile` and then `nimbus resume_payouts`.")
