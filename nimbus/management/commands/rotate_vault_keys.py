from typing import Any

from django.core.management import CommandError

from nimbus.management import base
from tenants import audit, rotation


class Command(base.Command):
    help = "Encrypt every stored secret again under the first key in NIMBUS_VAULT_KEYS."

    def handle(self, **_: Any) -> None:
        self.require_database()
        tally = rotation.rotate(actor=audit.SYSTEM)
        self.stdout.write(f"Encrypted again: {tally.old:,}. Already under the first key: {tally.current:,}.")
        if tally.unreadable:
            raise CommandError(
                f"No key opens {tally.unreadable:,} of the secrets: put their key back in NIMBUS_VAULT_KEYS, "
                "after the first, and run this again."
            )
        self.stdout.write("Once a run finds none to encrypt again, the other keys are needed only for older backups.")
