"""Plays 40 scenarios with Claude's part written by another model, from the requests alone.

Its answers are in played_answers.json, by scenario and call. `--pending` writes out each request that has none yet.
"""

import argparse
import json
import os
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import django

from tests.fakes.messages_api import FakeMessagesAPI, calls, error

ANSWERS = Path(__file__).with_name("played_answers.json")

Json = dict[str, Any]


class Playback:
    def __init__(self, answers: list[Json]) -> None:
        self._answers = iter(answers)
        self.unanswered: Json | None = None

    def __call__(self, request: Json) -> Any:
        if answer := next(self._answers, None):
            return calls((answer["name"], answer["input"]))
        self.unanswered = self.unanswered or request
        return error(400)


def measure(api: FakeMessagesAPI, pending_path: Path | None) -> None:
    from agent.models import Turn
    from nimbus.evaluation import files, report, runs
    from nimbus.management import scratch
    from tenants.models import Tenant, TrafficClass
    from tenants.scope import tenant_scope

    scratch.make_database()
    caps = {each.name: each for each in TrafficClass.objects.all()}
    verdicts, over_a_cap, pending, model_calls = Counter[str](), 0, {}, Counter[int]()
    for number, (name, answers) in enumerate(json.loads(ANSWERS.read_text()).items()):
        api.respond_with(playback := Playback(answers))
        played = runs.play(files.read(files.OWN_SCENARIOS / name))
        if playback.unanswered:
            pending[number] = playback.unanswered
            continue
        verdicts[played["verdict"]] += 1
        if played["verdict"] != "right":
            print(*report.of_scenario(played | {"file": name}), sep="\n")
        with tenant_scope(Tenant.objects.latest("pk")):
            for turn in Turn.objects.filter(model_calls__gt=0):
                used = [
                    sum(step.data.get(kind, 0) for step in turn.steps.all())
                    for kind in ("input_tokens", "output_tokens")
                ]
                cap = caps[turn.traffic_class]
                over_a_cap += used[0] > cap.max_input_tokens or used[1] > cap.max_output_tokens
                model_calls[turn.model_calls] += 1
    print(f"{dict(verdicts)}; turns by model calls: {dict(model_calls)}; over a token cap: {over_a_cap}")
    print(f"Scenarios that still lack an answer: {len(pending)}")
    if pending_path:
        pending_path.write_text(json.dumps(pending, ensure_ascii=False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pending", type=Path, metavar="FILE")
    pending_path = parser.parse_args().pending
    with FakeMessagesAPI() as api, tempfile.TemporaryDirectory() as folder:
        for service in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):  # never play scenarios on a real install
            os.environ.pop(service, None)
        os.environ.update(NIMBUS_DATA_DIR=folder, NIMBUS_ANTHROPIC_API_KEY=api.key, NIMBUS_ANTHROPIC_BASE_URL=api.url)
        os.environ["DJANGO_SETTINGS_MODULE"] = "nimbus.settings"
        django.setup()
        measure(api, pending_path)


if __name__ == "__main__":
    main()
