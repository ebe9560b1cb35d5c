"""The two promises to whoever upgrades, kept against every folder in `stored/`."""

import copy
import json
import lzma
import sqlite3
from contextlib import closing

import pytest
from django.conf import global_settings
from django.contrib.contenttypes.models import ContentType
from django.db import IntegrityError, connection
from django.urls import reverse

from refunds.models import Customer
from tenants.vault import rotation
from tests import people
from tests.refunds.gateways.support import command
from tests.upgrades import growth, store, story

pytestmark = pytest.mark.sqlite_only


@pytest.fixture(params=sorted(store.STORED.iterdir()), ids=lambda folder: folder.name)
def version(request):
    return request.param


@pytest.fixture
def upgraded(version, db, settings, tmp_path):
    """The stored database takes the place of the tests' own, and is migrated."""
    settings.SECRET_KEY, settings.NIMBUS_VAULT_KEYS = store.SECRET_KEY, [store.VAULT_KEY]
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    (tmp_path / "stored").write_bytes(lzma.decompress((version / "nimbus.sqlite3.xz").read_bytes()))
    with closing(sqlite3.connect(tmp_path / "stored")) as stored:
        stored.backup(connection.connection)
    command("migrate", "--skip-checks")
    yield json.loads((version / "story.json").read_text())
    ContentType.objects.clear_cache()


def cut_to(shape, value):
    """`value`, without whatever fields or later entries it has gained."""
    if isinstance(shape, dict) and isinstance(value, dict):
        return {key: cut_to(shape[key], value[key]) for key in shape if key in value}
    if isinstance(shape, list) and isinstance(value, list):
        return [cut_to(*pair) for pair in zip(shape, value, strict=False)]
    return value


def test_a_stored_database_opens_whole_and_its_work_goes_on(upgraded, tenant, clock):
    shop = people.Shop("nimbuspay", upgraded["credentials"])
    clock.skip(minutes=5)
    assert cut_to(upgraded["seen"], story.look(shop, upgraded["chats"])) == upgraded["seen"]
    assert (shop.paid(), rotation.survey().unreadable) == ([6_400_00], 0)
    lead, login = shop.staff("finance_lead"), upgraded["credentials"]["staff"]["finance_lead"]
    assert people.Browser().login(email=login["email"], password=login["password"])
    packet = lead.pending()
    assert "4,27,000" in lead.http.get(reverse("approvals:packet", args=["nimbuspay", packet["id"]])).text

    assert [lead.approve(packet).status_code for _ in range(2)] == [200, 409]
    assert "We have refunded ₹900" in story.reopen(shop, "meera", upgraded["chats"]["meera"]).say("Yes please")
    shop.post_order("1003", 700_00, email="zoya@example.com")
    clock.wait(minutes=5)

    assert sorted(shop.paid()) == [900_00, 6_400_00, 4_27_000_00]
    assert "We have refunded ₹4,27,000" in story.reopen(shop, "suresh", upgraded["chats"]["suresh"]).last_reply
    assert not Customer.objects.filter(email="zoya@example.com").exists()
    command("verify_audit")
    with pytest.raises(IntegrityError), connection.cursor() as cursor:
        cursor.execute("DELETE FROM tenants_auditevent")


def test_the_api_description_only_grows(version, db):
    stored = json.loads((version / "openapi.json").read_text())

    assert list(growth.losses(stored, growth.description())) == []


def test_each_way_to_break_a_client_is_caught_and_growth_is_not():
    old = json.loads((store.STORED / "0.1.0" / "openapi.json").read_text())

    def after(change):
        new = copy.deepcopy(old)
        change(new["paths"], new["components"]["schemas"])
        return " ".join(growth.losses(old, new))

    required = {"name": "day", "in": "query", "required": True, "schema": {}}
    breaks = {
        "GET /api/v1/audit is gone": lambda paths, _: paths.pop("/api/v1/audit"),
        "other credentials": lambda paths, _: paths["/api/v1/audit"]["get"].update(security=[]),
        "day is now required": lambda paths, _: paths["/api/v1/audit"]["get"]["parameters"].append(required),
        "amount_paise is gone": lambda _, schemas: schemas["Refund"]["properties"].pop("amount_paise"),
        "id is no longer promised": lambda _, schemas: schemas["Refund"]["required"].remove("id"),
        "another type": lambda _, schemas: schemas["Refund"]["properties"]["amount_paise"].update(type="string"),
        "may be null": lambda _, schemas: schemas["Refund"]["properties"]["id"].update(nullable=True),
        "lost a value": lambda _, schemas: schemas["RefundStatus"]["enum"].pop(),
        "lower maxLength": lambda _, schemas: schemas["OrderInput"]["properties"]["order_id"].update(maxLength=5),
    }
    assert [words for words, change in breaks.items() if words not in after(change)] == []
    assert after(lambda _, schemas: schemas["Refund"]["properties"].update(note={"type": "string"})) == ""
    assert (
        after(lambda paths, _: paths["/api/v1/audit"]["get"]["parameters"].append(required | {"required": False})) == ""
    )
