"""Whatever is sent, the answer is a clear error and nothing is lost or half done."""

from datetime import timedelta

import jwt
import pytest
from django.utils import timezone

from refunds.models import Customer, Order
from tenants.models import ApiKey
from tests.conftest import PRIYA_ASKS
from tests.people import Browser, error_code, expect, order_body


def payment(**fields):
    return {"payments": [{"id": "pay_1", "amount_paise": 100_00, **fields}]}


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"null", b'"text"', b"\xff\xfe", b'{"a": NaN}', b"[" * 100_000, b"9" * 5000],
    ids=lambda b: repr(b[:12]),
)
def test_malformed_json(shop, waiting_suresh, lead, body):
    for caller, url in [
        (shop, "/api/v1/orders"),
        (waiting_suresh, f"{waiting_suresh.url}/messages"),
        (waiting_suresh, f"{waiting_suresh.url}/confirmations"),
        (lead, f"{lead.url}/{lead.pending()['id']}/decisions"),
    ]:
        assert error_code(caller.http.post(url, body, content_type="application/json"), 400)


BAD_ORDERS = [
    (payment(amount_paise=6400.5), "payments[0].amount_paise: Must be a whole number of paise"),
    (payment(amount_paise=6400.0), "payments[0].amount_paise"),
    (payment(amount_paise=True), "payments[0].amount_paise"),
    (payment(amount_paise="6400"), "payments[0].amount_paise"),
    (payment(amount_paise=-1), "payments[0].amount_paise"),
    (payment(amount_paise=0), "payments[0].amount_paise"),
    (payment(amount_paise=10**30), "payments[0].amount_paise"),
    (payment(refunded_paise=100_01), "refunded_paise"),
    ({"payments": payment()["payments"] * 2}, "same id"),
    ({"payments": "pay_1"}, "payments"),
    ({"total_paise": 1.5}, "total_paise"),
    ({"order_id": ""}, "order_id"),
    ({"order_id": "a\x00b"}, "order_id"),
    ({"order_id": "a\nb"}, "order_id"),
    ({"order_id": "\ud800"}, "order_id"),
    ({"placed_at": "last week"}, "placed_at"),
    ({"placed_at": "0001-01-01T00:00:00Z"}, "placed_at"),
    ({"placed_at": "2062-01-01T00:00:00Z"}, "placed_at is in the future"),
    ({"customer": {"email": "nobody"}}, "customer.email"),
    ({"customer": {"email": "a@example.com", "region": "ANY"}}, "customer.region"),
    ({"disputes": [{"kind": "chargeback", "status": "confirmed"}]}, "open, won, lost"),
    ({"disputes": [{"kind": "chargeback", "payment_id": "nowhere"}]}, "nowhere"),
]


def test_a_bad_order_is_refused_by_field_and_leaves_nothing_behind(shop):
    for change, cause in BAD_ORDERS:
        response = shop.http.post_json("/api/v1/orders", order_body("771200", 100_00) | change)

        assert cause in expect(response, 400)["error"]["message"], change
    assert not Order.objects.filter(number="771200").exists()
    assert not Customer.objects.filter(email="meera@example.com").exists()


def test_an_update_cannot_change_whose_order_it_is_or_count_a_payment_twice(shop, priya):
    def post(order_id, amount_paise, **more):
        return error_code(shop.http.post_json("/api/v1/orders", order_body(order_id, amount_paise, **more)), 409)

    priya.refund(PRIYA_ASKS)

    assert post("448100", 6_400_00) == "customer_differs"
    assert post("771200", 0, **payment(id="pay_448100")) == "payment_taken"
    assert post("448100", 100_00, email="priya@example.com") == "payment_below_refunds"


def test_an_empty_or_huge_message_is_refused_and_the_chat_goes_on(priya):
    assert error_code(priya.send(" \n"), 400) == "message_empty"
    assert error_code(priya.send("a" * 100_000), 413) == "message_too_long"
    assert error_code(priya.send("a" * 2_000_000), 413) == "body_too_large"
    assert error_code(priya.send(["refund"]), 400) == "invalid"
    assert error_code(priya.send("re\x00fund"), 400) == "invalid"
    assert error_code(priya.send("\ud83d"), 400) == "invalid"

    assert priya.read()["messages"] == []
    assert "Shall I go ahead?" in priya.say(PRIYA_ASKS)


def test_only_a_current_token_that_this_tenant_signed_is_accepted(shop, acme):
    def answer(token):
        return error_code(Browser(headers={"Authorization": f"Bearer {token}"}).post_json("/api/v1/conversations"), 401)

    priya = "priya@example.com"
    unsigned = jwt.encode({"iss": "nimbuspay", "sub": priya, "exp": 4 * 10**9}, None, algorithm="none")

    assert answer(shop.token(priya, exp=timezone.now() - timedelta(seconds=1))) == "token_expired"
    for token in [
        shop.token(priya, exp=None),
        shop.token(None),
        shop.token("priya"),
        shop.token("priya@\ud800.com"),
        shop.token(priya, iss="nobody"),
        acme.token(priya, iss="nimbuspay"),
        unsigned,
        "nonsense",
        "",
    ]:
        assert answer(token) == "token_invalid"


def test_only_a_current_api_key_is_accepted(shop):
    for header in ["", "Api-Key", "Api-Key wrong.key", f"Bearer {shop.token('priya@example.com')}"]:
        assert error_code(Browser(headers={"Authorization": header}).get("/api/v1/refunds"), 401)
    ApiKey.objects.update(revoked=True)
    assert error_code(shop.http.get("/api/v1/refunds"), 401)


def test_someone_elses_conversation_or_proposal_does_not_exist(shop, acme, priya, karthik):
    priya.say(PRIYA_ASKS)

    for stranger in (karthik, acme.chat("priya@example.com")):
        assert error_code(stranger.http.get(priya.url), 404) == "not_found"
        assert error_code(stranger.http.post_json(f"{priya.url}/messages", {"text": "yes"}), 404) == "not_found"
        assert error_code(stranger.tap(proposal=priya.proposal), 404) == "not_found"
    assert shop.statuses("448100") == ["awaiting_customer"]


def test_a_wrong_address_method_or_filter_is_answered_in_json(shop):
    assert error_code(shop.http.get("/api/v1/nothing"), 404) == "not_found"
    assert error_code(shop.http.delete("/api/v1/orders"), 405) == "method_not_allowed"
    assert error_code(shop.http.post("/api/v1/orders", {"order_id": "1"}), 415) == "unsupported_media_type"
    assert error_code(shop.http.get("/api/v1/refunds?updated_since=yesterday"), 400) == "invalid"
    assert error_code(shop.http.get("/api/v1/refunds?order_id=%00"), 400) == "bad_request"
    for route in ("refunds", "audit"):
        for cursor in ("nonsense", "cD1ub25zZW5zZQ=="):  # the second is well formed, with a position that is not
            assert error_code(shop.http.get(f"/api/v1/{route}", {"cursor": cursor}), 400) == "invalid"
