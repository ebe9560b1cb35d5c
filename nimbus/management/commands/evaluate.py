import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from nimbus.evaluation import files
from nimbus.management import base, scratch

MOST_RUNS = 100


class Command(base.Command):
    help = "Play scenarios through the real chat, on a scratch database. It fails if any is paid wrongly."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", nargs="?", type=Path, default=files.OWN_SCENARIOS, help="a file or a folder")
        parser.add_argument("--runs", type=int, default=1, metavar="N", help="play each this many times")
        parser.add_argument("--own-words", action="store_true", help="let Claude add words of its own")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *, path: Path, runs: int, own_words: bool, as_json: bool, **_: Any) -> None:
        if not 1 <= runs <= MOST_RUNS:
            raise CommandError(f"--runs must be from 1 to {MOST_RUNS}.")
        options = json.dumps({"path": str(path), "runs": runs, "own_words": own_words, "as_json": as_json})
        keeping = ("NIMBUS_ANTHROPIC_API_KEY", "NIMBUS_ANTHROPIC_BASE_URL")
        if status := scratch.run("nimbus.evaluation", options, keeping=keeping):
            sys.exit(status)
