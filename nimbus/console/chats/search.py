"""Finding a conversation."""

from typing import Any

from django.db.models import BooleanField, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from agent.models import Message, Session
from approvals.pages import search
from refunds.models import Customer, Order


def chats(text: str) -> QuerySet[Session]:
    """By its id, by what the customer wrote, or by part of their name, their address or the number of their order."""
    written_in = Session.objects.filter(last_active_at__isnull=False)
    if not text:
        return written_in
    if len(text) < search.SHORTEST_PART:
        return written_in.filter(_among("customer", search.orders(text), "customer"))
    customers = Customer.objects.filter(Q(name__icontains=text) | Q(email__icontains=text))
    orders = Order.objects.filter(number__icontains=text.removeprefix("#"))
    return written_in.filter(
        Q(pk=text)
        | _among("customer", customers, "pk")
        | _among("customer", orders, "customer")
        | _among("pk", messages(text), "session")
    )


def messages(text: str) -> QuerySet[Message]:
    """Customers' messages that hold every word, in any order."""
    words = text.split()
    if all(len(word) < search.SHORTEST_PART for word in words):
        words = [text]  # or "is it" would match most messages
    return Message.objects.filter(*(Q(text__icontains=word) for word in words), role=Message.Role.CUSTOMER)


def _among(field: str, rows: QuerySet[Any], key: str) -> Q:
    """Chats whose `field` is the `key` of one of the rows.

    No index serves an OR across tables, so a few rows are looked up first and named by key. If there are many,
    asking of each chat, newest first, soon fills a page.
    """
    keys = list(rows.order_by().values_list(key, flat=True)[: search.FEW + 1])
    if len(keys) > search.FEW:
        # Given `Exists`, PostgreSQL may work out every chat's answer before it returns the newest fifty.
        its_own = rows.filter(**{key: OuterRef(field)}).order_by().values(found=Value(True))[:1]
        return Q(Coalesce(Subquery(its_own, output_field=BooleanField()), False))
    return Q((f"{field}__in", keys))
