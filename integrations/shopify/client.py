"""Calls Shopify's GraphQL Admin API, and turns whatever goes wrong into a gateway's errors."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2
from django.conf import settings

from refunds import gateways
from refunds.gateways import base, credentials
from refunds.gateways.base import Declined, KeysRefused, OutcomeUnknown, plain
from refunds.gateways.credentials import Credentials
from refunds.models import GatewayAccount
from tenants import database

API_VERSION = "2026-10"
DOCUMENT = Path(__file__).with_name("admin.graphql").read_text()

_STATUSES = {402: "the store's bill is unpaid", 404: "there is no store at this address", 423: "the store is locked"}


class AccessDenied(KeysRefused):
    pass


@dataclass(frozen=True)
class _Bucket:
    """The points that Shopify said were left. Each request takes some, and they come back at a steady rate."""

    left: float
    size: float
    rate: float
    at_s: float


# Each process learns these for itself. A token is asked for again when Shopify refuses it.
_tokens: dict[Credentials, str] = {}
_buckets: dict[str, _Bucket] = {}


def global_id(kind: str, number: str) -> str:
    return f"gid://shopify/{kind}/{number}"


def rest_s(shop: str) -> float:
    """How long work in bulk should pause, so that half the bucket is always there for refunds and shoppers."""
    if (bucket := _buckets.get(shop)) is None:
        return 0
    return max((bucket.size / 2 - bucket.left) / bucket.rate - abs(time.time() - bucket.at_s), 0)


@contextmanager
def calling(account: GatewayAccount) -> Iterator["Client"]:
    with gateways.calling(account):
        keys = credentials.load(account)
        database.release_connection()
        yield Client(keys)


class Client:
    """Of the keys, `key_id` and `webhook_secret` are the app's id and secret, and `key_secret` any lasting token."""

    def __init__(self, keys: Credentials) -> None:
        self.keys = keys

    def run(self, operation: str, **variables: Any) -> Any:
        request = {"query": DOCUMENT, "operationName": operation, "variables": variables}
        was_cached, response = self.keys in _tokens, self._send(request)
        if response.status_code == 401 and was_cached:  # it has expired, and so the request did nothing
            self.forget_token()
            response = self._send(request)
        if response.status_code in (401, 403):
            self.forget_token()
            raise KeysRefused(f"Shopify refused the app's keys ({response.status_code}).")
        answer = _json_of(response)
        if status := (answer.get("extensions") or {}).get("cost", {}).get("throttleStatus"):
            figures = status["currentlyAvailable"], status["maximumAvailable"], status["restoreRate"]
            _buckets[self.keys.shop] = _Bucket(*figures, time.time())
        if errors := answer.get("errors"):
            self.forget_token()  # a token keeps the scopes that it was made with
            code, message = (errors[0].get("extensions") or {}).get("code"), plain(errors[0].get("message"), 200)
            raise (AccessDenied if code == "ACCESS_DENIED" else OutcomeUnknown)(f"Shopify answered: {message}")
        return answer["data"]

    def change(self, operation: str, **variables: Any) -> Any:
        """Run a mutation. Raises `Declined` if Shopify would not do it."""
        result = self.run(operation, **variables)["result"]
        if errors := result["userErrors"]:
            raise Declined(f"Shopify refused: {plain(' '.join(error['message'] for error in errors), 200)}")
        return result

    def forget_token(self) -> None:
        _tokens.pop(self.keys, None)

    def _send(self, request: dict[str, Any]) -> httpx2.Response:
        token = self.keys.key_secret or _tokens.get(self.keys) or self._new_token()
        return self._post(f"api/{API_VERSION}/graphql.json", json=request, headers={"X-Shopify-Access-Token": token})

    def _new_token(self) -> str:
        app = {"client_id": self.keys.key_id, "client_secret": self.keys.webhook_secret}
        response = self._post("oauth/access_token", data={"grant_type": "client_credentials", **app})
        if "shop_not_permitted" in response.text:
            raise KeysRefused("The app and the store must belong to one Shopify organisation.")
        if response.status_code in (400, 401, 403):
            raise KeysRefused("Shopify refused the client id or secret, or the app is not installed on this store.")
        token = _tokens[self.keys] = str(_json_of(response)["access_token"])
        return token

    def _post(self, path: str, **request: Any) -> httpx2.Response:
        host = settings.NIMBUS_SHOPIFY_BASE_URL.rstrip("/") or f"https://{self.keys.shop}"
        try:
            return httpx2.post(f"{host}/admin/{path}", timeout=base.TIMEOUT_S, verify=base.tls_context(), **request)
        except httpx2.HTTPError as error:
            raise OutcomeUnknown(f"Shopify did not answer ({type(error).__name__}).") from None


def _json_of(response: httpx2.Response) -> Any:
    if (status := response.status_code) != 200:
        raise OutcomeUnknown(f"Shopify answered {status}{f': {_STATUSES[status]}' if status in _STATUSES else ''}.")
    return response.json()
