"""Reads an order's goods. What can't be read is left unknown, with a note, and the order is imported without it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import NamedTuple, TypeVar

from refunds.claims.goods import Item, Progress, Shipment
from refunds.imports.amounts import Amounts
from refunds.imports.cells import Unusable, quoted
from refunds.imports.dates import Dates
from refunds.imports.goods import lines, pricing
from refunds.imports.goods.lines import Line
from refunds.imports.goods.pricing import Figures, Reading
from refunds.imports.layouts import ItemCells, Row
from refunds.orders import OrderDetails
from refunds.orders.details import DELIVERY_SLACK, FILES_SHIPMENT_ID, MOST_ITEMS
from tenants import rupees
from tenants.scope import current_tenant

Fact = TypeVar("Fact")

NONE = ("", "-")


class Goods(NamedTuple):
    """Plain tuples, until an order's batch is due: they are smaller and quicker to spool than models."""

    items: tuple[tuple[str, str, str, int, int, int | None], ...] | None = None
    shipping_paise: int | None = None
    promised_by: date | None = None
    is_dispatched: bool = False
    shipped_at: datetime | None = None
    delivered_at: datetime | None = None

    def added_to(self, details: OrderDetails, *, as_of: datetime | None) -> OrderDetails:
        items = self.items and [
            Item(id=id_, name=name, sku=sku, quantity=quantity, paid_paise=paid_paise, tax_paise=tax_paise)
            for id_, name, sku, quantity, paid_paise, tax_paise in self.items
        ]
        # A file may be old, so one that does not say "dispatched" says nothing.
        shipments = None
        if self.is_dispatched or self.delivered_at:
            status = Progress.DELIVERED if self.delivered_at else Progress.DISPATCHED
            dates = {"shipped_at": self.shipped_at, "delivered_at": self.delivered_at}
            shipments = [Shipment.model_validate({"id": FILES_SHIPMENT_ID, "status": status, **dates})]
        return replace(
            details,
            as_of=as_of,
            items=items or None,
            shipments=shipments,
            shipping_paise=self.shipping_paise,
            promised_by=self.promised_by,
        )


NO_GOODS = Goods()


