"""Finds and reads scenario files. A mistake names its file and its key."""

import io
from dataclasses import dataclass
from pathlib import Path

import yaml
from pydantic import ValidationError

from nimbus.evaluation.scenario import Scenario
from nimbus.policy_editor.files import reading
from nimbus.policy_editor.files.reading import PolicyFile
from tenants.errors import Refused

OWN_SCENARIOS = Path(__file__).with_name("scenarios")
POLICIES_FOLDER = "policies"  # whose files are no scenarios


@dataclass(frozen=True)
class ScenarioFile:
    path: Path
    scenario: Scenario
    policy: PolicyFile


def read_all(path: Path) -> list[ScenarioFile]:
    found = [each for each in sorted(path.rglob("*.y*ml")) if POLICIES_FOLDER not in each.relative_to(path).parts]
    if path.is_dir() and not found:
        raise Refused("no_scenarios", f"{path} holds no .yaml file.")
    return list(map(read, found if path.is_dir() else [path]))


def read(path: Path) -> ScenarioFile:
    try:
        with path.open("rb") as file:
            text = reading.text_of(file)
        # Every value is read as text, and its key gives its type: YAML's own guess would make "no" false.
        scenario = Scenario.model_validate(yaml.load(text, yaml.BaseLoader))
        return ScenarioFile(path, scenario, _policy(scenario, path, text))
    except OSError as error:
        raise broken(path, f"{error.strerror}: {error.filename}.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise broken(path, f"line {line} is not valid YAML ({error.problem}).") from None
    except (yaml.YAMLError, RecursionError):
        raise broken(path, "it is not valid YAML.") from None
    except ValidationError as error:
        first = error.errors()[0]
        complaint = "there is no such key" if first["type"] == "extra_forbidden" else first["msg"]
        place = ".".join(map(str, first["loc"]))
        raise broken(path, f"{place}{': ' * bool(place)}{complaint.removeprefix('Value error, ')}.") from None
    except Refused as refusal:
        raise broken(path, refusal.message) from None


def broken(path: Path, complaint: str) -> Refused:
    return Refused("scenario_invalid", f"{path}: {complaint}")


def _policy(scenario: Scenario, path: Path, text: str) -> PolicyFile:
    try:
        if isinstance(scenario.policy, str):
            return reading.read(io.BytesIO((path.parent / scenario.policy).read_bytes()))
        root = yaml.compose(text, yaml.SafeLoader)
        assert root
        keys = next(value for key, value in root.value if key.value == "policy")
        return reading.read(io.BytesIO(yaml.serialize(keys, allow_unicode=True).encode()))
    except OSError as error:
        raise Refused("scenario_invalid", f"policy: {error.strerror}: {scenario.policy}.") from None
    except Refused as refusal:
        raise Refused(refusal.code, f"policy: {refusal.message}") from None
