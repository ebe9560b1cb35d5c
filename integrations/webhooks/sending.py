"""One try at one delivery, and what its answer means."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from typing import Any

import httpx2
from django.conf import settings
from django.utils import timezone
from standardwebhooks import Webhook

from integrations.models import Delivery, Endpoint
from integrations.webhooks import addresses
from refunds.gateways.base import tls_context
from tenants import database, vault
from tenants.errors import Refused

TIMEOUT_S = 15.0  # for the whole exchange, so that a receiver which drips its answer can't keep a thread
CONNECT_TIMEOUT_S = 5.0


class Result(Enum):
    DELIVERED = auto()
    REFUSED = auto()  # this event, for now
    INVALID = auto()  # this event, for good
    UNAVAILABLE = auto()  # which the endpoint's other events would find too
    GONE = auto()


@dataclass(frozen=True)
class Answer:
    result: Result
    text: str
    retry_after: timedelta = timedelta(0)


_RESULTS = {410: Result.GONE} | dict.fromkeys([429, 502, 503, 504], Result.UNAVAILABLE)
_SLACKS_RESULTS = _RESULTS | {400: Result.INVALID, 403: Result.GONE, 404: Result.GONE}


def send(delivery: Delivery, endpoint: Endpoint) -> Answer:
    sealed = vault.unseal(endpoint.sealed)
    database.release_connection()
    try:
        if endpoint.is_slack:
            url = httpx2.URL(settings.NIMBUS_SLACK_BASE_URL.rstrip("/") + sealed)
            return _read(asyncio.run(_post(url, [url.host], delivery.body, {})), _SLACKS_RESULTS)
        url, secrets = addresses.parse(endpoint.url), sealed.split()[: 2 if endpoint.has_two_secrets else 1]
        return _read(
            asyncio.run(_post(url, addresses.resolve(url), delivery.body, _signed(delivery, secrets))), _RESULTS
        )
    except Refused as refusal:
        return Answer(Result.UNAVAILABLE, refusal.message)
    except (TimeoutError, httpx2.TimeoutException):
        return Answer(Result.UNAVAILABLE, "No answer came in time.")
    except httpx2.ConnectError:
        return Answer(Result.UNAVAILABLE, "No connection could be made, or the certificate is not valid.")
    except (httpx2.HTTPError, OSError):
        return Answer(Result.UNAVAILABLE, "The connection broke before an answer came.")


def _signed(delivery: Delivery, secrets: list[str]) -> dict[str, str]:
    now = timezone.now()
    return {
        "webhook-id": delivery.pk,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(Webhook(secret).sign(delivery.pk, now, delivery.body) for secret in secrets),
        "Nimbus-Sandbox": "true" if delivery.is_sandbox else "false",
    }


async def _post(url: httpx2.URL, hosts: list[str], body: str, headers: dict[str, str]) -> httpx2.Response:
    """To the first of the hosts that takes a connection, under the name in the URL. The answer's body is not read."""
    request: dict[str, Any] = {
        "content": body,
        "headers": {"Host": url.netloc.decode(), "Content-Type": "application/json", "User-Agent": "Nimbus", **headers},
        "extensions": {"sni_hostname": url.raw_host.decode()},
    }
    limits = httpx2.Timeout(TIMEOUT_S, connect=CONNECT_TIMEOUT_S)
    client = httpx2.AsyncClient(verify=tls_context(), timeout=limits, trust_env=False, follow_redirects=False)

    async def post_to(host: str) -> httpx2.Response:
        async with client.stream("POST", url.copy_with(host=host), **request) as response:
            return response

    async with asyncio.timeout(TIMEOUT_S), client:
        for host in hosts[:-1]:
            with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
                return await post_to(host)
        return await post_to(hosts[-1])


def _read(response: httpx2.Response, results: dict[int, Result]) -> Answer:
    status, seconds = response.status_code, response.headers.get("Retry-After", "")
    text = f"It answered {status}.{' A redirect is never followed.' if response.is_redirect else ''}"
    result = Result.DELIVERED if response.is_success else results.get(status, Result.REFUSED)
    return Answer(result, text, timedelta(seconds=min(int(seconds[:9]), 86_400) if seconds.isdecimal() else 0))
