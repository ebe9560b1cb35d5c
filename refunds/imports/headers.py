"""Finds the header among a file's first rows, and by it the layout and the columns."""

import re
import sys
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from refunds.imports.cells import keyword
from refunds.imports.layouts import LAYOUTS, ItemCells, Layout, Row
from refunds.imports.tables import Damaged, Table
from tenants.errors import Refused

ROWS_SEARCHED = 50

# Any other cell is kept once however often it comes, which saves a third of a large file's memory.
_SELDOM_REPEATED = {"order_id", "payment_id", "shop_id", "placed_at", "amount", "subtotal", "notes"}
_IN_RUPEES = re.compile(r"[(\[](?:in )?(?:₹|inr|rs\.?|rupees)[)\]]", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    layout: Layout
    number: int
    cells: list[str]
    columns: dict[str, list[int]]  # for a field of `Row`, where to look
    item_columns: dict[str, list[int]]  # and of `ItemCells`
    packed_columns: list[int]
    repeated: list[str]  # headings that we use and that appear twice

    @property
    def missing(self) -> list[str]:
        return [headings[0] for name, headings in self.layout.needs.items() if name not in self.columns]

    def pick(self, number: int, cells: list[str]) -> Row:
        return Row(number, **_values(self.columns, cells))

    def pick_items(self, number: int, cells: list[str]) -> list[ItemCells]:
        if self.packed_columns:
            packed = (cells[index].strip() for index in self.packed_columns if index < len(cells))
            return [ItemCells(number, packed=sys.intern(cell)) for cell in packed if cell]
        if not (values := _values(self.item_columns, cells)).keys() - {"discount", "tax", "taxable"}:
            return []
        if "quantity" not in self.item_columns:  # so the line can only be refunded whole
            values["quantity"] = "1"
        return [ItemCells(number, **values)]


def _values(columns: dict[str, list[int]], cells: list[str]) -> dict[str, str]:
    values = {}
    for name, indexes in columns.items():
        for index in indexes:
            if index < len(cells) and (value := cells[index].strip()):
                values[name] = value if name in _SELDOM_REPEATED else sys.intern(value)
                break
    return values


def nearest_in(table: Table) -> Header | None:
    """Read up to the first row that is a whole header. Failing that, give the row that is nearest to one."""
    headers = []
    with suppress(Damaged):  # as text is under the wrong separator
        for number, cells in islice(table.rows, ROWS_SEARCHED):
            names = [keyword(_IN_RUPEES.sub("", cell)) for cell in cells]
            headers += [_as_header(layout, number, cells, names) for layout in LAYOUTS]
            if whole := [header for header in headers[-len(LAYOUTS) :] if not header.missing]:
                return whole[0]
    return max(headers, key=_likeness, default=None)


def not_found(nearest: list[Header]) -> Refused:
    header = max(nearest, key=_likeness, default=None)
    if header and len(header.missing) <= 2:
        return Refused(
            "column_missing",
            f"Row {header.number} looks like the header of the {header.layout.name} layout, "
            f"but has no column {' and no column '.join(header.missing)}.",
        )
    return Refused(
        "layout_unknown",
        f"None of the first {ROWS_SEARCHED} rows is the header of a Shopify, WooCommerce, Razorpay or Stripe export, "
        f"or of the plain layout ({', '.join(LAYOUTS[0].needs)}).",
    )


def _as_header(layout: Layout, number: int, cells: list[str], names: list[str]) -> Header:
    counts = Counter(names)
    repeated: list[str] = []

    def find(wanted: Mapping[str, tuple[str, ...]]) -> dict[str, list[int]]:
        columns = {}
        for name, headings in wanted.items():
            if present := [heading for heading in headings if counts[keyword(heading)]]:
                columns[name] = [i for each in present for i, found in enumerate(names) if found == keyword(each)]
            # Stripe makes a column of each spelling of a metadata key.
            repeated.extend(each for each in present if counts[keyword(each)] > 1 and "metadata" not in each)
        return columns

    is_packed = re.compile(rf"{keyword(layout.packed_items)}\d+").fullmatch
    packed = [index for index, name in enumerate(names) if layout.packed_items and is_packed(name)]
    columns = find({**layout.needs, **layout.may_have})
    return Header(layout, number, cells, columns, find(layout.of_items), packed, repeated)


def _likeness(header: Header) -> tuple[int, int]:
    return -len(header.missing), len(header.columns)
