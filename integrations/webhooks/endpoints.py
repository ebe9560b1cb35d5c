"""What an owner, or a key that may manage webhooks, can do with an endpoint."""

import base64
import secrets
from contextlib import suppress
from datetime import timedelta
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from integrations.models import Delivery, Endpoint
from integrations.webhooks import addresses, queueing, slack
from tenants import audit, vault
from tenants.access import tenant_settings
from tenants.errors import Conflict, NotFound
from tenants.events import Event
from tenants.jobs import leases

MOST = 20
FORMER_SECRET_LASTS = timedelta(days=1)


def add_webhook(url: str, *, actor: str) -> tuple[Endpoint, str]:
    """Returns the signing secret too, which is never shown again."""
    with suppress(addresses.UnknownHost):  # its name may not be set up yet, and every delivery checks it again
        addresses.resolve(addresses.parse(url))
    secret = _new_secret()
    return _add(Endpoint(kind=Endpoint.Kind.WEBHOOK, url=url, sealed=vault.seal(secret)), actor), secret


def add_slack(address: str, *, actor: str) -> Endpoint:
    path = slack.path_of(address)
    shown = f"{slack.HOST}{path.rpartition('/')[0]}/…"
    return _add(Endpoint(kind=Endpoint.Kind.SLACK, url=shown, sealed=vault.seal(path)), actor)


@transaction.atomic
def remove(endpoint: Endpoint, *, actor: str) -> None:
    _audit("endpoint.removed", _lock(endpoint), actor)
    # Events are queued under the audit head, which is now ours, so none can be left pointing at nothing.
    Endpoint.objects.filter(pk=endpoint.pk).delete()


@transaction.atomic
def rotate_secret(endpoint: Endpoint, *, actor: str) -> str:
    """For a day each event is signed with the old secret as well."""
    endpoint, secret = _lock(endpoint), _new_secret()
    if endpoint.is_slack:
        raise Conflict("no_secret", "Slack alerts are not signed. To change their address, add the new one.")
    if endpoint.has_two_secrets:  # a second click must not retire the secret that the shop still uses
        raise Conflict("already_rotating", "Two secrets are valid already. Retire the old one first.")
    endpoint.sealed = vault.seal(f"{secret} {vault.unseal(endpoint.sealed).split()[0]}")
    endpoint.former_secret_ends_at = timezone.now() + FORMER_SECRET_LASTS
    endpoint.save(update_fields=["sealed", "former_secret_ends_at"])
    _audit("endpoint.secret_rotated", endpoint, actor)
    return secret


@transaction.atomic
def retire_former_secret(endpoint: Endpoint, *, actor: str) -> None:
    if (endpoint := _lock(endpoint)).has_two_secrets:
        endpoint.former_secret_ends_at = None
        endpoint.save(update_fields=["former_secret_ends_at"])
        _audit("endpoint.secret_retired", endpoint, actor)


@transaction.atomic
def turn_off(endpoint: Endpoint, *, actor: str, why: str = "An owner turned it off.") -> None:
    if not (endpoint := _lock(endpoint)).turned_off_at:
        endpoint.turned_off_at, endpoint.why_off = timezone.now(), why
        endpoint.save(update_fields=["turned_off_at", "why_off"])
        endpoint.deliveries.filter(status=Delivery.Status.QUEUED, lease="").update(
            status=Delivery.Status.HELD, due_at=None
        )
        _audit("endpoint.turned_off", endpoint, actor)


@transaction.atomic
def turn_on(endpoint: Endpoint, *, actor: str) -> None:
    if (endpoint := _lock(endpoint)).turned_off_at:
        endpoint.turned_off_at, endpoint.why_off = None, ""
        endpoint.save(update_fields=["turned_off_at", "why_off"])
        _audit("endpoint.turned_on", endpoint, actor)  # first, for the same reason as in `remove`
        _queue_afresh(endpoint.deliveries.filter(status=Delivery.Status.HELD))


@transaction.atomic
def send_test(endpoint: Endpoint) -> None:
    queueing.queue([_lock_if_on(endpoint)], Event.TEST, endpoint)


@transaction.atomic
def replay(endpoint: Endpoint, delivery_id: str, *, actor: str) -> None:
    """With the same id and body, so that a receiver which has had it can tell."""
    if not _queue_afresh(_lock_if_on(endpoint).deliveries.filter(pk=delivery_id)):
        raise NotFound("not_found", "This event is no longer kept.")
    _audit("endpoint.replayed", endpoint, actor, delivery_id=delivery_id)


def _queue_afresh(deliveries: QuerySet[Delivery]) -> int:
    if first := deliveries.first():
        leases.nudge(first)
    return deliveries.update(status=Delivery.Status.QUEUED, due_at=timezone.now(), attempts=0, lease="")


@transaction.atomic
def _add(endpoint: Endpoint, actor: str) -> Endpoint:
    tenant_settings.lock()
    if Endpoint.objects.count() >= MOST:
        raise Conflict("too_many_endpoints", f"There may be {MOST} endpoints at most. Remove one first.")
    endpoint.save(force_insert=True)
    _audit("endpoint.added", endpoint, actor)
    return endpoint


def _lock(endpoint: Endpoint) -> Endpoint:
    if locked := Endpoint.objects.select_for_update(no_key=True).filter(pk=endpoint.pk).first():
        return locked
    raise NotFound("not_found", "This endpoint has been removed.")


def _lock_if_on(endpoint: Endpoint) -> Endpoint:
    if (endpoint := _lock(endpoint)).turned_off_at:
        raise Conflict("endpoint_off", "This endpoint is off. Turn it on first.")
    return endpoint


def _audit(action: str, endpoint: Endpoint, actor: str, **details: str) -> None:
    """The host alone, since a path may hold a token and the log can't be erased."""
    host = urlsplit(endpoint.url).hostname
    audit.record(action, actor=actor, endpoint_id=endpoint.pk, kind=endpoint.kind, host=host, **details)


def _new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
