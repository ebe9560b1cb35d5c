"""What runs in the processes that have Django: one for each database."""

import os
import sys
import time
from typing import Any

import django


def set_up(database_url: str, folder: str) -> None:
    for name in [name for name in os.environ if name.startswith("NIMBUS_") or name in ("REDIS_URL", "EMAIL_URL")]:
        del os.environ[name]  # never reach a real install's services
    os.environ.update(DATABASE_URL=database_url, NIMBUS_DATA_DIR=folder, NIMBUS_EMBEDDINGS="off")
    os.environ["DJANGO_SETTINGS_MODULE"] = "nimbus.settings"
    django.setup()


def write_seed() -> None:
    from benchmarks.pages import seed

    seed.write()


def grow(refunds: int) -> dict[str, int]:
    """Returns how many rows each table then holds."""
    from benchmarks.pages import history, seed
    from refunds.models import Wait
    from tenants.models import AuditEvent
    from tenants.scope import tenant_scope

    with tenant_scope(seed.tenant()):
        history.grow(refunds, lambda what: print(f"Growing {refunds:,} refunds: {what}", file=sys.stderr))
        return {model.__name__: model.objects.count() for model in [*history.OWNERS, Wait, AuditEvent]}


class _Reviewer:
    """The finance director, going from one page to the next."""

    def __init__(self) -> None:
        from django.test import Client

        from benchmarks.pages import seed, visits
        from nimbus.demo.install import login_email
        from nimbus.runtime import warm_up
        from tenants.models import Role, User

        self.tenant, self.visits = seed.tenant(), visits.of_every_page()
        self.browser = Client(headers={"Host": "127.0.0.1"})
        self.browser.force_login(User.objects.get(email=login_email(self.tenant.slug, Role.FINANCE_DIRECTOR)))
        self.visit: Any = None
        warm_up.warm(serves_pages=True)  # as the server does


_reviewer: _Reviewer | None = None


def next_page() -> tuple[str, bool] | None:
    """Its name, and whether the goals cover it."""
    from tenants.scope import tenant_scope

    global _reviewer
    _reviewer = _reviewer or _Reviewer()
    with tenant_scope(_reviewer.tenant):
        visit = _reviewer.visit = next(_reviewer.visits, None)
    return visit and (visit.name, visit.has_goal)


def load_page() -> float:
    """In milliseconds. Every answer is checked, outside the timing."""
    assert _reviewer
    visit = _reviewer.visit
    start = time.perf_counter()
    response = _reviewer.browser.get(visit.url, visit.query)
    took_ms = (time.perf_counter() - start) * 1000
    status = response.status_code
    if fault := visit.fault_in(response.content.decode()) if status == 200 else f"answers {status}":
        raise AssertionError(f"“{visit.name}” {fault}.")
    return took_ms
