"""What load balancers and monitors ask."""

import secrets

from django.conf import settings
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from redis import RedisError

from nimbus.operations import heartbeats, metrics
from tenants import database
from tenants.api import errors
from tenants.models import Platform


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """The broker is not asked, since messages and decisions are safely taken without it."""
    try:
        Platform.objects.exists()
    except DatabaseError:
        return unavailable("The database is down or not migrated.")
    return JsonResponse({"status": "ok"})


@never_cache
def readyz(request: HttpRequest) -> HttpResponse:
    try:
        if database.needs_migrating():
            return unavailable("The database lacks this version's migrations.")
        if settings.REDIS_URL:
            heartbeats.try_the_broker()
    except DatabaseError:
        return unavailable("The database is down.")
    except RedisError:
        return unavailable("The broker is down.")
    return JsonResponse({"status": "ready"})


@never_cache
def prometheus(request: HttpRequest) -> HttpResponse:
    if not settings.NIMBUS_METRICS_TOKEN:
        raise Http404
    given, wanted = request.headers.get("Authorization", ""), f"Bearer {settings.NIMBUS_METRICS_TOKEN}"
    if not secrets.compare_digest(given.encode(errors="replace"), wanted.encode()):
        refusal = errors.body("not_authenticated", "Send NIMBUS_METRICS_TOKEN as `Authorization: Bearer TOKEN`.")
        return JsonResponse(refusal, status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(metrics.exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def unavailable(why: str) -> HttpResponse:
    return JsonResponse(errors.body("unavailable", why), status=503)
