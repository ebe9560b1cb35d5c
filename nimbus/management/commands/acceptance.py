import os
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from nimbus.management import base

SERVICES = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")


class Command(base.Command):
    help = "Run the safety checks on a scratch database, print a line for each, and write their traces."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--out", type=Path, metavar="DIR", help="default: traces/ in the data folder")

    def handle(self, *, out: Path | None, **_: Any) -> None:
        out = (out or Path(settings.NIMBUS_DATA_DIR) / "traces").resolve()
        try:
            out.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=out).close()
        except OSError as error:
            raise CommandError(f"Traces can't be written to {out}: {error.strerror}.") from None
        # A process of its own, with no real service or key in its environment, can't touch real data or money.
        env = {
            name: value
            for name, value in os.environ.items()
            if name == "NIMBUS_EMBEDDINGS" or not (name.startswith("NIMBUS_") or name in SERVICES)
        }
        with tempfile.TemporaryDirectory(prefix="nimbus-acceptance-") as scratch:
            command = [sys.executable, "-m", "nimbus.acceptance", str(out)]
            if subprocess.run(command, env=env | {"NIMBUS_DATA_DIR": scratch}).returncode:
                raise CommandError("Not every check holds.")
