"""Reads one order from the store, and records it by the same rules as one from the API."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils import timezone
from pydantic import ValidationError

from integrations.models import StoreOrder
from integrations.shopify import books, client, mapping, shapes
from integrations.shopify.client import Client, global_id
from refunds import orders
from refunds.claims import goods
from refunds.gateways.base import RUPEES, plain
from refunds.models import GatewayAccount, Order
from refunds.orders import CustomerDetails, OrderDetails
from refunds.orders.details import MOST_ITEMS
from refunds.payouts import gateway_sync
from tenants import audit
from tenants.errors import Conflict, Refused

NO_EMAIL = "It has no email address, which is how a customer signs in. Add one in Shopify, and it will come in."


def read(account: GatewayAccount, shopify_id: str) -> shapes.Order | None:
    """None if Shopify does not show it. Raises `Refused` if it is left out, having noted why; or `OutcomeUnknown`."""
    asked_at = timezone.now()
    with client.calling(account) as shopify:
        answer = _fetch(shopify, shopify_id)
    try:
        order, refusal = answer and shapes.Order.model_validate(answer), None
    except ValidationError:
        order, refusal = None, Refused("unreadable", "Shopify described it in a way that Nimbus can't read.")
    # First, so that no payment is ever on record without the refunds that were made of it.
    for report in books.refunds_in(order) if order and order.currency == RUPEES else ():
        gateway_sync.record_refund(account, report)
    with transaction.atomic():
        row, _ = StoreOrder.objects.select_for_update(no_key=True).get_or_create(shopify_id=shopify_id)
        if row.read_at is None or row.read_at <= asked_at:  # or a later read has overtaken this one
            if order:
                row.name, row.changed_at, refusal = plain(order.name), order.updated_at, _record(order)
            row.read_at, row.problem = asked_at, refusal.message[:300] if refusal else ""
        if row.wanted_at and row.wanted_at <= asked_at:
            row.wanted_at = None
        row.save()
    if row.problem:
        raise Refused("left_out", row.problem)
    return order


def _fetch(shopify: Client, shopify_id: str) -> Any:
    order_id = global_id("Order", shopify_id)
    if order := shopify.run("Order", id=order_id)["order"]:
        lines = order["lineItems"]
        while lines["pageInfo"]["hasNextPage"] and len(lines["nodes"]) < MOST_ITEMS:
            more = shopify.run("MoreLines", id=order_id, after=lines["pageInfo"]["endCursor"])["order"]["lineItems"]
            lines.update(nodes=lines["nodes"] + more["nodes"], pageInfo=more["pageInfo"])
    return order


def _record(order: shapes.Order) -> Refused | None:
    try:
        details = _as_first_recorded(mapping.details_of(order))
        try:
            orders.record(details, actor=audit.SYSTEM)
        except Conflict as conflict:
            if conflict.code not in ("item_below_refunds", "item_listed_again"):
                raise
            orders.record(_with_stored_items(details), actor=audit.SYSTEM)
    except Refused as refusal:
        return refusal
    return None


def _as_first_recorded(details: OrderDetails) -> OrderDetails:
    """Staff can change an order's address in Shopify. Its refunds stay with the customer whom they were for."""
    known = Order.objects.filter(store_id=details.store_id).values_list("number", "customer__email").first()
    if known is None and not details.email:
        raise Refused("no_email", NO_EMAIL)
    number, email = known or (details.order_id, details.email)
    return replace(
        details, order_id=number, customer=details.customer if email == details.email else CustomerDetails(email)
    )


def _with_stored_items(details: OrderDetails) -> OrderDetails:
    """Our refunds hold units under the ids that they know. Where those are a file's, a parcel can't name them."""
    stored = Order.objects.filter(store_id=details.store_id).first()
    known = set(goods.names_of(stored)) if stored else set()
    parcels = [
        each if known.issuperset(each.item_ids) else each.model_copy(update={"item_ids": ()})
        for each in details.shipments or ()
    ]
    return replace(details, items=None, shipments=parcels)
