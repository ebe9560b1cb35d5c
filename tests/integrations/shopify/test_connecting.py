import base64
import hmac

import graphql
import pytest

from agent.models import WidgetSettings
from integrations.models import Store
from integrations.shopify import client
from refunds import gateways
from tenants.models import Credential
from tests.fakes.shopify import schema
from tests.fakes.vendor import Fault
from tests.integrations.shopify.support import page, stored
from tests.refunds.gateways.support import open_cases, refund, set_gateway
from tests.waits.support import text_of


def test_every_operation_fits_the_real_schema_and_uses_nothing_deprecated(fake_store):
    document, errors = schema.read(client.DOCUMENT)
    operations = [each.name.value for each in document.definitions if isinstance(each, graphql.OperationDefinitionNode)]

    assert (errors, client.API_VERSION) == ([], schema.VERSION)
    assert graphql.validate(schema.load(), document, [graphql.validation.NoDeprecatedCustomRule]) == []
    assert max(schema.requested_cost(client.DOCUMENT, name) for name in operations) <= 1_000
    assert schema.read(client.DOCUMENT.replace("sku", "barcodes"))[1]


def test_connecting_brings_the_orders_and_moves_no_money(store, shop):
    store.fake.sell("1001")

    done = store.connect(address=" https://Admin.Shopify.com/store/kettles/orders?x=1 ")

    assert (done.status_code, stored(shop, "1001")["balance_paise"]) == (302, 6_400_00)
    assert "Kettle & Co Up to date" in page(store)
    assert WidgetSettings.current().allows("https://kettles.example")
    assert len(store.subscriptions) == 5
    refund(reason="courtesy", amount_paise=100_00)
    assert (shop.paid("1001"), store.paid()) == ([100_00], [])
    assert "dummy_secret" not in page(store) + str(shop.audit()) + str(list(Credential.objects.values()))


@pytest.mark.parametrize(
    ("store_has", "form", "says"),
    [
        ({}, {"client_secret": "wrong"}, "refused the client id or secret"),
        ({}, {"access_token": "wrong"}, "refused the app's keys"),
        ({}, {"address": "kettles.example"}, "ends in .myshopify.com"),
        ({}, {"address": "kettles.myshopify.com.shop.test"}, "ends in .myshopify.com"),
        ({"scopes": ["read_orders", "read_customers", "read_fulfillments"]}, {}, "lacks write_orders, read_products."),
        ({"shows_customers": False}, {}, "switch on protected customer data"),
        ({"currency": "USD"}, {}, "sells in USD"),
        ({"is_of_another_organisation": True}, {}, "one Shopify organisation"),
        ({"is_down": True}, {}, "Shopify answered 503"),
    ],
)
def test_a_refused_connection_names_its_cause_and_changes_nothing(store, store_has, form, says):
    store.fake.sell()
    vars(store.fake).update(store_has)

    refused = store.connect(**form)

    assert (refused.status_code, says in text_of(refused)) == (400, True), text_of(refused)
    assert (Store.objects.count(), gateways.store_account()) == (0, None)


def test_a_scope_that_was_just_added_is_seen(store):
    store.scopes.remove("read_products")
    assert store.connect().status_code == 400

    store.scopes.append("read_products")

    assert store.connect().status_code == 302


def test_wrong_new_keys_leave_the_old_ones_working(live):
    assert live.connect(client_secret="wrong").status_code == 400
    live.sell()

    assert refund().status == "processed"


def test_a_lasting_token_will_do(store, shop):
    store.tokens["shpat_dummy"] = float("inf"), store.scopes
    store.fake.sell()

    store.connect(access_token="shpat_dummy")

    assert (stored(shop)["total_paise"], len(store.tokens)) == (6_400_00, 1)


def test_an_expired_token_is_replaced(live, clock):
    live.sell()
    before = len(live.tokens)

    clock.wait(hours=25)

    assert (refund().status, len(live.tokens)) == ("processed", before + 1)


def test_going_live_frees_what_was_only_tried(store):
    store.connect()
    store.sell()
    refund()

    store.press("go_live")

    assert (refund().status, store.paid()) == ("processed", [6_400_00])


def test_an_order_from_elsewhere_is_left_to_finance(live):
    assert (refund("448100").legs.get().status, open_cases(), live.paid()) == ("manual", ["refund_stuck"], [])


def test_disconnecting_waits_for_refunds_and_then_stops_everything(live, vendors, clock, lead):
    live.sell()
    live.sell("1002")
    assert live.press("disconnect").status_code == 409
    set_gateway("stripe", vendors["stripe"].keys)
    live.will(Fault(500))
    refund()
    assert "yet to finish: 1" in text_of(live.press("disconnect"))
    clock.wait(minutes=1)

    assert live.press("disconnect").status_code == 302

    live.operations.clear()
    assert refund("1002").status == "awaiting_approval"
    lead.approve()
    clock.wait(minutes=5)
    assert (live.operations, open_cases(), live.post(b"{}").status_code) == ([], ["refund_stuck"], 404)
    assert live.connect().status_code == 302
    unsigned = {"X-Shopify-Hmac-SHA256": base64.b64encode(hmac.digest(b"", b"{}", "sha256")).decode()}
    assert live.post(b"{}", unsigned).status_code == 400


def test_another_store_cannot_take_the_place_of_one_with_orders(live, monkeypatch):
    live.sell()
    monkeypatch.setattr(live.fake, "domain", "teapots.myshopify.com")

    assert "Another store needs its own tenant" in text_of(live.connect(address=live.domain))
