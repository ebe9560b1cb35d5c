import pytest
from django.apps import apps
from django_scopes import ScopeError, scope

from agent import tasks
from agent.models import Turn
from refunds.models import Customer, Order
from tenants import cache, vault
from tenants.access.rate_limits import Rate
from tenants.errors import RateLimited
from tenants.models import Credential, Tenant, TenantModel
from tenants.scope import all_tenants, tenant_scope
from tests.conftest import PRIYA_ASKS

# Each of these is read before a tenant is known, or across tenants by its nature.
UNSCOPED = {
    "ApiKey",
    "AuditHead",
    "ModelPrice",
    "Platform",
    "Spend",
    "SpendHold",
    "Switch",
    "Tenant",
    "TrafficClass",
    "User",
}


@pytest.fixture
def other(db):
    return Tenant.objects.get(slug="acme")


def test_no_table_can_be_read_without_a_tenant_in_scope(db):
    ours = [
        m
        for m in apps.get_models()
        if m._meta.app_label in ("tenants", "refunds", "approvals", "agent", "integrations")
    ]

    for model in ours:
        if model.__name__ not in UNSCOPED:
            with pytest.raises(ScopeError):
                model.objects.count()
            with pytest.raises(ScopeError), scope(tenant=None):
                model.objects.count()
    assert sum(issubclass(model, TenantModel) for model in ours) > 20


def test_a_row_cannot_be_written_for_another_tenant_or_for_none(tenant, other):
    with tenant_scope(other):
        theirs = Order.objects.get()

    for write in (
        lambda: Customer.objects.create(tenant=other, email="a@example.com"),
        lambda: Customer.objects.bulk_create([Customer(tenant=other, email="a@example.com")]),
        theirs.save,
        lambda: theirs.save(update_fields=["status"]),
        theirs.delete,
    ):
        with pytest.raises(ScopeError):
            write()
    with pytest.raises(ScopeError), scope(tenant=None):
        Customer(email="a@example.com").save()


def test_after_acmes_task_one_with_no_tenant_fails_and_reads_nothing(acme, other):
    acme.chat("priya@example.com").say(PRIYA_ASKS)
    with tenant_scope(other):
        turn = Turn.objects.get()

    with pytest.raises(Tenant.DoesNotExist):
        tasks.answer_turn.delay(None, turn.pk)
    with pytest.raises(ScopeError):
        Turn.objects.get()


def test_two_tenants_ask_the_same_about_the_same_order_number(priya, acme):
    theirs = acme.chat("priya@example.com")

    assert "21" in priya.say("What is the refund window?")
    assert "30" in theirs.say("What is the refund window?")
    assert "₹6,400" in priya.say(PRIYA_ASKS)
    assert "₹75,000" in theirs.say(PRIYA_ASKS)


def test_cache_keys_differ_by_tenant_and_by_how_the_parts_are_split(tenant, other):
    keys = {cache.key("a:b", "c"), cache.key("a", "b:c"), cache.key("a:b:c")}
    with tenant_scope(other):
        keys.add(cache.key("a:b", "c"))

    assert len(keys) == 4


def test_a_secret_is_encrypted_and_opens_only_for_its_own_tenant(db, tenant, other):
    secret = db["tenants"]["nimbuspay"]["widget_secret"]
    ours = Credential.objects.get(scope=vault.WIDGET_SECRET)

    assert vault.get(tenant.pk, scope=vault.WIDGET_SECRET) == secret
    assert secret not in ours.ciphertext
    assert vault.get(other.pk, scope=vault.WIDGET_SECRET) is None
    with all_tenants():
        Credential.objects.filter(tenant=other).update(ciphertext=ours.ciphertext)
    with tenant_scope(other), pytest.raises(vault.VaultError, match="copied"):
        vault.get(other.pk, scope=vault.WIDGET_SECRET)


def test_a_rate_is_counted_for_each_tenant_and_starts_afresh(tenant, other, clock):
    rate = Rate("tries", limit=2)
    rate.spend()
    rate.spend()
    with pytest.raises(RateLimited, match="the limit is 2 a minute"):
        rate.spend()

    with tenant_scope(other):
        rate.spend()
    clock.skip(seconds=60)
    rate.spend()
