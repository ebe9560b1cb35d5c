"""The search that the queue and the list of refunds share."""

from contextlib import suppress
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet

from approvals.models import ApprovalPacket
from refunds.models import Customer, Order, Refund
from refunds.models.ledger import EDITED
from tenants import rupees
from tenants.errors import Refused

FEW = 1_000
SHORTEST_PART = 3  # for an index of trigrams, unless it starts a word
BEFORE_A_WORD = " #-/._"


def refunds(text: str) -> QuerySet[Refund]:
    """By part of an order's number or a customer's name or address, or by a whole id or amount."""
    if not (text := text.strip()):
        return Refund.objects.all()
    matches = Q(pk=text) | Q(customer_id=text)
    matches |= _through("order", Order.objects.all(), text, "number")
    matches |= _through("customer", Customer.objects.all(), text, "name", "email")
    if text.startswith("apr_"):
        matches |= Q(pk__in=list(ApprovalPacket.objects.filter(pk=text).values_list("refund_id", flat=True)))
    with suppress(Refused):
        paise = rupees.parse(text)
        matches |= Q(amount_paise=paise) | Q(proposed_paise=paise) & EDITED
    return Refund.objects.filter(matches)


def _through(relation: str, rows: QuerySet, text: str, *fields: str) -> Q:
    """The refunds of those `rows` that hold the text. Either way finds them all.

    No index serves an OR across tables, so a few rows are looked up first and named by key. If there are many, a
    join is quicker: reading refunds newest first soon fills a page.
    """

    def holding(prefix: str) -> Q:
        tests = (Q((f"{prefix}{field}__{lookup}", part)) for field in fields for lookup, part in _lookups(text))
        return reduce(or_, tests)

    keys = list(rows.filter(holding("")).values_list("pk", flat=True)[: FEW + 1])
    return holding(f"{relation}__") if len(keys) > FEW else Q((f"{relation}__in", keys))


def _lookups(text: str) -> list[tuple[str, str]]:
    if len(text) >= SHORTEST_PART:
        return [("icontains", text)]
    return [("istartswith", text), *(("icontains", mark + text) for mark in BEFORE_A_WORD)]
