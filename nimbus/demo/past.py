"""Runs the real code at an earlier time, with no broker, model or mail server."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

import time_machine
from django.test import override_settings

from nimbus import celery


@contextmanager
def starting_at(moment: datetime) -> Iterator[time_machine.Traveller]:
    """This moves the clock of the whole process, so it is only for a command that is not yet serving."""
    offline = override_settings(NIMBUS_ANTHROPIC_API_KEY="", NIMBUS_SENDS_MAIL=False)
    with offline, celery.working_inline(), time_machine.travel(moment.timestamp()) as clock:
        yield clock
