"""The doctor, readiness and metrics. The tests of real processes see the doctor with workers running."""

import io
import json
from contextlib import suppress

import pytest
from cryptography.fernet import Fernet
from django.core.cache import caches
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder
from prometheus_client.parser import text_string_to_metric_families

from nimbus.operations import heartbeats
from tenants.spend import budgets
from tests import servers
from tests.conftest import PRIYA_ASKS
from tests.fakes.vendor import Fault, Vendor
from tests.people import Browser, expect
from tests.refunds.gateways.support import command, refund


@pytest.fixture
def alive(db, settings):
    settings.EMAIL_HOST = "127.0.0.1"
    heartbeats._send([*settings.CELERY_TASK_QUEUES, heartbeats.BEAT])
    yield
    caches["heartbeats"].clear()


def complaints():
    out = io.StringIO()
    with suppress(CommandError):
        call_command("doctor", "--json", stdout=out)
    report = json.loads(out.getvalue())
    found = {check["name"]: check for check in report["checks"] if check["status"] in ("failed", "warning")}
    assert all(check["remedy"] for check in found.values())
    assert report["ok"] == all(check["status"] != "failed" for check in found.values())
    return {name: check["status"] for name, check in found.items()}


class ModelList(Vendor):
    def answer(self, request):
        self.requests.append((request.method, request.path))
        return (200, {"data": []}) if request.headers["Authorization"] == "Bearer good" else (401, {})


@pytest.mark.sqlite_only
def test_the_doctor_names_each_thing_that_is_wrong(alive, razorpay, settings, clock):
    assert complaints() == {}

    razorpay.fake.keys = razorpay.keys | {"key_secret": "changed in the dashboard"}
    settings.EMAIL_BACKEND, settings.EMAIL_PORT = "django.core.mail.backends.smtp.EmailBackend", servers.free_port()
    settings.NIMBUS_VAULT_KEYS = [Fernet.generate_key().decode(), *settings.NIMBUS_VAULT_KEYS]
    command("hold_payouts")
    clock.skip(seconds=heartbeats.LASTS_S + 1)
    heartbeats._send(["payments", "notices", "imports"])

    assert complaints() == {
        **dict.fromkeys(["mail", "workers:turns", "beat", "gateway:nimbuspay"], "failed"),
        **dict.fromkeys(["vault", "payouts"], "warning"),
    }
    assert razorpay.creations == []
    with pytest.raises(CommandError, match="These need mending: mail, workers:turns, beat, gateway:nimbuspay"):
        command("doctor")


@pytest.mark.sqlite_only
def test_the_doctor_tries_the_models_key_without_spending(alive, settings):
    with ModelList() as api:
        settings.NIMBUS_ANTHROPIC_BASE_URL, settings.NIMBUS_ANTHROPIC_API_KEY = api.url, "good"
        assert complaints() == {}
        settings.NIMBUS_ANTHROPIC_API_KEY = "revoked"
        assert complaints() == {"model": "failed"}
    assert api.requests == [("GET", "/v1/models")] * 2


@pytest.mark.sqlite_only
def test_a_missing_migration_or_broker_is_healthy_but_not_ready(alive, settings):
    assert expect(Browser().get("/readyz"), 200) == {"status": "ready"}

    settings.REDIS_URL = f"redis://127.0.0.1:{servers.free_port()}/0"
    assert "broker" in expect(Browser().get("/readyz"), 503)["error"]["message"]
    MigrationRecorder.Migration.objects.filter(app="sessions").delete()
    assert "migrations" in expect(Browser().get("/readyz"), 503)["error"]["message"]

    assert Browser().get("/healthz").status_code == 200
    assert complaints() == {"database": "failed", "broker": "failed"}


def test_metrics_need_the_token_and_tell_what_is_waiting(waiting_suresh, priya, razorpay, broker, clock, settings):
    assert Browser().get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.NIMBUS_METRICS_TOKEN = "a-dummy-token"
    for wrong in ("", "Bearer ", "Bearer é"):
        assert Browser().get("/metrics", headers={"Authorization": wrong}).status_code == 401
    razorpay.will(Fault(pays=True))
    refund()
    budgets.record_cost(budgets.reserve(5_000_000), 3_000_000)
    broker.deliveries = 0
    priya.send(PRIYA_ASKS)
    clock.skip(days=2)

    text = Browser().get("/metrics", headers={"Authorization": "Bearer a-dummy-token"}).text

    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    read = {(sample.name.removeprefix("nimbus_"), *sample.labels.values()): sample.value for sample in samples}
    for name, value in {"packets_overdue": 1, "refunds_unknown": 1, "model_spend_paise": 300}.items():
        assert (read[name, "nimbuspay"], read[name, "acme"]) == (value, 0)
    assert (read["queue_due", "turns"], read["payouts_held", "acme"]) == (1, 0)
    assert read["queue_due", "imports"] == 1  # the daily reconciliation
    for age in (read["queue_age_seconds", "turns"], read["refunds_unknown_age_seconds", "nimbuspay"]):
        assert age == pytest.approx(2 * 24 * 3600, abs=60)


@pytest.mark.sqlite_only
def test_the_doctor_notices_a_proxy_that_is_not_believed(alive, settings, monkeypatch):
    settings.NIMBUS_IS_PUBLIC = True
    monkeypatch.delenv("FORWARDED_ALLOW_IPS", raising=False)
    assert complaints()["proxy"] == "warning"
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "*")
    assert complaints()["proxy"] == "warning"

    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "10.0.0.7")
    Browser().get("/healthz", REMOTE_ADDR="10.0.0.9")
    Browser().get("/", REMOTE_ADDR="192.168.4.4", headers={"X-Forwarded-For": "192.168.4.4"})
    assert "proxy" not in complaints()

    Browser().get("/", REMOTE_ADDR="172.18.0.1", headers={"X-Forwarded-For": "192.168.4.4"})
    assert complaints()["proxy"] == "warning"
