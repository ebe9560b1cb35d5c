from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from nimbus.management import base
from tenants import audit
from tenants.models import Tenant


class Command(base.Command):
    help = "Check the audit chains, and name the first broken event."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tenant", help="check only this tenant's chain")

    def handle(self, *, tenant: str | None, **_: Any) -> None:
        self.require_database()
        for owner in [self.tenant(tenant)] if tenant else [*Tenant.objects.all(), None]:
            try:
                head = audit.verify(owner)
            except audit.BrokenChain as error:
                raise CommandError(str(error)) from None
            self.stdout.write(f"{head.chain}: {head.seq:,} events verified, ending in {head.hash[:16]}.")
