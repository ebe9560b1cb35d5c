"""Rules about the shape of the source that neither ruff nor import-linter can state."""

import importlib
import inspect
from collections import Counter
from pathlib import Path

from django.db import models

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("nimbus", "integrations", "agent", "approvals", "refunds", "tenants")
MOST_MODULES = 16


def sources(*packages):
    found = (path.relative_to(ROOT) for package in packages for path in (ROOT / package).rglob("*.py"))
    return [path for path in found if "migrations" not in path.parts]


def private_overrides(cls):
    """The private methods and properties that a class redefines over a library's."""
    libraries = [base for base in cls.__mro__[1:] if base.__module__.partition(".")[0] not in (*PACKAGES, "tests")]
    written_here = {
        name
        for name, member in vars(cls).items()
        if inspect.isfunction(function := inspect.unwrap(getattr(member, "fget", member)))
        and function.__module__ == cls.__module__
    }
    private = {name for name in written_here if name.startswith("_") and not name.endswith("__")}
    return sorted(name for name in private if any(name in vars(base) for base in libraries))


def test_no_package_has_too_many_modules_to_take_in_at_a_glance():
    modules = Counter(path.parent for path in sources(*PACKAGES, "tests", "benchmarks") if path.stem != "__init__")

    assert {folder: count for folder, count in modules.items() if count > MOST_MODULES} == {}


def test_no_class_overrides_a_private_method_of_a_library():
    # These three start a program as they are imported.
    paths = [path for path in sources(*PACKAGES) if path.stem not in ("__main__", "asgi", "settings")]
    modules = [
        importlib.import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__")) for path in paths
    ]
    classes = [c for m in modules for c in vars(m).values() if inspect.isclass(c) and c.__module__ == m.__name__]

    assert len(classes) > 100
    assert {cls: names for cls in classes if (names := private_overrides(cls))} == {}


def test_such_an_override_would_be_noticed():
    class Eager(models.QuerySet):
        def _fetch_all(self): ...

        def _of_our_own(self): ...

    assert private_overrides(Eager) == ["_fetch_all"]
