"""The `nimbus` command: Django's own, with faults in the set-up told in one sentence."""

import os
import sys
from contextlib import ExitStack
from itertools import takewhile
from tempfile import TemporaryDirectory

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

_NEED_NO_INSTALL = {"help", "version", "--version", "classify", "check_contracts"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "nimbus.settings"
    with ExitStack() as cleanup:
        if not _needs_an_install(sys.argv[1:]):  # loading the settings makes a data folder, with secrets in it
            os.environ["NIMBUS_DATA_DIR"] = cleanup.enter_context(TemporaryDirectory(prefix="nimbus-"))
        _run()


def _needs_an_install(arguments: list[str]) -> bool:
    words = list(takewhile(lambda word: word != "--", arguments)) or ["help"]
    if words[0] == "verify_audit":  # whose flags may be shortened
        has_file, compares = (any(word.startswith(flag) for word in words) for flag in ("--fi", "--c"))
        if has_file and not compares:
            return False
    return words[0] not in _NEED_NO_INSTALL and {"-h", "--help"}.isdisjoint(words)


def _run() -> None:
    try:
        django.setup()
        execute_from_command_line(["nimbus", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"The database can't be used: {' '.join(str(error).split())}")
    except KeyboardInterrupt:
        sys.exit(130)
