import sys
from argparse import ArgumentParser
from typing import Any

from refunds.finance import gateway_accounts
from refunds.gateways import credentials
from refunds.models import GatewayAccount
from tenants import audit
from tenants.management import base
from tenants.scope import tenant_scope

LONGEST_INPUT = 10_000


class Command(base.Command):
    help = (
        "Choose where a tenant's new refunds are sent, or replace that gateway's keys. "
        "Reads JSON from standard input: key_id (Razorpay only), key_secret and webhook_secret."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tenant", required=True, help="the tenant's slug")
        parser.add_argument("gateway", choices=[GatewayAccount.Kind.SANDBOX.value, *map(str, credentials.FIELDS)])

    def handle(self, *, tenant: str, gateway: str, **_: Any) -> None:
        with tenant_scope(self.tenant(tenant)):
            if gateway == GatewayAccount.Kind.SANDBOX:
                gateway_accounts.use_sandbox(actor=audit.SYSTEM)
                self.stdout.write(f"New refunds of {tenant} go to the sandbox, which moves no money.")
            else:
                self._use_real(tenant, GatewayAccount.Kind(gateway))
            if count := gateway_accounts.open_refunds_elsewhere():
                self.stdout.write(f"Open refunds that stay with the gateway they were confirmed on: {count:,}.")

    def _use_real(self, tenant: str, kind: GatewayAccount.Kind) -> None:
        if sys.stdin.isatty():
            self.stderr.write(f"Paste JSON with {', '.join(credentials.FIELDS[kind])}, then press Ctrl-D.", str)
        keys = credentials.parse(kind, getattr(sys.stdin, "buffer", sys.stdin).read(LONGEST_INPUT))
        warnings = gateway_accounts.use_real(kind, keys, actor=audit.SYSTEM)
        for warning in warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)
        if not warnings:
            self.stdout.write(f"Connection test: {kind.label} accepted the keys.")
        self.stdout.write(f"The keys are stored, and new refunds of {tenant} go to {kind.label}.")
        self.stdout.write(f"Have {kind.label} send refund and dispute events to {gateway_accounts.webhook_url(kind)}")
