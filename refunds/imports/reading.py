"""From a file to the orders in it. Every row ends up in an order or in an error; nothing here writes."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import chain
from typing import IO, NamedTuple

from refunds.imports import cells, headers, tables
from refunds.imports.amounts import Amounts
from refunds.imports.cells import Unpaid, Unusable, keyword, quoted
from refunds.imports.dates import Dates
from refunds.imports.goods.reading import NO_GOODS, Goods, GoodsReader
from refunds.imports.headers import Header
from refunds.imports.layouts import NO_ID, ItemCells, Layout, Row
from refunds.imports.options import Options
from refunds.imports.spool import Spool
from refunds.models.orders import Source, is_undone
from refunds.orders import CustomerDetails, OrderDetails, PaymentDetails
from refunds.orders.details import CLOCK_SLACK, MOST_PER_ORDER
from tenants import rupees
from tenants.errors import Refused
from tenants.scope import current_tenant

RUPEES = ("inr", "rs", "rupee", "rupees", "indianrupee")
ROWS_BETWEEN_REPORTS = 5_000
ALSO_PAID = "This row is unpaid, and another row of its order is paid."
UNCLAIMED = f"{cells.NO_CUSTOMER} If the shop's export has the order, import that, and then this file again."


class Remark(NamedTuple):
    row: int
    message: str


class FileOrder(NamedTuple):
    row: int
    details: OrderDetails
    goods: Goods = NO_GOODS


@dataclass
class OrderFile:
    layout: Layout
    orders: Spool[FileOrder] = field(default_factory=Spool)  # oldest first
    errors: list[Remark] = field(default_factory=list)  # rows that are left out
    notes: list[Remark] = field(default_factory=list)
    as_of: datetime | None = None  # its latest date: it can't have been exported earlier
    spoilt: dict[str, int] = field(default_factory=dict)  # orders, each with a row that can't be used

    def spoil(self, order_id: str, row: int) -> None:
        """Leave out the order's other rows too: a shop's file gives its total only as the sum of them."""
        if self.layout.source == Source.SHOP_FILE:
            with suppress(Unusable):  # an id that can't be read is on no usable row
                self.spoilt.setdefault(cells.identifier(order_id, "order id"), row)


def read(
    file: IO[bytes], options: Options, *, now: datetime, progress: Callable[[int], None], how_to_state_mark: str
) -> OrderFile:
    """Raises `Refused` if the file as a whole is unreadable or ambiguous. `progress` is given the rows read so far.

    `how_to_state_mark` ends the message about an amount whose decimal mark is unclear.
    """
    nearest, found, rows = [], None, []
    items: dict[str, list[ItemCells]] = {}
    with closing(tables.tables_in(file)) as candidates:
        for table in candidates:
            if (header := headers.nearest_in(table)) is None:
                continue
            if header.missing:
                nearest.append(header)
            elif found:
                found.notes.append(Remark(0, f"The sheet {quoted(table.sheet)} was not read. Import it separately."))
            else:
                found = OrderFile(header.layout)
                rows = _rows_under(header, table, found, items, progress)
    if found is None:
        raise headers.not_found(nearest)
    if not rows and not found.errors:
        raise Refused("file_empty", "The file has a header but no orders.")
    _Reader(found, rows, items, options, now, how_to_state_mark).read(_used_up(rows, progress))
    return found


def _rows_under(
    header: Header,
    table: tables.Table,
    found: OrderFile,
    items: dict[str, list[ItemCells]],
    progress: Callable[[int], None],
) -> list[Row]:
    """The rows that have a total. Every row's items are added to `items`, under its order's id."""
    layout = header.layout
    if header.repeated:
        raise Refused("column_repeated", f"Row {header.number} has two columns named {header.repeated[0]}: keep one.")
    if not header.columns.keys() & {"refunded", "refund_items"}:
        heading = layout.may_have["refunded"][0]
        found.notes.append(Remark(header.number, f"There is no column {heading}, so earlier refunds may be missed."))
    rows, widths = [], []
    line_items: dict[str, int] = {}  # for an order, its first row that has no total
    with_refunds = []
    for number, values in table.rows:
        if number % ROWS_BETWEEN_REPORTS == 0:
            progress(number)
        if not any(map(str.strip, values)) or values == header.cells:  # files are often joined end to end
            continue
        row = header.pick(number, values)
        if layout.has_line_items and (its_items := header.pick_items(number, values)):
            items.setdefault(row.order_id, []).extend(its_items)
        if layout.has_line_items and row.order_id and not row.amount:
            line_items.setdefault(row.order_id, number)
            if re.search("[1-9]", row.refunded + row.refund_items):
                with_refunds.append(row)
        elif not table.sheet and any(map(str.strip, values[len(header.cells) :])):
            _refuse_out_of_line(row, len(values), header, found)
        else:
            rows.append(row)
            widths.append(len(values))
    _refuse_other_refunds(with_refunds, rows, found)
    for row in rows:
        line_items.pop(row.order_id, None)
    found.errors += [Remark(number, "No row of this order has its total.") for number in line_items.values()]
    if table.sheet:
        return rows

    # A separator too many or too few shifts every later cell into the wrong column.
    expected = len(header.cells)
    usual = max(Counter(widths).items(), key=lambda count: (count[1], count[0] == expected), default=(0, 0))[0]
    sound = []
    for row, width in zip(rows, widths, strict=True):
        if width in (expected, usual):
            sound.append(row)
        else:
            _refuse_out_of_line(row, width, header, found)
    return sound


def _refuse_other_refunds(items: list[Row], rows: list[Row], found: OrderFile) -> None:
    """An item's row may repeat what its order had refunded. Another figure may be a part, or the whole."""
    refunds = {row.order_id: (row.refunded, row.refund_items) for row in rows} if items else {}
    for item in items:
        if refunds.get(item.order_id) not in (None, (item.refunded, item.refund_items)):
            found.errors.append(Remark(item.number, "This item's refund is not the one on its order's first row."))
            found.spoil(item.order_id, item.number)


