"""The `nimbus` command: Django's own, with faults in the set-up told in one sentence."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "nimbus.settings"
    try:
        django.setup()
        execute_from_command_line(["nimbus", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"The database can't be used: {' '.join(str(error).split())}")
    except KeyboardInterrupt:
        sys.exit(130)
