"""The SQL statements of one plain refund on PostgreSQL, from the message to the email, for the release and now.

The web's work is counted, but not its HTTP: signing in, rate limits and reading the chat. Nor are BEGIN and COMMIT.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any


def count(database_url: str, redis_url: str) -> dict[str, int]:
    """By verb and table. It runs in a process of its own, on whichever checkout is first on the path."""
    from django.db.backends.signals import connection_created

    from benchmarks.peers import ours
    from benchmarks.peers.contenders import Case, Services
    from benchmarks.peers.model import Model

    counted: Counter[str] = Counter()

    def note(execute: Any, sql: Any, *rest: Any) -> Any:
        table = re.findall(
            r'(?:FROM|INTO|UPDATE) "?([a-z]+_\w+)', re.sub(r"\(\s*SELECT.*?\bFROM", "", str(sql), flags=re.S)
        )
        counted[" ".join([str(sql).split()[0], *table[:1]])] += 1
        return execute(sql, *rest)

    def watch(connection: Any, **_: Any) -> None:
        connection.execute_wrappers[:] = [note]

    connection_created.connect(watch)
    with Model() as model, tempfile.TemporaryDirectory() as folder:
        shop = ours.start(Services(model.url, model.key, database_url, redis_url, folder))
        for number in range(3):  # the first two fill whatever is kept for the life of a process
            shop.prepare([case := Case(f"customer{number}", f"70000{number}", 6_400)])
            counted.clear()
            shop.refund(case)
            found = dict(counted.most_common())
            shop.check(case)
    return found


def main() -> None:
    from benchmarks import release, visits
    from tests import servers

    argparse.ArgumentParser("python -m benchmarks.statements", description=__doc__).parse_args()
    figures = {}
    for name, code in release.both().items():
        with servers.postgres(servers.free_port()) as database_url, servers.redis(servers.free_port()) as redis_url:
            env = {"PATH": os.environ["PATH"], "PYTHONPATH": str(code), "NIMBUS_EMBEDDINGS": "off"}
            command = [sys.executable, "-P", str(Path(__file__).resolve()), "--count", database_url, redis_url]
            figures[name] = json.loads(subprocess.run(command, env=env, check=True, stdout=subprocess.PIPE).stdout)
        print(f"{name}: {sum(figures[name].values())} statements")
    print("\n".join(f"{many:4} {kind}" for kind, many in figures["present"].items()))
    visits.write("statements", figures)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--count"]:
        print(json.dumps(count(*sys.argv[2:])), flush=True)
        os._exit(0)  # the worker's threads would keep it alive
    main()