@dataclass
class GoodsReader:
    item_cells: dict[str, list[ItemCells]]  # by the order's id as the file has it. Used up as it goes
    amounts: Amounts
    dates: Dates
    now: datetime
    note: Callable[[int, str], None]

    def read(self, row: Row, details: OrderDetails, *, is_dispatched: bool) -> Goods:
        def unless_unusable(what: str, read: Callable[[], Fact]) -> Fact | None:
            try:
                return read()
            except Unusable as cause:
                self._note_lack(row.number, details, what, cause)
                return None

        goods = NO_GOODS
        if (item_cells := self.item_cells.pop(row.order_id, None)) or row.shipping not in NONE:
            what = "items and shipping" if item_cells else "shipping"
            if figures := unless_unusable(what, lambda: self._figures(row, details.total_paise or 0)):
                priced = item_cells and unless_unusable(
                    "items", lambda: self._priced(row, details, item_cells, figures)
                )
                goods = priced or Goods(shipping_paise=pricing.fees_paid(figures))
        if is_dispatched:
            shipped_at = unless_unusable("date of dispatch", lambda: self._past(row.shipped_at, details))
            goods = goods._replace(is_dispatched=True, shipped_at=shipped_at)
        if row.promised_by or row.delivered_at:
            goods = goods._replace(
                promised_by=unless_unusable("promised date", lambda: self._day(row.promised_by, details)),
                delivered_at=unless_unusable("delivery", lambda: self._past(row.delivered_at, details)),
            )
        return goods

    def joined(self, row: int, details: OrderDetails, of_rows: Sequence[Goods]) -> Goods:
        """Of an order with a row for each payment. Each fact may be on one row, or repeated on all."""
        facts = {}
        for name, values in zip(Goods._fields, zip(*of_rows, strict=True), strict=True):
            given = {value for value in values if value is not None}
            if len(given) > 1 and name == "shipping_paise":
                given.discard(0)
            if len(given) > 1:
                self._note_lack(row, details, name.removesuffix("_paise"), "Its rows differ on it.")
            elif given:
                facts[name] = given.pop()
        if facts.get("shipping_paise", 0) > (details.total_paise or 0):
            self._note_lack(row, details, "shipping", "It is more than the amount.")
            del facts["shipping_paise"]
        return Goods(**facts)

    def _note_lack(self, row: int, details: OrderDetails, what: str, cause: Unusable | str) -> None:
        self.note(row, f"Order {details.order_id} is taken without its {what}. {cause}")

    def _priced(self, row: Row, details: OrderDetails, item_cells: list[ItemCells], figures: Figures) -> Goods | None:
        """One bad item leaves them all unknown, since its share of the total would go to the others."""
        read = []
        for item in item_cells:
            try:
                read.append(lines.read(item, self.amounts))
            except Unusable as cause:
                self._note_lack(item.row, details, "items", cause)
        if len(read) < len(item_cells):
            return None
        bought = [line for line in read if line.quantity]
        bought, reading = self._believed(bought, figures, row, details)
        if not 1 <= len(bought) <= MOST_ITEMS:
            raise Unusable(f"An order may have from 1 to {MOST_ITEMS} items, and this has {len(bought):,}.")
        shares = pricing.share_out([line.price for line in bought], figures, reading)
        each = zip(lines.ids_of(bought), bought, shares.paid_paise, shares.tax_paise, strict=True)
        items = tuple((id_, line.name, line.sku, line.quantity, paid, tax) for id_, line, paid, tax in each)
        return Goods(items, shares.fees_paise)

    def _believed(
        self, bought: list[Line], figures: Figures, row: Row, details: OrderDetails
    ) -> tuple[list[Line], Reading]:
        if pricing.fits(reading := pricing.nearest_reading([line.price for line in bought], figures)):
            return bought, reading
        once = list(dict.fromkeys(bought))  # exports that overlap, joined end to end
        if pricing.fits(without_repeats := pricing.nearest_reading([line.price for line in once], figures)):
            return once, without_repeats
        off_by = rupees.display(abs(reading.off_by_paise))
        # With tax, there is no telling a discount on prices that include it from a larger one on prices that don't.
        if reading.off_by_paise > 0 and figures.discount_paise is None and not figures.tax_paise:
            self.note(row.number, f"Order {details.order_id} is {off_by} less than its items: taken as a discount.")
            return bought, reading
        raise Unusable(
            f"With its discount, fees and tax they come to {off_by} {'more' if reading.off_by_paise > 0 else 'less'} "
            "than its total. Is a row missing, or a price mistyped?"
        )

    def _figures(self, row: Row, total_paise: int) -> Figures:
        def paise(value: str, what: str) -> int | None:
            if value in NONE:
                return None
            try:
                unsigned = value.removeprefix("'").removeprefix("-")
                return self.amounts.rounded(unsigned) * (-1 if value.removeprefix("'").startswith("-") else 1)
            except Unusable:
                raise Unusable(f"The {what} {quoted(value)} is not a sum in rupees.") from None

        shipping, fees = paise(row.shipping, "shipping"), paise(row.fees, "fee") or 0
        fee_tax = sum(paise(value, "tax") or 0 for value in (row.shipping_tax, row.fee_tax if fees > 0 else ""))
        tax, discount = paise(row.tax, "tax"), paise(row.discount, "discount")
        if min(fee_tax, shipping or 0, tax or 0) < 0:
            raise Unusable("The shipping or the tax is below zero.")
        return Figures(
            total_paise=total_paise,
            fees_paise=(shipping or 0) + max(fees, 0),
            fee_tax_paise=fee_tax,
            tax_paise=tax,
            discount_paise=discount and abs(discount),
            rebate_paise=max(-fees, 0),
            subtotal_paise=paise(row.subtotal, "subtotal"),
        )

    def _past(self, value: str, details: OrderDetails) -> datetime | None:
        if (moment := self._since_the_order(value, details)) and moment > self.now + DELIVERY_SLACK:
            raise Unusable(f"The date {quoted(value)} is in the future.")
        return moment

    def _day(self, value: str, details: OrderDetails) -> date | None:
        moment = self._since_the_order(value, details)
        return current_tenant().local_date(moment) if moment else None

    def _since_the_order(self, value: str, details: OrderDetails) -> datetime | None:
        if value in NONE:
            return None
        moment, day_of = self.dates.moment(value), current_tenant().local_date
        if moment < details.placed_at and day_of(moment) < day_of(details.placed_at):
            raise Unusable(f"The date {quoted(value)} is before the order was placed.")
        return moment
