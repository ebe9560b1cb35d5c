from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from nimbus.demo import retirement
from nimbus.management import base
from nimbus.runtime import server


class Command(base.Command):
    help = "Migrate and serve: everything in one process or, with REDIS_URL, the web only."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *, host: str, port: int, **_: Any) -> None:
        listener = self.listen(host, port)
        self.migrate()
        if retirement.is_exposed():
            raise CommandError(f"{retirement.PROBLEM} {retirement.REMEDY}")
        server.serve(listener, announce=self._announce)

    def _announce(self) -> None:
        workers = "run `celery -A nimbus worker` and `beat` beside it" if settings.REDIS_URL else "with its workers"
        self.stdout.write(f"Nimbus is serving {settings.NIMBUS_BASE_URL} ({workers}).")
        self.stdout.flush()
