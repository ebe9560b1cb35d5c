"""The names that other programs rely on, as a record, and what an older record would lose under a newer one."""

import json
import subprocess
import sys
from pathlib import Path

DESCRIBER = Path(__file__).with_name("describe_surface.py")


def of(code, install):
    """The record of the code in that folder. `install` has the demo loaded, and Priya is refunded in it."""
    record = install.folder / "surface.json"
    done = subprocess.run(
        [sys.executable, "-P", DESCRIBER, code, record],
        env=install.env | {"PYTHONPATH": str(code), "NIMBUS_EMBEDDINGS": "off"},  # no name depends on the model
        cwd=install.folder,
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(record.read_text())


def losses(old, new, at=""):
    """Keys and lists may grow, and a plain value may not change. A list under `requires` may only shrink."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, part in old.items():
            if name not in new:
                yield f"{at}{name} is gone"
            elif name == "requires":
                yield from (f"{at}{each} is now required" for each in new[name] if each not in part)
            else:
                yield from losses(part, new[name], f"{at}{name}: ")
    elif isinstance(old, list) and isinstance(new, list):
        yield from (f"{at}{each} is gone" for each in old if each not in new)
    elif old != new:
        yield f"{at}{old} has become {new}"
