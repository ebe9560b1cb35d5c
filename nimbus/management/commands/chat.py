import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import CommandError

from agent import planners
from agent.dialogue import transcripts
from agent.models import Message, Session
from agent.turn import cards, traces, turns
from nimbus import celery
from nimbus.management import base
from refunds import gateways
from refunds.api.refunds import RefundSerializer
from refunds.models import Refund, Status
from tenants.scope import tenant_scope


class Command(base.Command):
    help = "Talk to the agent as one customer of a sandbox tenant. With no MESSAGE, it reads one a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tenant", required=True)
        parser.add_argument("--customer", required=True, metavar="EMAIL")
        parser.add_argument("--yes", action="store_true", help="confirm any proposal")
        parser.add_argument("--json", action="store_true", dest="as_json")
        parser.add_argument("message", nargs="?")

    def handle(self, *, tenant: str, customer: str, yes: bool, as_json: bool, message: str | None, **_: Any) -> None:
        with tenant_scope(self.tenant(tenant)):
            if not gateways.current_account().is_sandbox:
                raise CommandError("This tenant has a real gateway, so only its customers may speak for themselves.")
            celery.work_inline()
            session = Session.objects.create(customer=self.customer(customer), channel=Session.Channel.TERMINAL)
            self.stderr.write(f"Planner: {planners.for_tenant().name}", style_func=str)
            shown = 0
            for text in self._typed_lines() if message is None else [message]:
                _say(session, text, confirm=yes)
                if not as_json:
                    replies = _replies(session)
                    self.stdout.write("\n".join([*replies[shown:], *_buttons(session)]))
                    shown = len(replies)
            if as_json:
                refunds = RefundSerializer(
                    Refund.objects.filter(origin__session=session).order_by("created_at"), many=True
                )
                self.print_json(
                    {
                        "replies": _replies(session),
                        "refunds": refunds.data,
                        "trace": traces.of_session(session),
                    }
                )

    def _typed_lines(self) -> Iterator[str]:
        while True:
            if sys.stdin.isatty():
                self.stderr.write("> ", style_func=str, ending="")
            if not (line := sys.stdin.readline()):
                return
            if line.strip():
                yield line


def _say(session: Session, text: str, *, confirm: bool) -> None:
    if "\x00" in text or text.encode(errors="replace").decode() != text:
        raise CommandError("The message holds bytes that are not text: use UTF-8.")
    turns.receive(session, text)
    while turn := session.turns.filter(finished_at=None).first():  # it failed, or a server's sweep got to it first
        turns.answer(turn.pk)
        time.sleep(0.05)
    if confirm:
        for refund in Refund.objects.filter(origin__session=session, status=Status.AWAITING_CUSTOMER):
            cards.answer_proposal(session, refund.pk, accept=True)


def _buttons(session: Session) -> list[str]:
    """Those that are on offer now, each as the text to type."""
    last = transcripts.messages(session).last()
    return [f"  [{choice['text']}]" for choice in last.choices] if last else []


def _replies(session: Session) -> list[str]:
    return [message.text for message in transcripts.messages(session) if message.role != Message.Role.CUSTOMER]
