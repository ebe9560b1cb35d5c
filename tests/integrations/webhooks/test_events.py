from django.db import transaction

from approvals import gate
from integrations.models import Delivery
from tenants.access import api_keys
from tenants.events import Event
from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS
from tests.fakes.gateway import refuse
from tests.fakes.receiver import Receiver
from tests.helpers import change_policy
from tests.people import error_code, expect
from tests.refunds.claims.support import RULES, Helpdesk


def test_a_paid_refund_is_told_as_the_api_gives_it(shop, priya, receiver, endpoint):
    priya.refund(PRIYA_ASKS)

    queued, paid = receiver.events(endpoint["secret"])
    assert (queued["type"], paid["type"]) == ("refund.queued", "refund.processed")
    assert [paid["data"]] == shop.refunds("448100")
    assert (receiver.requests[0].path, receiver.requests[0].query) == ("/hook", {"a": "1"})
    assert receiver.requests[0].headers["Nimbus-Sandbox"] == "true"


def test_reviews_refusals_failures_and_cases_are_told(
    endpoint, receiver, waiting_suresh, karthik, priya, lead, gateway
):
    lead.reject()
    karthik.say(KARTHIK_ASKS)
    gateway.will(refuse)
    priya.refund(PRIYA_ASKS)

    assert receiver.types == [
        *("refund.awaiting_approval", "refund.closed", "refund.closed"),
        *("refund.queued", "refund.failed", "case.opened"),
    ]
    assert [body["data"]["status"] for body in receiver.bodies[1:3]] == ["rejected", "denied"]
    assert not any(word in request.body.lower() for request in receiver.requests for word in (b"suresh", b"priya"))


def test_a_card_that_the_customer_turns_down_is_no_event(priya, receiver, endpoint):
    priya.say(PRIYA_ASKS)
    priya.tap(accept=False)

    assert receiver.types == []


def test_the_warehouse_hears_of_a_cancellation_and_of_a_change_of_mind(shop, receiver, endpoint):
    change_policy(rules=RULES)
    Helpdesk(shop).order(status="processing")
    chat = shop.chat()
    chat.refund("Please cancel order L-1")

    asked = next(body["data"] for body in receiver.bodies if body["type"] == "order.cancellation_requested")
    assert (asked["order_id"], asked["items"]) == (
        "L-1",
        [{"id": "kurta", "quantity": 1}, {"id": "vests", "quantity": 3}],
    )
    assert receiver.bodies[0]["data"]["waiting_for"] == "cancellation"

    chat.say("Please withdraw my refund request, I want to keep the order")
    chat.say("yes")
    assert "order.cancellation_withdrawn" in receiver.types


def test_an_event_goes_back_with_its_cause(priya, receiver, endpoint):
    priya.say(PRIYA_ASKS)

    with transaction.atomic():
        gate.confirm(priya.proposal["refund_id"], actor="system")
        assert Delivery.objects.exists()
        transaction.set_rollback(True)

    assert (Delivery.objects.count(), receiver.requests) == (0, [])


def test_no_event_crosses_a_tenant(acme, priya, receiver, endpoint):
    with Receiver() as theirs:
        expect(acme.http.post_json("/api/v1/webhook_endpoints", {"url": theirs.url}), 201)
        priya.refund(PRIYA_ASKS)

    assert (len(receiver.types), theirs.requests) == (2, [])
    assert len(expect(acme.http.get("/api/v1/webhook_endpoints"), 200)["results"]) == 1


def test_only_a_key_that_is_allowed_may_manage_them_and_the_secret_comes_once(shop, endpoint, receiver):
    plain = shop.connect({"Authorization": f"Api-Key {api_keys.issue('Plain', actor='system')}"})

    assert error_code(plain.post_json("/api/v1/webhook_endpoints", {"url": receiver.url}), 403)
    assert endpoint["secret"] not in shop.http.get("/api/v1/webhook_endpoints").text + str(shop.audit())
    assert shop.http.delete(f"/api/v1/webhook_endpoints/{endpoint['id']}").status_code == 204
    assert expect(shop.http.get("/api/v1/webhook_endpoints"), 200)["results"] == []


def test_every_event_is_in_the_description(shop):
    described = shop.http.get("/api/v1/openapi.json").json()["paths"]["/api/v1/webhook_endpoints"]["post"]

    assert set(described["callbacks"]) == set(Event.values)
