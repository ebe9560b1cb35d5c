"""One cast everywhere: Priya is refunded, Karthik is too late, Suresh needs approval, and Acme sees none of them."""

import os
import shutil
from contextlib import ExitStack
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.core.cache import cache, caches
from django.core.management import call_command
from django.db import connection
from django_scopes import scope
from hypothesis import settings as hypothesis_settings
from redis import RedisError

from nimbus.demo import install as demo_install
from nimbus.runtime import warm_up
from refunds import gateways
from refunds.search import embeddings
from tenants.jobs import leases
from tenants.models import Tenant
from tenants.scope import tenant_scope
from tests import people, servers, snapshots
from tests.fakes.gateway import FaultyGateway
from tests.fakes.messages_api import FakeMessagesAPI
from tests.installs import Install

pytest_plugins = ["tests.fakes.fixtures"]

WEDNESDAY_MORNING = datetime(2026, 6, 10, 11, 0, tzinfo=ZoneInfo("Asia/Kolkata"))
ON_POSTGRES = os.environ.get("NIMBUS_TEST_DATABASE") == "postgres"

# Vendors' servers, processes and whole databases.
SLOW_FIXTURES = {"fake_servers", "shopify_server", "loaded_folder", "upgraded", "world"}

PRIYA_ASKS = "My order 448100 arrived very late. I'd like a refund."
KARTHIK_ASKS = "Order 339182 was delayed, please refund it."
SURESH_ASKS = "I was charged twice for order 882741. Please refund all ₹4,27,000."

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """On PostgreSQL, only the tests that use the database are worth repeating."""
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)

    def belongs(item):
        if item.get_closest_marker("postgres_only"):
            return ON_POSTGRES
        return not ON_POSTGRES or ("db" in item.fixturenames and not item.get_closest_marker("sqlite_only"))

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = filter(belongs, items)


def pytest_collection_finish(session):
    warm_up.warm()  # as a server does, or the garbage collector would walk every library again and again


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skips. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def django_db_setup():
    """`database` does this job."""


@pytest.fixture(scope="session")
def database(django_db_blocker):
    with ExitStack() as stack:
        if ON_POSTGRES:
            stack.enter_context(servers.postgres(connection.settings_dict["PORT"]))
        stack.enter_context(django_db_blocker.unblock())
        call_command("migrate", verbosity=0)
        embeddings.embedder()  # any download happens on the real clock
        with time_machine.travel(WEDNESDAY_MORNING):
            credentials = demo_install.load()
        yield credentials, snapshots.take()


class Clock:
    def __init__(self, traveller):
        self._traveller = traveller

    def skip(self, **duration):
        """Let time pass with nothing running."""
        self._traveller.shift(timedelta(**duration))

    def wait(self, **duration):
        """Let time pass, and have beat's sweep run at the end of it."""
        self.skip(**duration)
        with scope(tenant=None):
            leases.sweep()


@pytest.fixture
def clock():
    with time_machine.travel(WEDNESDAY_MORNING + timedelta(minutes=1)) as traveller:
        yield Clock(traveller)


@pytest.fixture
def db(database, clock):
    """The cast, freshly loaded, in a database to which tests really commit. Gives what `demo.json` holds."""
    credentials, restore = database
    restore()
    cache.clear()
    return credentials


@pytest.fixture
def tenant(db):
    """NimbusPay, in scope for the test's own queries (and never for its requests)."""
    nimbuspay = Tenant.objects.get(slug="nimbuspay")
    with tenant_scope(nimbuspay):
        yield nimbuspay


@pytest.fixture
def shop(db, tenant):
    return people.Shop("nimbuspay", db["tenants"]["nimbuspay"])


@pytest.fixture
def acme(db):
    return people.Shop("acme", db["tenants"]["acme"])


@pytest.fixture
def priya(shop):
    return shop.chat("priya@example.com")


@pytest.fixture
def karthik(shop):
    return shop.chat("karthik@example.com")


@pytest.fixture
def suresh(shop):
    return shop.chat("suresh@example.com")


@pytest.fixture
def waiting_suresh(suresh):
    suresh.refund(SURESH_ASKS)
    return suresh


@pytest.fixture
def lead(shop):
    return shop.staff("finance_lead")


@pytest.fixture
def director(shop):
    return shop.staff("finance_director")


@pytest.fixture
def gateway(monkeypatch):
    faulty = FaultyGateway()
    monkeypatch.setitem(gateways.ADAPTERS, "sandbox", faulty.connect)
    return faulty


@pytest.fixture
def lose_the_cache(monkeypatch):
    """Once called, every use of the cache fails as it does while Redis is down."""

    def fail(*args, **kwargs):
        raise RedisError("Connection refused.")

    def lose():
        for method in ("add", "get", "set", "delete", "delete_many"):
            monkeypatch.setattr(type(caches["default"]), method, fail)

    return lose


class Broker:
    """Delivers each task message this many times: 0 is a broker that is down."""

    deliveries = 1

    def publish(self, task, tenant_id, row_id):
        for _ in range(self.deliveries):
            leases.task_named(task).apply((tenant_id, row_id))


@pytest.fixture
def broker(monkeypatch):
    broker = Broker()
    monkeypatch.setattr(leases, "_publish", broker.publish)
    return broker


@pytest.fixture(scope="session")
def messages_api():
    with FakeMessagesAPI() as api:
        yield api


@pytest.fixture
def claude(messages_api, settings):
    """Turns Claude on. A script with steps left over, or a request that the API would refuse, fails the test."""
    messages_api.reset()
    settings.NIMBUS_ANTHROPIC_API_KEY, settings.NIMBUS_ANTHROPIC_BASE_URL = messages_api.key, messages_api.url
    yield messages_api
    messages_api.assert_finished()


@pytest.fixture(scope="session")
def loaded_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    done = Install(folder).run("load_demo")
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def install(loaded_folder, tmp_path):
    """A data folder with the demo loaded, for tests that run the real commands."""
    return Install(shutil.copytree(loaded_folder, tmp_path / "data"))
