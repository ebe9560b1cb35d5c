"""No name is really looked up here, and the only connection is to the test's own listener."""

import socket
from ipaddress import ip_address

import pytest

from integrations.models import Delivery
from integrations.webhooks import addresses
from tests.people import expect

NOT_PUBLIC = """
    0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 192.0.0.8 192.168.1.1 198.18.0.1 224.0.0.1
    255.255.255.255 :: ::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: fc00::1 fe80::1 ff02::1
"""


@pytest.fixture
def names(monkeypatch):
    """Stands for the name server. `asked` lists the names that were looked up."""

    class Names(dict):
        asked = ()

    def look_up(host, port, *args, **kwargs):
        if host == "127.0.0.1":
            return real(host, port, *args, **kwargs)
        known.asked += (host,)
        if host not in known:
            raise socket.gaierror
        return [(0, 0, 0, "", (address, 0)) for address in known[host]]

    known, real = Names(), socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return known


def add(shop, url):
    return shop.http.post_json("/api/v1/webhook_endpoints", {"url": url})


def test_which_addresses_are_public():
    assert [text for text in NOT_PUBLIC.split() if addresses.is_public(ip_address(text))] == []
    assert all(addresses.is_public(ip_address(text)) for text in ("203.1.2.3", "2a00:1:2::3"))


@pytest.mark.parametrize(
    ("url", "says"),
    [
        ("http://shop.test/", "must start with https://"),
        ("https://inside.test/", "private network"),
        ("https://both.test/", "private network"),
        ("https://127.0.0.1/", "private network"),
        ("https://me:secret@shop.test/", "name and password"),
        ("shop.test/hook", "whole address"),
        ("ftp://shop.test/", "whole address"),
        ("https://shop.test:99999/", "whole address"),
    ],
)
def test_an_address_is_refused_with_its_cause(shop, names, url, says):
    names.update({"inside.test": ["10.0.0.1"], "both.test": ["203.1.2.3", "10.0.0.1"]})

    assert says in expect(add(shop, url), 400)["error"]["message"]


def test_a_name_that_later_leads_inside_gets_nothing(shop, names, receiver, priya):
    expect(add(shop, receiver.url.replace("http://127.0.0.1", "https://shop.test")), 201)
    names["shop.test"] = ["127.0.0.1"]

    priya.say("I want to talk to a person")

    assert ("private network" in Delivery.objects.get().last_answer, receiver.requests) == (True, [])


def test_a_name_is_looked_up_once_for_a_delivery_and_still_sent(shop, names, receiver, priya, settings):
    settings.NIMBUS_PRIVATE_HOSTS, names["shop.test"] = ["shop.test"], ["127.0.0.1"]
    url = receiver.url.replace("127.0.0.1", "shop.test")
    expect(add(shop, url), 201)
    names.asked = ()

    priya.say("I want to talk to a person")

    assert (names.asked, f"http://{receiver.accepted[0].headers['Host']}") == (("shop.test",), url)
