from typing import Any

from nimbus.demo import retirement
from nimbus.management import base


class Command(base.Command):
    help = "Migrate, and end the demo's logins, API keys and widget secrets. Its tenants' data stays."

    def handle(self, **_: Any) -> None:
        self.migrate()
        if slugs := retirement.retire():
            self.stdout.write(
                f"The demo's admin, and the demo's logins and keys for {', '.join(slugs)}, no longer work."
            )
        else:
            self.stdout.write("This database has no demo logins that work.")
