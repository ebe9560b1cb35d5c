from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError

from nimbus.management import base
from nimbus.onboarding import create_tenant, starters
from nimbus.onboarding.forms import AddressField
from tenants import audit
from tenants.access import invitations
from tenants.scope import tenant_scope


class Command(base.Command):
    help = "Add a tenant, on the sandbox and with every refund reviewed, and invite its owner."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="its name in addresses, such as kettle-co")
        parser.add_argument("--owner", required=True, metavar="EMAIL", help="who is invited to set it up")
        parser.add_argument(
            "--starter",
            choices=list(starters.STARTERS),
            help=f"the goods that its first policy is for ({starters.DEFAULT})",
        )
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--name", help="its name as customers see it")
        what.add_argument("--invite-again", action="store_true", help="replace the link, if no owner has joined yet")

    def handle(
        self, *, slug: str, name: str | None, owner: str, invite_again: bool, starter: str | None, **_: Any
    ) -> None:
        try:
            owner = AddressField().clean(owner)
        except ValidationError as error:
            raise CommandError(f"--owner: {error.messages[0]}") from None
        if invite_again and starter:
            raise CommandError(
                "--starter is only for a new tenant: its owner can start a draft from either under Policy."
            )
        if invite_again:
            with tenant_scope(self.tenant(slug)):
                link = create_tenant.invite_owner_again(owner, actor=audit.SYSTEM)
        else:
            link = self._create(slug, name, owner, starter or starters.DEFAULT)
        if settings.NIMBUS_SENDS_MAIL:
            self.stdout.write(f"An invitation to {owner} is in the outbox, and goes while Nimbus is serving.")
        else:
            self.stdout.write(f"No mail server is set, so pass this link to {owner} yourself.")
        self.stdout.write(f"It works once, for {invitations.LIFE.days} days, and is not shown again:\n\n{link}")

    def _create(self, slug: str, name: str | None, owner: str, starter: str) -> str:
        self.migrate()
        form = create_tenant.NewTenantForm({"slug": slug, "name": name, "owner": owner})
        for field, errors in form.errors.items():
            raise CommandError(f"{'SLUG' if field == 'slug' else f'--{field}'}: {errors[0]}")
        link = create_tenant.create(form.instance, owner=owner, actor=audit.SYSTEM, starter=starter)
        self.stdout.write(f"{form.instance} is ready, on the sandbox gateway and with every refund reviewed.")
        return link
