"""The two addresses that Shopify calls, each signed with the app's secret: its webhooks, and its app proxy."""

import hmac
import time
from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_POST
from pydantic import BaseModel, ValidationError

from agent.chat import identity
from integrations.models import Store
from integrations.shopify import client, sync
from integrations.shopify.shapes import Number
from refunds.gateways import OutcomeUnknown, credentials
from refunds.gateways.base import BadSignature
from refunds.gateways.credentials import Credentials
from refunds.models import GatewayAccount
from refunds.payouts import webhooks
from tenants.api import errors
from tenants.models import Tenant
from tenants.scope import tenant_scope

PROXY_SLACK_S = 90
_PROXY_PARAMETERS = ["logged_in_customer_id", "path_prefix", "shop", "signature", "timestamp"]


class _Cue(BaseModel):
    id: Number
    order_id: Number | None = None  # if it is about a refund, a transaction or a parcel


@csrf_exempt
@require_POST
def webhook(request: HttpRequest, slug: str) -> HttpResponse:
    """Each is only a cue to read its order, so repeats and delays do no harm."""
    with tenant_scope(get_object_or_404(Tenant, slug=slug)):
        account = _connected_account()
        try:
            webhooks.read(account, request)
        except BadSignature:
            return _bad_signature()
        except OutcomeUnknown:
            return _unavailable()
        with suppress(ValidationError):  # sending it again would not help, and the poll makes up for it
            cue = _Cue.model_validate_json(request.body)
            sync.want(cue.order_id or cue.id)
        GatewayAccount.objects.filter(pk=account.pk).update(last_webhook_at=timezone.now())
    return JsonResponse({"received": True})


@never_cache
@require_GET
def token(request: HttpRequest, slug: str) -> HttpResponse:
    """The widget's token for whoever is signed in to the store. Anyone else gets 204, and is a guest."""
    with tenant_scope(get_object_or_404(Tenant, slug=slug)):
        account, now = _connected_account(), timezone.now()
        try:
            if not _is_signed(request.GET, credentials.load(account)):
                return _bad_signature()
            not_lately = Q(last_proxy_call_at=None) | Q(last_proxy_call_at__lt=now - timedelta(minutes=1))
            Store.objects.filter(not_lately).update(last_proxy_call_at=now)
            email = _verified_email(account, request.GET["logged_in_customer_id"])
        except OutcomeUnknown:
            return _unavailable()
        return JsonResponse({"token": identity.sign(email)}) if email else HttpResponse(status=204)


def _connected_account() -> GatewayAccount:
    return get_object_or_404(GatewayAccount.objects.all(), kind=GatewayAccount.Kind.SHOPIFY, is_disconnected=False)


def _is_signed(query: QueryDict, keys: Credentials) -> bool:
    """Shopify signs whatever the visitor adds, with nothing between the pairs. So anything added is refused."""
    if sorted(name for name, values in query.lists() for _ in values) != _PROXY_PARAMETERS:
        return False
    given = {name: str(query[name]) for name in _PROXY_PARAMETERS}
    signature, sent_s = given.pop("signature"), given["timestamp"]
    message = "".join(f"{name}={value}" for name, value in given.items())
    expected = (hmac.new(secret.encode(), message.encode(), "sha256").hexdigest() for secret in keys.webhook_secrets)
    return (
        any(hmac.compare_digest(each.encode(), signature.encode()) for each in expected)
        and given["shop"] == keys.shop
        and message.count("=") == len(given)
        and sent_s.isdecimal()
        and abs(time.time() - int(sent_s)) <= PROXY_SLACK_S
    )


def _verified_email(account: GatewayAccount, customer_id: str) -> str | None:
    if not customer_id.isdecimal():
        return None
    with client.calling(account) as shopify:
        customer = shopify.run("Customer", id=client.global_id("Customer", customer_id))["customer"]
        address = customer and customer["verifiedEmail"] and customer["defaultEmailAddress"]
        return str(address["emailAddress"]) if address else None


def _bad_signature() -> HttpResponse:
    return JsonResponse(errors.body("bad_signature", "The signature is missing, wrong or too old."), status=400)


def _unavailable() -> HttpResponse:
    return JsonResponse(errors.body("unavailable", "The store can't be reached just now."), status=503)
