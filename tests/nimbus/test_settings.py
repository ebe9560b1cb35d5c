"""What the settings make of an operator's variables, and what the compose file gives them."""

import ipaddress
import re
import runpy
import secrets
import ssl

import pytest
import yaml
from celery import Celery
from cryptography.fernet import Fernet
from django.core.exceptions import ImproperlyConfigured

from tests.installs import ROOT, Install

COMPOSE = yaml.safe_load((ROOT / "deploy" / "compose.yaml").read_text())


@pytest.fixture
def settings_with(monkeypatch):
    def load(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(ROOT / "nimbus" / "settings.py"))

    return load


def composed(service, **variables):
    """A service's environment, as compose fills it in."""
    return {
        name: re.sub(r"\$\{(\w+):[-?]([^}]*)\}", lambda found: variables.get(found[1], found[2]), value)
        for name, value in COMPOSE["services"][service]["environment"].items()
    }


@pytest.mark.parametrize(
    ("url", "from_the_start", "starttls"),
    [
        ("smtps://127.0.0.1:465", True, False),
        ("smtps://127.0.0.1", True, False),
        ("smtps://127.0.0.1:587", False, True),
        ("smtp+ssl://127.0.0.1:465", True, False),
        ("smtp+tls://127.0.0.1:2525", False, True),
    ],
)
def test_how_mail_is_encrypted(settings_with, url, from_the_start, starttls):
    found = settings_with(EMAIL_URL=url)

    assert (found.get("EMAIL_USE_SSL", False), found.get("EMAIL_USE_TLS", False)) == (from_the_start, starttls)


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("EMAIL_URL", "smtp://shop:se/cret@127.0.0.1:25", "percent-encode"),
        ("DATABASE_URL", "postgres://nimbus:se#cret@127.0.0.1/nimbus", "percent-encode"),
        ("NIMBUS_FROM_EMAIL", "Shop", "an address"),
    ],
)
def test_a_value_that_cannot_work_is_named_and_not_quoted(settings_with, name, value, advice):
    with pytest.raises(ImproperlyConfigured, match=f"{name}.*{advice}") as refusal:
        settings_with(**{name: value})

    assert "cret" not in str(refusal.value)


def test_the_brokers_certificate_is_checked(settings_with):
    found = settings_with(
        REDIS_URL="rediss://127.0.0.1:1/0",
        NIMBUS_BASE_URL="http://127.0.0.1:8000",
        NIMBUS_SECRET_KEY=secrets.token_urlsafe(50),
        NIMBUS_VAULT_KEYS=Fernet.generate_key().decode(),
    )
    app = Celery(set_as_current=False)
    app.config_from_object(found, namespace="CELERY")

    assert app.connection_for_write().ssl == {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}


def test_compose_passes_any_password_outside_the_url():
    given = composed("web", POSTGRES_PASSWORD="a/b@c#d%2F")

    assert (given["DATABASE_URL"], given["PGPASSWORD"]) == ("postgres://nimbus@postgres/nimbus", "a/b@c#d%2F")


def test_compose_believes_the_proxy_on_its_machine_and_no_visitor():
    networks = [ipaddress.ip_network(each) for each in composed("web")["FORWARDED_ALLOW_IPS"].split(",")]

    for address, is_believed in {"172.18.0.1": True, "192.168.16.1": True, "203.0.113.9": False}.items():
        assert any(ipaddress.ip_address(address) in network for network in networks) == is_believed
    assert COMPOSE["services"]["web"]["ports"] == ["127.0.0.1:8000:8000"]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["--help", "serve -h", "verify_audit --file=none.jsonl"])
def test_a_command_that_needs_no_install_leaves_nothing_behind(tmp_path, command):
    done = Install(tmp_path).run(*command.split(), NIMBUS_DATA_DIR="")

    assert re.search("usage|subcommands|Can't read none.jsonl", done.stdout + done.stderr)
    assert list(tmp_path.iterdir()) == []
