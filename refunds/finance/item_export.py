"""The accountant's export by item: what each refund was for, with its tax, for credit notes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Prefetch

from refunds.claims import goods
from refunds.claims.amounts import Line, Part, lines_of
from refunds.claims.goods import Item
from refunds.claims.kinds import Claim
from refunds.models import ACCEPTED, Refund
from refunds.periods import Period
from tenants.database import in_batches
from tenants.spreadsheets import rupees

HEADER = (
    "Sent at",
    "Refund",
    "Order",
    "Invoice number",
    "Claim",
    "Part",
    "Item",
    "SKU",
    "Quantity",
    "Taxable value (INR)",
    "Tax (INR)",
    "Refunded (INR)",
)

_AS_SENT = ("sent_at", "pk")


@dataclass(frozen=True)
class _Share:
    part: str
    paise: int  # tax included
    name: str = ""
    sku: str = ""
    quantity: int | None = None
    tax_paise: int | None = None  # None is unknown

    @property
    def taxable_paise(self) -> int | None:
        return None if self.tax_paise is None else self.paise - self.tax_paise


def rows(period: Period) -> Iterator[list[Any]]:
    """A refund's rows add up to its amount."""
    paid = Refund.objects.filter(status__in=ACCEPTED, is_rehearsal=False)
    of_the_order = Prefetch("order__refunds", paid.only("order", "lines").order_by(*_AS_SENT))
    sent = paid.filter(sent_at__gte=period.start, sent_at__lt=period.end)
    for refund in in_batches(sent.select_related("order").prefetch_related(of_the_order), *_AS_SENT):
        for share in _shares(refund):
            yield [
                refund.sent_at,
                refund.pk,
                refund.order.number,
                refund.order.invoice_number,
                Claim.of(refund).name,
                share.part,
                share.name,
                share.sku,
                share.quantity,
                rupees(share.taxable_paise),
                rupees(share.tax_paise),
                rupees(share.paise),
            ]


def _shares(refund: Refund) -> Iterator[_Share]:
    items, lines = {item.id: item for item in goods.items_of(refund.order)}, lines_of(refund)
    earlier = list(_lines_sent_before(refund))
    for line, in_full in zip(lines, map(Line.model_validate, refund.lines), strict=True):
        if line.part != Part.ITEM:
            yield _Share(line.part.value, line.amount_paise)
        elif item := items.get(line.id):
            tax_paise = _tax_paise(item, line, in_full_paise=in_full.amount_paise, earlier=earlier)
            yield _Share(line.part.value, line.amount_paise, str(item), item.sku, line.quantity, tax_paise)
        else:  # the shop no longer lists it
            yield _Share(line.part.value, line.amount_paise, line.id, quantity=line.quantity)
    if unnamed_paise := refund.amount_paise + refund.fee_paise - sum(line.amount_paise for line in lines):
        yield _Share("unnamed", unnamed_paise)
    if refund.fee_paise:
        yield _Share("fee", -refund.fee_paise)


def _lines_sent_before(refund: Refund) -> Iterator[Line]:
    for other in refund.order.refunds.all():
        if other.pk == refund.pk:
            return
        yield from map(Line.model_validate, other.lines)


def _tax_paise(item: Item, line: Line, *, in_full_paise: int, earlier: Sequence[Line]) -> int | None:
    """The step in a running total, so that the last unit makes up the line's tax. A part payment gets its share."""
    if item.tax_paise is None:
        return None
    units_before = sum(other.quantity for other in earlier if (other.part, other.id) == (Part.ITEM, item.id))
    before, after = (item.tax_paise * units // item.quantity for units in (units_before, units_before + line.quantity))
    share = (after - before) * line.amount_paise // in_full_paise if in_full_paise else 0
    return min(share, line.amount_paise)
