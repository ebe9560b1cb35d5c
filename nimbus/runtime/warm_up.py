"""What a server or a worker does once, before it takes any work."""

import gc
from importlib import import_module

from django.conf import settings


def warm(*, serves_pages: bool = False, answers_turns: bool = False) -> None:
    """Load the code now, and hide it from the garbage collector.

    A full collection would otherwise walk every library's objects, and stop all threads for a third of a second.
    """
    if serves_pages:
        import_module(settings.ROOT_URLCONF)
    if answers_turns and settings.NIMBUS_ANTHROPIC_API_KEY:
        import_module("agent.planners.claude")
    gc.collect()
    gc.freeze()
    gc.collect()  # or the next full collection would wait for garbage in proportion to all that is now hidden
    gc.set_threshold(10_000, 1, 1)  # full ones are now cheap, unless garbage is left to pile up between them
