from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from agent import phases
from agent.tools import dispatch
from tenants.management import base


class Command(base.Command):
    help = "Check a folder of phase contracts and its golden cases, and replay recorded runs against it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", nargs="?", type=Path, default=dispatch.CONTRACTS_DIR, metavar="DIR")
        parser.add_argument("--replay", type=Path, metavar="FILE", help="one run a line")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *, folder: Path, replay: Path | None, as_json: bool, **_: Any) -> None:
        try:
            contracts = dispatch.load(folder)
            replayed = phases.replay(contracts, replay) if replay else {"runs": []}
        except phases.ContractError as error:
            raise CommandError(str(error)) from None
        if failures := phases.check_golden_cases(contracts):
            raise CommandError(" ".join(failures))
        if as_json:
            self.print_json(replayed)
            return
        cases = sum(len(tool.golden_cases) for tool in contracts.tools.values())
        self.stdout.write(f"{len(contracts.tools)} tool contracts are sound, and {cases} golden cases hold.")
        for number, run in enumerate(replayed["runs"], start=1):
            self.stdout.write(f"Run {number} ends in {run['phase']}.")
            for call in run["calls"]:
                self.stdout.write(f"  {call['tool']}: {call['reason'] or 'allowed'}")
