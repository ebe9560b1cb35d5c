"""`python -m tests.upgrades.store` keeps a small database and the API's description, as this version makes them.

Run it for each release, and commit the new folder. Never change the folder of a version that has been released.
"""

import json
import lzma
import os
import tempfile
import tomllib
from pathlib import Path

import django
import time_machine

ROOT = Path(__file__).resolve().parents[2]
STORED = Path(__file__).resolve().parent / "stored"
SECRET_KEY = "a-dummy-key-for-the-stored-databases"
VAULT_KEY = "YS1kdW1teS1rZXktZm9yLXN0b3JlZC1kYXRhYmFzZXM="


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as scratch:
        start_django(scratch)
        write(STORED / version, Path(scratch))
    print(f"Stored {STORED / version}.")


def start_django(folder):
    for name in list(os.environ):
        if name.startswith(("NIMBUS_", "ANTHROPIC_")) or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
            del os.environ[name]
    os.environ.update(DJANGO_SETTINGS_MODULE="nimbus.settings", NIMBUS_DATA_DIR=folder)
    os.environ.update(NIMBUS_SECRET_KEY=SECRET_KEY, NIMBUS_VAULT_KEYS=VAULT_KEY)
    django.setup()


def write(folder, scratch):
    from django.core.management import call_command
    from django.db import connection
    from django.test.utils import setup_test_environment

    from nimbus import celery
    from refunds.search import embeddings
    from tests.conftest import WEDNESDAY_MORNING
    from tests.upgrades import growth, story

    setup_test_environment()
    celery.work_inline()
    call_command("migrate", verbosity=0)
    embeddings.embedder()  # any download happens on the real clock
    with time_machine.travel(WEDNESDAY_MORNING):
        told = story.act_out()
    connection.cursor().execute("VACUUM INTO %s", [str(scratch / "copy")])

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "nimbus.sqlite3.xz").write_bytes(lzma.compress((scratch / "copy").read_bytes()))
    for name, document in {"story.json": told, "openapi.json": growth.description()}.items():
        (folder / name).write_text(json.dumps(document, ensure_ascii=False, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
