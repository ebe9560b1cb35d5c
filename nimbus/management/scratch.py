"""A process of its own, with no real service in its environment, can't touch real data or money."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path

from django.conf import settings
from django.core.management import call_command

from nimbus import celery

SERVICES = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")


def run(module: str, *arguments: str, keeping: Collection[str] = ()) -> int:
    """Its exit status. Of Nimbus's own variables it gets only `keeping`, and where the embedding model is."""
    env = {
        name: value
        for name, value in os.environ.items()
        if name in ("NIMBUS_EMBEDDINGS", *keeping) or not (name.startswith("NIMBUS_") or name in SERVICES)
    }
    with tempfile.TemporaryDirectory(prefix="nimbus-scratch-") as folder:
        return subprocess.run(
            [sys.executable, "-m", module, *arguments], env=env | {"NIMBUS_DATA_DIR": folder}
        ).returncode


def check_is_scratch() -> None:
    database = settings.DATABASES["default"]
    if "sqlite" not in database["ENGINE"] or Path(str(database["NAME"])).exists():
        sys.exit("This would overwrite a database. Run the `nimbus` command, which makes a scratch one.")


def make_database() -> None:
    check_is_scratch()
    call_command("migrate", verbosity=0)
    celery.work_inline()
