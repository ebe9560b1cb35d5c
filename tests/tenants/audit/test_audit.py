from contextlib import contextmanager

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, models, transaction

from tenants import audit
from tenants.audit import append_only
from tenants.models import AuditEvent
from tenants.scope import all_tenants
from tests.conftest import PRIYA_ASKS
from tests.people import Browser


@contextmanager
def triggers_removed():
    """What someone with full access to the database could do."""
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for verb in ("update", "delete"):
                cursor.execute(f"DROP TRIGGER tenants_auditevent_no_{verb}")
        else:
            cursor.execute("SET LOCAL session_replication_role = replica")
        yield


def test_a_refund_leaves_its_whole_story_with_no_personal_data(shop, priya):
    priya.refund(PRIYA_ASKS)

    events = shop.audit("448100")
    changes = [(e["data"]["before"], e["data"]["after"]) for e in events if "after" in e["data"]]
    assert changes == [(None, "awaiting_customer"), ("awaiting_customer", "queued"), ("queued", "processed")]
    assert shop.audit("448100", "refund.confirmed")[0]["actor"].startswith("cus_")
    assert "priya" not in str(shop.audit()).lower()


@pytest.mark.parametrize("model", ["tenants.AuditEvent", "approvals.Revision", "refunds.Assessment", "refunds.Policy"])
def test_the_database_refuses_to_change_history(waiting_suresh, model):
    table = apps.get_model(model)._meta.db_table

    for statement in (f"UPDATE {table} SET id = id", f"DELETE FROM {table}"):
        with pytest.raises(DatabaseError, match="append-only"), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)


def test_the_triggers_come_back_after_a_migration_alters_the_table(tenant):
    old, wider = AuditEvent._meta.get_field("action"), models.CharField(max_length=61)
    wider.set_attributes_from_name("action")
    wider.model = AuditEvent
    with connection.schema_editor() as editor:
        editor.alter_field(AuditEvent, old, wider)
        editor.alter_field(AuditEvent, wider, old)

    append_only.install_triggers(apps.get_app_config("tenants"), using="default")

    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        AuditEvent.objects.update(actor="nobody")


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (lambda events: events.filter(seq=4).update(actor="someone@example.com"), r"Event 4 .* has been altered"),
        (lambda events: events.filter(seq=4).update(data={}), r"Event 4 .* has been altered"),
        (lambda events: events.filter(seq=4).delete(), r"Event 4 of tenant:nimbuspay is missing"),
        (lambda events: events.filter(seq__gte=9).delete(), r"Event 9 .* is missing: the chain should end at"),
    ],
)
def test_verification_names_the_first_broken_event(tenant, tamper, finding):
    call_command("verify_audit")
    with triggers_removed():
        tamper(AuditEvent.objects)

    with pytest.raises(CommandError, match=finding):
        call_command("verify_audit")
    call_command("verify_audit", tenant="acme")


def test_an_event_goes_when_its_change_is_rolled_back(tenant):
    before = audit.verify(tenant)
    with transaction.atomic():
        audit.record("test.happened", actor="system")
        transaction.set_rollback(True)

    assert audit.verify(tenant) == before


def test_sign_ins_go_to_the_tenants_chain_and_the_operators_to_the_platforms(db, shop):
    lead = db["tenants"]["nimbuspay"]["staff"]["finance_lead"]
    for login in (lead, db["admin"]):
        form = {"login": login["email"], "password": login["password"]}
        assert Browser().post("/accounts/login/", form).status_code == 302

    assert [event["actor"] for event in shop.audit(action="staff.signed_in")] == [lead["email"]]
    with all_tenants():
        assert AuditEvent.objects.get(tenant=None).actor == db["admin"]["email"]
    assert audit.verify(None).seq == 1
