from typing import Any

from nimbus.management import base
from nimbus.operations import holds


class Command(base.Command):
    help = "Lift the platform's hold on payouts, once every real gateway has been reconciled since it was set."

    def handle(self, **_: Any) -> None:
        self.require_database()
        was_held = holds.resume()
        self.stdout.write("Payouts resume within about 15 seconds." if was_held else "The platform had no hold.")
