"""The code of the last release, from git, to be measured beside the present code."""

import subprocess
from pathlib import Path

from tests.chaos.stack import ROOT

COMMIT = "de85a09"


def checkout() -> Path:
    """It runs on the present code's libraries."""
    folder = ROOT / "build" / "bench" / COMMIT
    if not (folder / "pyproject.toml").exists():
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def both() -> dict[str, Path]:
    return {"release": checkout(), "present": ROOT}
