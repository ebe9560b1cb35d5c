"""What production insists on, and what it refuses. No test here connects to the public address."""

import json
import secrets
from unittest.mock import MagicMock

import pytest
from cryptography.fernet import Fernet
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.test import Client

from nimbus import environment
from nimbus.demo import install as demo
from nimbus.demo import retirement
from nimbus.runtime import server
from tenants.models import User
from tests import people, servers
from tests.installs import Install
from tests.refunds.gateways.support import command

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def production(tmp_path):
    return Install(
        tmp_path,
        REDIS_URL=f"redis://127.0.0.1:{servers.free_port()}/0",
        NIMBUS_BASE_URL="https://refunds.example.test",
        NIMBUS_SECRET_KEY=secrets.token_urlsafe(50),
        NIMBUS_VAULT_KEYS=Fernet.generate_key().decode(),
    )


@pytest.mark.slow
def test_the_deployment_check_is_clean(production):
    done = production.run("check", "--deploy", "--fail-level", "WARNING")

    assert (done.returncode, done.stdout) == (0, "System check identified no issues (0 silenced).\n"), done.stderr


@pytest.mark.slow
def test_a_generated_secret_is_refused_even_on_another_machine(production, tmp_path_factory):
    copied = environment.secret("NIMBUS_SECRET_KEY", tmp_path_factory.mktemp("laptop"))

    done = production.run("migrate", NIMBUS_SECRET_KEY=copied)

    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "refuses a generated NIMBUS_SECRET_KEY" in done.stderr


def test_what_the_data_folder_holds_is_refused(tmp_path):
    kept = {"NIMBUS_SECRET_KEY": "made-by-an-early-version", "NIMBUS_VAULT_KEYS": Fernet.generate_key().decode()}
    (tmp_path / "secrets.json").write_text(json.dumps(kept))
    own = {"secret_key": secrets.token_urlsafe(), "vault_key": Fernet.generate_key().decode()}
    environment.refuse_generated(tmp_path, **own)

    for name, value in zip(own, kept.values(), strict=True):
        with pytest.raises(ImproperlyConfigured, match="Production refuses a generated"):
            environment.refuse_generated(tmp_path, **own | {name: value})


@pytest.mark.parametrize("name", ["demo", "load_demo"])
def test_the_demo_does_not_load_at_a_public_address(settings, name):
    settings.NIMBUS_IS_PUBLIC = True

    with pytest.raises(CommandError, match="for this machine only"):
        command(name)


@pytest.mark.parametrize(("host", "is_public"), [("192.0.2.5", True), ("127.0.0.1", False), ("::1", False)])
def test_serving_on_a_public_host_counts_as_a_public_address(settings, monkeypatch, host, is_public):
    settings.NIMBUS_IS_PUBLIC, settings.NIMBUS_BASE_URL, settings.ALLOWED_HOSTS = False, "", []
    monkeypatch.delenv("NIMBUS_BASE_URL", raising=False)
    monkeypatch.setattr(server.socket, "create_server", MagicMock())

    server.listen(host, 8000)

    assert settings.NIMBUS_IS_PUBLIC is is_public


def test_a_demo_database_serves_nothing_in_public_until_its_logins_are_retired(db, settings, tmp_path):
    credentials = db["tenants"]["nimbuspay"]
    signed_in = people.Shop("nimbuspay", credentials).staff("finance_lead")
    settings.NIMBUS_IS_PUBLIC, settings.NIMBUS_DATA_DIR = True, tmp_path
    demo.path().write_text(json.dumps(db))
    shop = people.Shop("nimbuspay", credentials)
    assert "retire_demo" in people.expect(shop.http.get("/api/v1/refunds"), 503)["error"]["message"]
    assert [(problem.id, problem.level) for problem in retirement.check(["default"])] == [("nimbus.E001", checks.ERROR)]

    assert "no longer work" in command("retire_demo")[0]

    assert (shop.http.get("/healthz").status_code, retirement.check(["default"])) == (200, [])
    customer = shop.connect({"Authorization": f"Bearer {shop.token('priya@example.com')}"})
    answers = [
        shop.http.get("/api/v1/refunds"),
        customer.post_json("/api/v1/conversations"),
        signed_in.http.get(signed_in.url),
    ]
    assert [answer.status_code for answer in answers] == [401, 401, 401]
    for login in (db["admin"], credentials["staff"]["owner"]):
        assert not Client().login(email=login["email"], password=login["password"])
    assert not User.objects.filter(is_active=True).exists()
    assert not demo.path().exists()
