"""Runs the real code at an earlier time, in one thread, with no broker, model or mail server."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta, tzinfo
from unittest.mock import patch

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from tenants import leases
from tenants.models import Leased


class Past:
    def __init__(self) -> None:
        self.behind = timedelta(0)
        self.nudged: list[Leased] = []

    def go_to(self, moment: datetime) -> None:
        """The clock goes on ticking from there, so the time that a turn takes is its real time."""
        self.behind = datetime.now(UTC) - moment

    def work(self) -> None:
        """Do what the workers would have done."""
        while self.nudged:
            row = self.nudged.pop(0)
            import_string(row.task).run(row.tenant_id, row.pk)


@contextmanager
def visiting() -> Iterator[Past]:
    """This changes the clock of the whole process, so it is only for a command that is not yet serving."""
    past = Past()

    class StandsForDatetime(type):
        def __instancecheck__(cls, value: object) -> bool:
            return isinstance(value, datetime)

    class Clock(metaclass=StandsForDatetime):
        @staticmethod
        def now(tz: tzinfo | None = None) -> datetime:
            return datetime.now(tz) - past.behind

    with ExitStack() as patches:
        # Not `timezone.now` itself: the models' defaults hold on to that function.
        patches.enter_context(patch.object(timezone, "datetime", Clock))
        patches.enter_context(patch.object(leases, "nudge", past.nudged.append))
        patches.enter_context(patch.object(settings, "NIMBUS_ANTHROPIC_API_KEY", ""))
        patches.enter_context(patch.object(settings, "NIMBUS_SENDS_MAIL", False))
        yield past
