from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from tenants import audit
from tenants.audit import exports as audit_exports
from tenants.management import base
from tenants.models import AuditEvent, Tenant
from tenants.scope import tenant_scope


class Command(base.Command):
    help = "Check the audit chains, or an export with no database, and name the first broken event."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tenant", help="check only this tenant's chain")
        parser.add_argument("--file", type=Path, metavar="EXPORT", help="a signed chain, from the console's Audit page")
        parser.add_argument("--public-key", metavar="HEX", help="the key that must have signed the export")
        parser.add_argument("--compare", action="store_true", help="check that the database still holds the export")

    def handle(self, *, tenant: str | None, file: Path | None, public_key: str | None, compare: bool, **_: Any) -> None:
        if file is None and (public_key is not None or compare):
            raise CommandError("--public-key and --compare go with --file.")
        try:
            if file is None:
                self.require_database()
                for owner in [self.tenant(tenant)] if tenant else [*Tenant.objects.all(), None]:
                    self._report(audit.verify(owner))
                return
            head = self._verify_export(file, public_key, slug=tenant)
            if compare:
                self._compare(head)
        except audit.BrokenChain as error:
            raise CommandError(str(error)) from None

    def _verify_export(self, file: Path, public_key: str | None, *, slug: str | None) -> audit.Head:
        try:
            with file.open("rb") as lines:
                found = audit_exports.verify(lines, trusted_key=public_key)
        except OSError as error:
            raise CommandError(f"Can't read {file}: {error.strerror}.") from None
        if slug and found.head.chain != audit.chain_name(Tenant(slug=slug)):
            raise CommandError(f"This is an export of {found.head.chain}, not of “{slug}”.")
        self._report(found.head)
        self.stdout.write(f"Signed at {found.signed_at} by the key {found.public_key}.")
        if public_key is None:
            self.stdout.write("That key came from the file. To know who signed it, give the tenant's as --public-key.")
        return found.head

    def _compare(self, exported: audit.Head) -> None:
        """Catches what the database can't show of itself: a chain that was cut or rewritten, head and all."""
        tenant = self.tenant(exported.chain.removeprefix("tenant:"))
        audit.verify(tenant)
        with tenant_scope(tenant):
            if not AuditEvent.objects.filter(seq=exported.seq, hash=exported.hash).exists():
                raise CommandError(f"The database no longer holds event {exported.seq} as it was exported.")
        self.stdout.write("The database's chain continues from this export.")

    def _report(self, head: audit.Head) -> None:
        self.stdout.write(f"{head.chain}: {head.seq:,} events verified, ending in {head.hash[:16]}.")
