"""`python -m tests.upgrades.store [COMMIT]` has that commit's code store its data and describe its public surface.

Run it for each release, and commit the new folder. Never change the folder of a version that has been released.
The release runs in processes of its own, and is reached only through its commands, HTTP and the broker.
"""

import argparse
import json
import lzma
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import django
from redis import Redis

from tests import servers
from tests.upgrades import dumps, surface

ROOT = Path(__file__).resolve().parents[2]
STORED = Path(__file__).resolve().parent / "stored"
SECRET_KEY = "a-dummy-key-for-the-stored-databases"
VAULT_KEY = "YS1kdW1teS1rZXktZm9yLXN0b3JlZC1kYXRhYmFzZXM="

# Nothing takes `notices`, so that every email is left in the broker.
WORKER = "-m celery --quiet -A nimbus worker -Q payments,turns --pool threads --without-gossip --without-mingle"


def versions():
    return sorted(path.parent for path in STORED.glob("*/release.json"))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.upgrades.store", description=__doc__)
    parser.add_argument("commit", nargs="?", default="HEAD")
    commit = git("rev-parse", "--verify", f"{parser.parse_args().commit}^{{commit}}").decode().strip()

    # For the tests' HTTP clients. These settings also clear the environment, and point every vendor at loopback.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()

    with tempfile.TemporaryDirectory() as scratch:
        code, draft = Path(scratch, "code"), Path(scratch, "draft")
        code.mkdir()
        subprocess.run(["tar", "-x", "-C", code], input=git("archive", commit), check=True)
        version = tomllib.loads((code / "pyproject.toml").read_text())["project"]["version"]
        write_json(draft / "release.json", {"version": version, "commit": commit})
        store_surface(code, Path(scratch, "surface"), draft)
        for vendor in dumps.FILE_NAMES:
            store_database(vendor, code, Path(scratch, vendor), draft)
        shutil.rmtree(STORED / version, ignore_errors=True)
        shutil.copytree(draft, STORED / version)
    print(f"Stored {commit[:7]} in {(STORED / version).relative_to(ROOT)}.")


def git(*arguments):
    done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True)
    if done.returncode:
        sys.exit(f"`git {' '.join(arguments)}` failed: {done.stderr.decode().strip()}")
    return done.stdout


def install_with_demo(code, data_folder, **env):
    from tests.installs import Install

    data_folder.mkdir()
    install = Install(data_folder, (sys.executable, str(code / "manage.py")), PYTHONPATH=str(code), **env)
    done = install.run("load_demo")
    assert done.returncode == 0, done.stderr
    return install


def store_surface(code, data_folder, draft):
    write_json(draft / "surface.json", surface.of(code, install_with_demo(code, data_folder)), indent=1)


def store_database(vendor, code, data_folder, draft):
    from tests import people
    from tests.upgrades import story

    port = servers.free_port()
    env = {"NIMBUS_SECRET_KEY": SECRET_KEY, "NIMBUS_VAULT_KEYS": VAULT_KEY}
    with ExitStack() as stack:
        env["NIMBUS_BASE_URL"] = f"http://127.0.0.1:{port}"
        env["REDIS_URL"] = stack.enter_context(servers.redis(servers.free_port()))
        if vendor == "postgresql":
            env["DATABASE_URL"] = stack.enter_context(servers.postgres(servers.free_port()))
        install = install_with_demo(code, data_folder, **env)

        with install.serving("serve", port):
            shop = install.shop()
            with servers.running([sys.executable, *WORKER.split()], env=install.env, cwd=data_folder, **servers.SILENT):
                chats = story.act_while_workers_run(shop)
            story.act_once_workers_have_stopped(chats)
            chat_ids = {name: chat.id for name, chat in chats.items()}
            export = shop.staff("owner").http.get(f"{story.CONSOLE}/audit/chain.jsonl").raise_for_status()
            told = {
                "credentials": install.demo["tenants"],
                "chats": chat_ids,
                "audit_export": export.text,
                "seen": story.look(shop, install.shop("initech"), chat_ids),
                "messages": waiting_messages(env["REDIS_URL"]),
                "stored_at": datetime.now(UTC).isoformat(),
            }
            # One for each database, since the range of an integer in it is the database's.
            description = people.expect(shop.connect({}).get("/api/v1/openapi.json"), 200)

        if vendor == "postgresql":
            dump = dumps.of_postgres(env["DATABASE_URL"])
        else:
            dump = dumps.of_sqlite(data_folder / "nimbus.sqlite3")
    write_json(draft / vendor / "story.json", told)
    write_json(draft / vendor / "openapi.json", description)
    (draft / vendor / dumps.FILE_NAMES[vendor]).write_bytes(lzma.compress(dump))


def waiting_messages(redis_url):
    """Each queue's messages, oldest first, as Celery wrote them but for the name of the machine that sent them."""
    with Redis.from_url(redis_url, decode_responses=True) as broker:
        return {
            queue: [without_host_name(raw) for raw in reversed(broker.lrange(queue, 0, -1))]
            for queue in sorted(broker.scan_iter(_type="list"))
        }


def without_host_name(raw):
    origin = json.loads(raw)["headers"]["origin"]
    return raw.replace(origin, f"{origin.partition('@')[0]}@localhost")


def write_json(path, document, indent=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps(document, ensure_ascii=False, indent=indent, separators=None if indent else (",", ":"))
    path.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
