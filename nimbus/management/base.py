"""For the commands that run the whole product: finding a customer, and taking a port."""

import socket

from django.core.management import CommandError

from nimbus.runtime import server
from refunds.models import Customer
from tenants.management import base


class Command(base.Command):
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