def _refuse_out_of_line(row: Row, width: int, header: Header, found: OrderFile) -> None:
    fix = (
        "Put quotation marks around a value with a separator in it." if width > len(header.cells) else "Is it cut off?"
    )
    found.errors.append(Remark(row.number, f"The header has {len(header.cells)} cells, and this row {width}. {fix}"))
    if not found.layout.has_line_items:  # a shifted line item takes nothing from its order's total
        found.spoil(row.order_id, row.number)


def _used_up(rows: list[Row], progress: Callable[[int], None]) -> Iterator[Row]:
    """Frees each row in turn, so that a large file is not in memory twice."""
    rows.reverse()
    last = rows[0].number if rows else 0
    while rows:
        if len(rows) % ROWS_BETWEEN_REPORTS == 0:
            progress(last)  # unchanged, but it keeps a worker's lease alive
        yield rows.pop()


def _alias(value: str) -> str | None:
    """One that a spreadsheet has spoilt joins nothing, and the order is sound without it."""
    if value and keyword(value) not in NO_ID:
        with suppress(Unusable):
            return cells.identifier(value, "id")
    return None


def _payment_id(part: FileOrder) -> str | None:
    return part.details.payments[0].id if part.details.payments else None


def _sums(details: OrderDetails) -> tuple[int | None, int]:
    return details.paid_paise or details.total_paise, details.refunded_paise


