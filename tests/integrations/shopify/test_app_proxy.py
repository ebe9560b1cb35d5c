from urllib.parse import urlencode

import pytest

from tests import people

URL = "/shopify/nimbuspay/token"


def ask(query):
    return people.Browser().get(f"{URL}?{query if isinstance(query, str) else urlencode(query)}")


def test_a_signed_in_shopper_gets_a_token_for_their_own_orders(live, shop):
    live.sell("#1001")

    answer = ask(live.proxied(live.sign_up("meera@example.com")))

    chat = people.Chat(shop.connect({"Authorization": f"Bearer {answer.json()['token']}"}))
    chat.refund("Order 1001 arrived late. Please refund it.")
    assert (live.paid(), "no-store" in answer["Cache-Control"]) == ([6_400_00], True)


def test_anyone_else_is_a_guest(live):
    ids = ["", "404", live.sign_up("meera@example.com", is_verified=False)]

    assert [ask(live.proxied(id)).status_code for id in ids] == [204] * 3


@pytest.mark.parametrize(
    "spoil",
    [
        lambda live, id: live.proxied("") | {"logged_in_customer_id": id},
        lambda live, id: live.proxied(id) | {"signature": "é"},
        lambda live, id: live.proxied(id, shop="teapots.myshopify.com"),
        lambda live, id: live.proxied(id, timestamp="1"),
        lambda live, id: live.proxied(id, added="by the visitor"),
        lambda live, id: f"logged_in_customer_id=1&{urlencode(live.proxied(id))}",
        lambda live, id: {},
    ],
)
def test_a_request_that_shopify_did_not_make_just_so_is_refused(live, spoil):
    assert ask(spoil(live, live.sign_up("meera@example.com"))).status_code == 400


def test_a_shopper_is_not_signed_out_because_shopify_is_down(live):
    live.fake.is_down = True

    assert ask(live.proxied(live.sign_up("meera@example.com"))).status_code == 503
