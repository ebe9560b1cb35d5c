from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.core.management import CommandError

from agent.mcp import server
from agent.mcp.external_host import ExternalHost
from agent.models import Session
from nimbus import celery
from nimbus.management import base
from tenants.scope import tenant_scope


class Command(base.Command):
    help = "Serve the tools over stdio, for one customer. The contracts and the gate apply."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tenant")
        parser.add_argument("--customer", metavar="EMAIL")
        parser.add_argument("--dry-run", action="store_true", help="run every check of a write, with no effect")
        parser.add_argument("--for-agent", action="store_true", help=SUPPRESS)  # NIMBUS_MCP_TRANSPORT=stdio

    def handle(self, *, tenant: str | None, customer: str | None, dry_run: bool, for_agent: bool, **_: Any) -> None:
        if for_agent:
            return server.serve_stdio(server.AgentHost())
        if not tenant or not customer:
            raise CommandError("Say whom to serve: nimbus mcp --tenant SLUG --customer EMAIL.")
        celery.work_inline()
        with tenant_scope(self.tenant(tenant)):
            session = Session.objects.create(customer=self.customer(customer), channel=Session.Channel.MCP)
        return server.serve_stdio(ExternalHost(session, dry_run=dry_run))