class _Reader:
    def __init__(
        self,
        found: OrderFile,
        rows: list[Row],
        items: dict[str, list[ItemCells]],
        options: Options,
        now: datetime,
        how_to_state_mark: str,
    ) -> None:
        self.found, self.layout, self.now, self.is_newest = found, found.layout, now, options.newest
        amounts = (value for row in rows for value in (row.amount, row.refunded))
        self.amounts = Amounts(amounts, options.decimal_mark, how_to_state_mark)
        self.cancellations: list[FileOrder] = []
        self.dates = Dates(
            ((row.number, day) for row in rows for day in (row.placed_at, row.promised_by, row.delivered_at) if day),
            options,
            zone=UTC if self.layout.is_utc else current_tenant().zone,
            day_first_with=self.layout.day_first_with,
        )
        prices = (item.price or item.total for of_order in items.values() for item in of_order)
        fees = (value for row in rows for value in (row.shipping, row.tax, row.discount))
        self.goods = GoodsReader(items, self.amounts.for_parts(chain(prices, fees)), self.dates, now, self._note)

    def read(self, rows: Iterator[Row]) -> None:
        found = self.found
        owners: dict[str, str] = {}
        by_order: dict[str, list[int]] = {}  # indexes in `found.orders`, which at first holds a part for each row
        whole: list[tuple[datetime, int, int]] = []  # each order's date, row and index
        for part in self._parts(rows):
            payment_id, order_id = _payment_id(part), part.details.order_id
            if payment_id and owners.setdefault(payment_id, order_id) != order_id:
                found.errors.append(Remark(part.row, f"Payment {payment_id} is also order {owners[payment_id]}'s."))
                found.spoil(order_id, part.row)
            else:
                by_order.setdefault(order_id, []).append(found.orders.append(part))
        for cancellation in self.cancellations:
            if cancellation.details.order_id in by_order:  # only one attempt at paying was cancelled
                found.errors.append(Remark(cancellation.row, cancellation.details.refusal_if_unknown))
            else:
                whole.append((cancellation.details.placed_at, cancellation.row, found.orders.append(cancellation)))
        while by_order:
            _, indexes = by_order.popitem()
            parts = [found.orders[index] for index in indexes]
            if paid := [part for part in parts if part.details.payments]:
                found.errors += [Remark(part.row, ALSO_PAID) for part in parts if not part.details.payments]
            try:
                order = self._with_goods(self._joined(paid or parts), parts)
            except Unusable as cause:
                found.errors += [Remark(part.row, str(cause)) for part in paid or parts]
            else:
                index = indexes[0] if order is parts[0] else found.orders.append(order)
                whole.append((order.details.placed_at, order.row, index))
        # In time order, each batch needs to look at only a few days for its look-alikes.
        found.orders.keep(index for _, _, index in sorted(whole))
        found.as_of = self.now if self.is_newest else found.as_of

    def _parts(self, rows: Iterator[Row]) -> Iterator[FileOrder]:
        for row in rows:
            self._note_dates(row)
            try:
                yield self._part(row)
            except Unpaid as cause:
                if cancellation := self._cancellation(row, cause):
                    self.cancellations.append(FileOrder(row.number, cancellation))
                else:
                    self.found.errors.append(Remark(row.number, str(cause)))
            except Unusable as cause:
                self.found.errors.append(Remark(row.number, str(cause)))
                self.found.spoil(row.order_id, row.number)

    def _cancellation(self, row: Row, cause: Unpaid) -> OrderDetails | None:
        """A cancelled order brings no money, but an earlier file may have given it as paid."""
        if self.layout.source == Source.SHOP_FILE and is_undone(row.status):
            with suppress(Unusable):
                return OrderDetails(
                    order_id=cells.identifier(row.order_id, "order id"),
                    placed_at=self.dates.moment(row.placed_at),
                    status=cells.words(row.status.lower().removeprefix("wc-"), longest=40),
                    customer=CustomerDetails(cells.email(row.email)),
                    payments=[],
                    source=self.layout.source,
                    refusal_if_unknown=str(cause),
                )
        return None

    def _note_dates(self, row: Row) -> None:
        for value in filter(None, (row.placed_at, row.changed_at, row.delivered_at)):
            with suppress(Unusable):
                if (moment := self.dates.moment(value)) <= self.now:
                    self.found.as_of = max(moment, self.found.as_of or moment)

    def _note(self, row: int, message: str) -> None:
        self.found.notes.append(Remark(row, message))

    def _part(self, row: Row) -> FileOrder:
        if not (row.order_id or row.payment_id):
            raise Unusable("There is no order id or payment id.")
        if row.currency not in ("", "INR", "₹") and keyword(row.currency) not in RUPEES:
            raise Unusable(f"The currency is {quoted(row.currency)}, and only INR can be refunded.")
        meaning = self.layout.meaning(row)
        email = cells.email(row.email)
        if (placed_at := self.dates.moment(row.placed_at)) > self.now + CLOCK_SLACK:
            raise Unusable(f"The date {quoted(row.placed_at)} is in the future: {placed_at:%d %B %Y}.")
        if not (paise := self.amounts.paise(row.amount, "amount")):
            raise Unpaid("The amount is zero, so there is nothing to refund.")
        refunded_paise = self._refunded(row, meaning.refunded, paise)
        paid_paise = 0 if meaning.awaits_cash else max(paise - self._outstanding(row), refunded_paise)
        if not (paid_paise or meaning.method):  # cash on delivery is kept, so that it can be tracked and cancelled
            raise Unpaid("The order is unpaid: all of its total is outstanding.")
        payment_id = cells.identifier(meaning.payment_id, "payment id") if meaning.payment_id else None
        is_of_payment = payment_id and self.layout.refunds_are_by_payment
        is_gateways = self.layout.source == Source.GATEWAY_FILE
        if not (email or is_gateways or refunded_paise):  # it could add nothing to an order that we know
            raise Unusable(cells.NO_CUSTOMER)
        payment = PaymentDetails(
            payment_id, paid_paise, placed_at, refunded_paise if is_of_payment else 0, meaning.method
        )
        details = OrderDetails(
            order_id=cells.identifier(meaning.order_id, "order id"),
            placed_at=placed_at,
            status=sys.intern(cells.words(meaning.status.lower(), longest=40)),
            customer=CustomerDetails(email, cells.words(f"{row.name} {row.surname}", longest=200) or None),
            payments=[payment] if paid_paise else [],
            total_paise=None if is_gateways else paise,
            refunded_paise=refunded_paise,
            source=self.layout.source,
            shop_id=_alias(meaning.shop_id),
            shop_payment_id=_alias(meaning.shop_payment_id),
            refusal_if_unknown="" if email else UNCLAIMED,
        )
        return FileOrder(row.number, details, self.goods.read(row, details, is_dispatched=meaning.is_dispatched))

    def _outstanding(self, row: Row) -> int:
        """Below zero, it is what the shop owes the customer."""
        if not row.outstanding or row.outstanding.removeprefix("'").startswith("-"):
            return 0
        return self.amounts.paise(row.outstanding, "outstanding balance")

    def _refunded(self, row: Row, values: list[str], paid_paise: int) -> int:
        paise = sum(self.amounts.paise(value, "refunded amount") for value in values if value not in ("", "-"))
        if paise > paid_paise:
            refunded, paid = rupees.display(paise), rupees.display(paid_paise)
            raise Unusable(f"The refunded amount, {refunded}, is more than the {paid} that was paid.")
        if paise or "refund" not in (status := keyword(row.status)):
            return paise
        if status in ("refunded", "wcrefunded", "fullyrefunded"):
            return paid_paise
        raise Unusable(f"The status is {quoted(row.status)}, but no refunded amount is given.")

    def _joined(self, parts: list[FileOrder]) -> FileOrder:
        """The rows of one order are its payments, where each has an id of its own, and otherwise repeats."""
        row, first, _ = next((part for part in parts if part.details.email), parts[0])
        if first.order_id in self.found.spoilt:
            raise Unusable(f"Row {self.found.spoilt[first.order_id]}, of the same order, can't be used.")
        if len(parts) == 1:
            return parts[0]
        by_payment: dict[str | None, OrderDetails] = {}
        for part in parts:
            earlier = by_payment.setdefault(_payment_id(part), part.details)
            if part.details.email not in ("", first.email):
                raise Unusable(f"Rows {row} and {part.row} give order {first.order_id} different customers.")
            if _sums(earlier) != _sums(part.details):
                raise Unusable(f"Order {first.order_id} is repeated, with other amounts and no other payment id.")
            if earlier is not part.details and not self.layout.has_line_items:
                self.found.notes.append(Remark(part.row, f"Order {first.order_id} is repeated here, and counts once."))
        distinct = list(by_payment.values())
        if len(distinct) > 1 and (None in by_payment or not self.layout.refunds_are_by_payment):
            raise Unusable(f"Order {first.order_id} is repeated, and its rows may or may not be separate payments.")
        if len(distinct) > MOST_PER_ORDER:
            raise Unusable(f"Order {first.order_id} has more than {MOST_PER_ORDER} payments.")
        details = replace(
            first,
            status=first.status
            if len(distinct) > 1
            else _most_undone([first.status, *(part.details.status for part in parts)]),
            placed_at=min(part.placed_at for part in distinct),
            payments=[payment for part in distinct for payment in part.payments],
            total_paise=first.total_paise and sum(part.total_paise or 0 for part in distinct),
            refunded_paise=sum(part.refunded_paise for part in distinct),
        )
        return FileOrder(row, details)

    def _with_goods(self, order: FileOrder, parts: list[FileOrder]) -> FileOrder:
        if len(parts) == 1 and (order.goods.items or order.goods == NO_GOODS):
            return order
        of_rows = [part.goods for part in parts]
        if self.layout.has_line_items:  # the first row has read all the items, and a later one may be a later export
            latest = next((each for each in of_rows if each.is_dispatched), of_rows[0])
            of_rows = [latest._replace(items=of_rows[0].items, shipping_paise=of_rows[0].shipping_paise)]
        return order._replace(goods=self.goods.joined(order.row, order.details, of_rows))


def _most_undone(statuses: list[str]) -> str:
    """Of repeated rows, any may be from the later export."""
    return next(filter(is_undone, statuses), statuses[0])
