"""The search that the queue and the lists of refunds and orders share."""

from contextlib import suppress
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet

from approvals.models import ApprovalPacket
from refunds.claims.kinds import CLAIMS, MEANT_BY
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


def orders(text: str) -> QuerySet[Order]:
    """By part of an order's number, or of its customer's name or address."""
    if not (text := text.strip()):
        return Order.objects.all()
    of_customers = _through("customer", Customer.objects.all(), text, "name", "email")
    return Order.objects.filter(_holding(text, "number") | of_customers)


def claiming(claim: str) -> Q:
    """The previous release, while an upgrade is under way, writes refunds that have only a reason."""
    reason = CLAIMS[claim].reason
    return Q(claim=claim) | Q(claim="", reason=reason) if MEANT_BY[reason] == claim else Q(claim=claim)


def _through(relation: str, rows: QuerySet, text: str, *fields: str) -> Q:
    """What belongs to those `rows` that hold the text. Either way finds them all.

    No index serves an OR across tables, so a few rows are looked up first and named by key. If there are many, a
    join is quicker: reading refunds newest first soon fills a page.
    """
    keys = list(rows.filter(_holding(text, *fields)).values_list("pk", flat=True)[: FEW + 1])
    if len(keys) > FEW:
        return _holding(text, *(f"{relation}__{field}" for field in fields))
    return Q((f"{relation}__in", keys))


def _holding(text: str, *fields: str) -> Q:
    return reduce(or_, (Q((f"{field}__{lookup}", part)) for field in fields for lookup, part in _lookups(text)))


def _lookups(text: str) -> list[tuple[str, str]]:
    if len(text) >= SHORTEST_PART:
        return [("icontains", text)]
    return [("istartswith", text), *(("icontains", mark + text) for mark in BEFORE_A_WORD)]
