"""The endpoint for gateways' webhooks."""

import logging
from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from refunds import gateways
from refunds.gateways import Chargeback, OutcomeUnknown, Report, credentials
from refunds.gateways.base import BadSignature
from refunds.models import GatewayAccount
from refunds.payouts import chargeback_sync, gateway_sync
from tenants.api import errors
from tenants.models import Tenant
from tenants.scope import tenant_scope

logger = logging.getLogger(__name__)


@csrf_exempt
@require_POST
def receive(request: HttpRequest, gateway: str, slug: str) -> HttpResponse:
    """A gateway that is no longer the current one is still accepted, since its refunds can yet fail."""
    if gateway not in credentials.FIELDS:
        raise Http404
    with tenant_scope(get_object_or_404(Tenant, slug=slug)):
        account = get_object_or_404(GatewayAccount.objects.all(), kind=gateway)
        try:
            items = read(account, request)
        except BadSignature:
            return JsonResponse(errors.body("bad_signature", "The signature is missing, wrong or too old."), status=400)
        except ValueError:  # sending it again would not help, and a gateway switches off a webhook that keeps failing
            logger.warning("A signed event from %s could not be read. Reconciliation will make up for it.", account)
            items = []
        except OutcomeUnknown:
            return JsonResponse(errors.body("unavailable", "The webhook secret can't be read just now."), status=503)
        for item in items:
            if isinstance(item, Report):
                gateway_sync.record_refund(account, item)
            else:
                chargeback_sync.record_webhook(account, item)
        GatewayAccount.objects.filter(pk=account.pk).update(last_webhook_at=timezone.now())
    return JsonResponse({"received": True})


def read(account: GatewayAccount, request: HttpRequest) -> list[Report | Chargeback]:
    keys = credentials.load(account)
    adapter = gateways.real_adapter(account.kind, keys)
    for secret in keys.webhook_secrets:
        with suppress(BadSignature):
            return adapter.read_webhook(request.body, request.headers, secret)
    raise BadSignature
