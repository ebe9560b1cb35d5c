from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from nimbus.demo import install
from nimbus.management import base
from nimbus.runtime import server


class Command(base.Command):
    help = "Migrate, load the demo data once, and serve on loopback in one process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *, port: int, **_: Any) -> None:
        if settings.REDIS_URL:
            raise CommandError("The demo runs in one process: unset REDIS_URL, or use `load_demo` and `serve`.")
        install.refuse_in_public()
        listener = self.listen("127.0.0.1", port)
        settings.NIMBUS_DEMO = True
        self.migrate()
        if not install.path().exists():
            self.stderr.write("Loading the demo…", style_func=str)
        demo = install.load(with_history=True)
        server.serve(listener, announce=lambda: self._announce(demo))

    def _announce(self, demo: dict[str, Any]) -> None:
        url, admin, staff = demo["url"], demo["admin"], demo["tenants"]["nimbuspay"]["staff"]
        planner = (
            "Claude" if settings.NIMBUS_ANTHROPIC_API_KEY else "built-in (NIMBUS_ANTHROPIC_API_KEY turns Claude on)"
        )
        lines = [
            "",
            "Nimbus is running. No real money moves: refunds go to the sandbox gateway.",
            "",
            f"  Sample shop  {url}/demo/",
            f"  Console      {url}/console/nimbuspay/",
            *(
                f"               {staff[r]['email']}  {staff[r]['password']}"
                for r in ("finance_lead", "finance_director")
            ),
            f"  With items   {url}/console/loom/",
            f"  With history {url}/console/initech/  (the sign-in page offers every role in one click)",
            f"  Admin        {url}/admin/",
            f"               {admin['email']}  {admin['password']}",
            f"  API          {url}/api/docs",
            f"  Planner      {planner}",
            "",
            f"Every login and key is in {install.path()}. Ctrl-C stops the server.",
        ]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
