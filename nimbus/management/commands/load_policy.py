from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from nimbus.management import base
from nimbus.policy_editor.files import loading, reading
from tenants.scope import tenant_scope


class Command(base.Command):
    help = "Publish a policy from a YAML file. A key that is left out keeps its value, and `rules` is replaced whole."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tenant", required=True, metavar="SLUG")
        parser.add_argument("file", type=Path, metavar="FILE", help="in the form that dump_policy prints")

    def handle(self, *, tenant: str, file: Path, **_: Any) -> None:
        with tenant_scope(self.tenant(tenant)):
            try:
                with file.open("rb") as opened:
                    given = reading.read(opened)
            except OSError as error:
                raise CommandError(f"{file} can't be read ({error.strerror}).") from None
            effect = loading.publish(given)
            if effect.is_empty:
                self.stdout.write(f"Nothing changes: {effect.previous} already says this.")
                return
            self.stdout.write(f"Published the policy for {effect.draft}. It applies to new requests.")
            for change in dict.fromkeys(change for replaced in effect.replacements for change in replaced.changes):
                self.stdout.write(f"- {change}")
            if effect.changes_text:
                others = "".join(f", and is also cited by {each.region} {each.tier}" for each in effect.also_citing)
                self.stdout.write(f"- The text of {effect.draft.doc_id} is new{others}.")
            for clause in effect.only_quoted:
                self.stdout.write(f"Only quoted: {clause}")
            for warning in effect.warnings:
                self.stderr.write(f"Warning: {warning}", style_func=str)
