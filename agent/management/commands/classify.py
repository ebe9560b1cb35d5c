import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from agent import reading
from agent.models import Message
from tenants.management import base


class Command(base.Command):
    help = "Read one message a line from standard input, as the agent would."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *, as_json: bool, **_: Any) -> None:
        try:
            lines = sys.stdin.buffer.read().splitlines()
            messages = [line.decode("utf-8-sig")[: Message.LONGEST_TEXT] for line in lines]
        except UnicodeDecodeError:
            raise CommandError("Standard input is not UTF-8 text: save it as UTF-8 and try again.") from None
        rows = [
            {
                "intent": r.intent,
                "reason": r.reason,
                "amount_paise": r.amount_paise,
                "language": r.language,
                "topic": r.topic,
            }
            for r in map(reading.read, messages)
        ]
        if as_json:
            self.print_json(rows)
            return
        for row in rows:
            self.stdout.write("\t".join(str(value or "-") for value in row.values()))
