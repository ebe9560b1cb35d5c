from typing import Any

from django.core.management import CommandError

from tenants import audit
from tenants.management import base
from tenants.vault import rotation


class Command(base.Command):
    help = "Encrypt every stored secret again under the first key in NIMBUS_VAULT_KEYS."

    def handle(self, **_: Any) -> None:
        self.require_database()
        counts = rotation.rotate(actor=audit.SYSTEM)
        self.stdout.write(f"Encrypted again: {counts.old:,}. Already under the first key: {counts.current:,}.")
        if counts.unreadable:
            raise CommandError(
                f"No key opens {counts.unreadable:,} of the secrets: put their key back in NIMBUS_VAULT_KEYS, "
                "after the first, and run this again."
            )
        self.stdout.write("Once a run finds none to encrypt again, the other keys are needed only for older backups.")
