"""What the commands share: errors in one sentence, and finding a tenant, a customer or a port."""

import json
import socket
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from nimbus import server
from nimbus.operations import services
from refunds.models import Customer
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
        if services.needs_migrating():
            self.stderr.write("Preparing the database…", style_func=str)
            call_command("migrate", verbosity=0, skip_checks=True)

    def require_database(self) -> None:
        if services.needs_migrating():
            raise CommandError("The database is not set up: run `nimbus migrate`, or `nimbus load_demo` for the demo.")

    def tenant(self, slug: str) -> Tenant:
        self.require_database()
        if tenant := Tenant.objects.filter(slug=slug).first():
            return tenant
        known = ", ".join(Tenant.objects.values_list("slug", flat=True)[:20]) or "none yet"
        raise CommandError(f"There is no tenant “{slug}” (there are: {known}).")

    def customer(self, email: str) -> Customer:
        if customer := Customer.objects.filter(email=email.strip().lower()).first():
            return customer
        raise CommandError(f"This tenant has no customer with the address {email}.")

    def listen(self, host: str, port: int) -> socket.socket:
        if not 0 <= port <= 65535:
            raise CommandError(f"{port} is not a port: choose one from 1 to 65535.")
        try:
            return server.listen(host, port)
        except OSError as error:
            cause = (error.strerror or str(error)).partition(" (while")[0].lower()
            raise CommandError(f"Can't listen on {host}, port {port} ({cause}): choose another with --port.") from None
