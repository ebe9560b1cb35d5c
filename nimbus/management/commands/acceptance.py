import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from nimbus.management import base, scratch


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
        if scratch.run("nimbus.acceptance", str(out)):
            raise CommandError("Not every check holds.")
