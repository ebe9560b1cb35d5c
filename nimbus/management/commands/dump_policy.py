from argparse import ArgumentParser
from typing import Any

from nimbus.management import base
from nimbus.policy_editor.files import loading, writing
from refunds.models import Region
from refunds.policy import versions as policy_versions
from tenants.scope import tenant_scope


class Command(base.Command):
    help = "Print a policy in force as YAML, which load_policy reads."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tenant", required=True, metavar="SLUG")
        parser.add_argument(
            "--region", type=str.upper, choices=Region.values, help="by default its only policy, or else India's"
        )
        parser.add_argument("--tier", help="by default standard")

    def handle(self, *, tenant: str, region: str | None, tier: str | None, **_: Any) -> None:
        with tenant_scope(self.tenant(tenant)):
            self.stdout.write(writing.as_yaml(policy_versions.current(*loading.meant(region or "", tier or ""))))
