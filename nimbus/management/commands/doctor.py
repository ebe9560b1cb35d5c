from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management import CommandError

from nimbus.management import base
from nimbus.operations import doctor


class Command(base.Command):
    help = "Check the database, broker, workers, beat, mail, vault, model and gateways, and say how to mend each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *, as_json: bool, **_: Any) -> None:
        findings = []
        for finding in doctor.examine():
            findings.append(finding)
            if not as_json:
                self._print(finding)
        failed = [finding.name for finding in findings if finding.status == "failed"]
        if as_json:
            self.print_json({"ok": not failed, "checks": list(map(asdict, findings))})
        if failed:
            raise CommandError(f"These need mending: {', '.join(failed)}.")

    def _print(self, finding: doctor.Finding) -> None:
        style = {"ok": self.style.SUCCESS, "failed": self.style.ERROR}.get(finding.status, self.style.WARNING)
        self.stdout.write(f"{style(finding.status.ljust(8))} {finding.name:<20} {finding.detail}")
        if finding.remedy:
            self.stdout.write(f"{'':<29} {finding.remedy}")
        self.stdout.flush()
