"""Keeps our copy of a store's orders current, a short slice of work at a time.

A poll lists the ids of orders that have changed, a webhook names one, and either marks a `StoreOrder` as wanted. The
backfill is only the first poll. All progress is in rows, so a killed worker repeats one request at most.
"""

import time
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone

from integrations import owner_mail
from integrations.models import Store, StoreOrder
from integrations.shopify import client, gateway, intake
from integrations.shopify.shapes import Changed, Page
from refunds.gateways.base import Declined, OutcomeUnknown
from refunds.models import GatewayAccount
from tenants.errors import Refused
from tenants.jobs import leases
from tenants.scope import current_tenant

POLL_EVERY = timedelta(minutes=2)
SUBSCRIBE_EVERY = timedelta(hours=1)  # Shopify deletes a subscription whose deliveries fail
OVERLAP = timedelta(minutes=5)  # its search may show a change later than one that was made after it
SLICE_S = 20
LEASE = timedelta(minutes=1)
TOPICS = ("ORDERS_CREATE", "ORDERS_UPDATED", "REFUNDS_CREATE", "ORDER_TRANSACTIONS_CREATE", "FULFILLMENTS_UPDATE")


def advance(store_id: int) -> None:
    if (store := leases.claim(Store, store_id, duration=LEASE)) is None:
        return
    ends_s, problem = time.monotonic() + SLICE_S, ""
    try:
        while time.monotonic() < ends_s and not client.rest_s(store.domain) and _take_a_step(store):
            pass
    except OutcomeUnknown as error:
        problem = str(error)
    with leases.holding(Store, store.pk, store.lease):
        _finish_slice(store, problem)


def want(shopify_id: str) -> None:
    StoreOrder.objects.update_or_create(shopify_id=shopify_id, defaults={"wanted_at": timezone.now()})
    wake()


def wake() -> None:
    """A worker that is at it already looks for more before it stops."""
    idle = Store.objects.filter(lease="", due_at__isnull=False)
    if idle.update(due_at=timezone.now()):
        leases.nudge(Store.objects.get())


def wanted() -> QuerySet[StoreOrder]:
    return StoreOrder.objects.filter(wanted_at__isnull=False)


def webhook_url() -> str:
    return settings.NIMBUS_BASE_URL + reverse("shopify_webhook", args=[current_tenant().slug])


def _take_a_step(store: Store) -> bool:
    """Says whether there was anything to do."""
    if _is_time(store.subscribed_at, SUBSCRIBE_EVERY):
        _subscribe(store)
    elif store.is_listing or _is_time(store.polled_at, POLL_EVERY):
        _list_a_page(store)
    elif row := wanted().order_by("-wanted_at", "-changed_at").first():
        _read(store, row)
    else:
        return False
    return True


def _is_time(last: datetime | None, every: timedelta) -> bool:
    return last is None or timezone.now() - last >= every


def _subscribe(store: Store) -> None:
    uri, problem = webhook_url(), ""
    with client.calling(store.account) as shopify:
        have = {each["topic"] for each in shopify.run("Subscriptions", uri=uri)["webhookSubscriptions"]["nodes"]}
        try:
            for topic in TOPICS:
                if topic not in have:
                    shopify.change("Subscribe", topic=topic, uri=uri)
        except Declined as refusal:  # the poll does without them
            problem = str(refusal)
    with leases.holding(Store, store.pk, store.lease):
        store.subscribed_at, store.subscription_problem = timezone.now(), problem
        store.save(update_fields=["subscribed_at", "subscription_problem"])


def _list_a_page(store: Store) -> None:
    """Each page starts from the last one's time, since Shopify ends a listing by cursor at 25,000."""
    began_at, since = store.polled_at, store.listed_through
    if not store.is_listing:
        began_at, since = timezone.now(), since and since - OVERLAP
    with client.calling(store.account) as shopify:
        asked = {"filter": since and gateway.changed_since(since), "after": store.list_cursor or None}
        page = Page[Changed].model_validate(shopify.run("ChangedOrders", **asked)["orders"])
    latest = max((each.updated_at for each in page.nodes), default=store.listed_through)
    has_stalled = page.page_info.has_next_page and since and latest and latest - since < timedelta(seconds=1)
    with leases.holding(Store, store.pk, store.lease):
        _mark(page.nodes, wanted_at=began_at)
        store.listed_through, store.list_cursor = (
            (since, page.page_info.end_cursor or "") if has_stalled else (latest, "")
        )
        store.polled_at, store.is_listing = began_at, page.page_info.has_next_page
        store.save(update_fields=["listed_through", "list_cursor", "polled_at", "is_listing"])


def _mark(listed: list[Changed], *, wanted_at: datetime | None) -> None:
    rows = StoreOrder.objects.filter(shopify_id__in=[each.id for each in listed])
    known = dict(rows.values_list("shopify_id", "changed_at"))
    changed = [
        StoreOrder(tenant=current_tenant(), shopify_id=each.id, changed_at=each.updated_at, wanted_at=wanted_at)
        for each in listed
        if (seen := known.get(each.id)) is None or seen < each.updated_at
    ]
    StoreOrder.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["tenant", "shopify_id"],
        update_fields=["changed_at", "wanted_at"],
    )


def _read(store: Store, row: StoreOrder) -> None:
    try:
        with suppress(Refused):  # its row says why
            intake.read(store.account, row.shopify_id)
    except OutcomeUnknown:
        wanted().filter(pk=row.pk).update(wanted_at=F("wanted_at") - timedelta(days=1))  # so that it blocks no other
        raise


def _finish_slice(store: Store, problem: str) -> None:
    now, account = timezone.now(), store.account
    # An order that has never been read can't be refunded, so a long backfill makes nothing stale.
    if store.polled_at and not store.is_listing:
        behind = wanted().filter(read_at__isnull=False, wanted_at__lte=store.polled_at)
        if not behind.exists():
            account.synced_at = store.polled_at
            account.save(update_fields=["synced_at"])
    store.problem, store.failing_since = problem[:300], (store.failing_since or now) if problem else None
    if problem:
        pause = min(leases.backoff(store.attempts), POLL_EVERY)
        _warn_if_stale(store)
    elif store.polled_at and not store.is_listing and not wanted().exists():
        pause, store.attempts = store.polled_at + POLL_EVERY - now, 0
    else:
        pause, store.attempts = timedelta(seconds=client.rest_s(store.domain)), 0
    leases.reschedule(store, after=pause, saving=["problem", "failing_since"])


def _warn_if_stale(store: Store) -> None:
    if store.failing_since and timezone.now() - store.failing_since > GatewayAccount.STALE_AFTER:
        owner_mail.tell_owners(
            "Nimbus can't read your Shopify store",
            f"{store.problem} Until it can, no refund of a Shopify order is automatic, and none is paid.",
            path=reverse("integrations:shopify", args=[current_tenant().slug]),
            occasion=f"store_{store.failing_since:%Y%m%d%H%M%S}",
        )
