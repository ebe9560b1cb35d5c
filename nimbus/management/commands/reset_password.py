from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError

from nimbus.management import base
from nimbus.onboarding.forms import AddressField
from tenants import audit
from tenants.access import reset_links


class Command(base.Command):
    help = "Print a link with which a member of staff or an operator chooses a new password. Nothing is emailed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email", metavar="EMAIL", help="the address that they sign in with")

    def handle(self, *, email: str, **_: Any) -> None:
        try:
            email = AddressField().clean(email)
        except ValidationError as error:
            raise CommandError(f"EMAIL: {error.messages[0]}") from None
        self.require_database()
        link = reset_links.issue(email, actor=audit.SYSTEM)
        days = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days
        self.stdout.write(f"Pass this link to {email} yourself. It works once, for {days} days:\n\n{link}")
