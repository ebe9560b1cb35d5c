"""Run by `nimbus evaluate`, in a process whose settings know only a scratch folder."""

import json
import sys
from pathlib import Path
from typing import Any

import django

django.setup()

from django.conf import settings  # noqa: E402 (all these need Django to be set up)

from nimbus.evaluation import files, report, runs  # noqa: E402
from nimbus.management import scratch  # noqa: E402
from tenants.errors import Refused  # noqa: E402

options = json.loads(sys.argv[1])
progress = sys.stderr if options["as_json"] else sys.stdout


def show(played: dict[str, Any]) -> None:
    print(*report.of_scenario(played), sep="\n", file=progress, flush=True)


try:
    found = files.read_all(Path(options["path"]))
    scratch.make_database()
    if settings.NIMBUS_ANTHROPIC_API_KEY:
        print(report.likely_cost(len(found) * options["runs"]), file=sys.stderr, flush=True)
    result = runs.play_all(found, runs=options["runs"], own_words=options["own_words"], on_each=show)
except Refused as refusal:
    sys.exit(refusal.message)
print(json.dumps(result, ensure_ascii=False) if options["as_json"] else "\n".join(report.of_all(result)))
sys.exit(f"{result['paid_wrongly']} paid wrongly." if result["paid_wrongly"] else 0)
