"""What the commands share: errors in one sentence, and finding a tenant."""

import json
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from tenants import database
from tenants.errors import Refused
from tenants.models import Tenant
from tenants.vault import VaultError


class Command(BaseCommand):
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (Refused, VaultError) as refusal:
            raise CommandError(str(refusal)) from None

    def print_json(self, document: object) -> None:
        self.stdout.write(json.dumps(document, indent=2, default=str))

    def migrate(self) -> None:
        if database.needs_migrating():
            self.stderr.write("Preparing the database…", style_func=str)
            call_command("migrate", verbosity=0, skip_checks=True)

    def require_database(self) -> None:
        if database.needs_migrating():
            raise CommandError("The database is not set up: run `nimbus migrate`, or `nimbus load_demo` for the demo.")

    def tenant(self, slug: str) -> Tenant:
        self.require_database()
        if tenant := Tenant.objects.filter(slug=slug).first():
            return tenant
        known = ", ".join(Tenant.objects.values_list("slug", flat=True)[:20]) or "none yet"
        raise CommandError(f"There is no tenant “{slug}” (there are: {known}).")
