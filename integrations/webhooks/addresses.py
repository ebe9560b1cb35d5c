"""A tenant chooses where its webhooks go, and must not be able to reach our own network that way."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx2
from django.conf import settings

from integrations.models import Endpoint
from tenants.errors import Refused

_IPV6_UNICAST = ip_network("2000::/3")
# Python calls these global, though the first is reserved and the second carries any IPv4 address inside it.
_NOT_PUBLIC = (ip_network("192.0.0.0/24"), ip_network("2002::/16"))


class UnknownHost(Refused):
    pass


def parse(text: str) -> httpx2.URL:
    if len(text) > Endpoint.LONGEST_URL:
        raise Refused("invalid", f"The address is longer than {Endpoint.LONGEST_URL} characters.")
    try:
        url = httpx2.URL(text)
        is_whole = url.scheme in ("https", "http") and url.host and 0 < (url.port or 1) < 2**16 and " " not in text
    except (httpx2.InvalidURL, UnicodeError):
        is_whole = False
    if not is_whole:
        raise Refused("invalid", "Give a whole address, such as https://shop.example.com/nimbus.")
    if url.userinfo:
        raise Refused("invalid", "Leave the name and password out of the address. Check our signature instead.")
    if url.scheme != "https" and not _is_allowed(url):
        raise Refused("address_not_allowed", "The address must start with https://.")
    return url


def resolve(url: httpx2.URL) -> list[str]:
    """Connect to what this returns. Asked a second time, a name server could give another answer."""
    try:
        found = socket.getaddrinfo(url.raw_host.decode(), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise UnknownHost("unknown_host", "No server was found under its host name.") from None
    addresses = [ip_address(entry[4][0]) for entry in found]
    if not (_is_allowed(url) or all(map(is_public, addresses))):
        raise Refused("address_not_allowed", "The address leads to a private network. Give a public one.")
    return list(map(str, addresses))


def is_public(address: IPv4Address | IPv6Address) -> bool:
    is_unicast = address in _IPV6_UNICAST if address.version == 6 else not address.is_multicast
    return address.is_global and is_unicast and not any(address in network for network in _NOT_PUBLIC)


def _is_allowed(url: httpx2.URL) -> bool:
    return url.host in settings.NIMBUS_PRIVATE_HOSTS
