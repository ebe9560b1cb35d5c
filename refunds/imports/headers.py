"""Finds the header among a file's first rows, and by it the layout and the columns."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from refunds.imports.cells import keyword
from refunds.imports.layouts import LAYOUTS, Layout, Row
from refunds.imports.tables import Damaged, Table
from tenants.errors import Refused

ROWS_SEARCHED = 50

_IN_RUPEES = re.compile(r"[(\[](?:in )?(?:₹|inr|rs\.?|rupees)[)\]]", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    layout: Layout
    number: int
    cells: list[str]
    columns: dict[str, list[int]]  # for a field of `Row`, where to look
    repeated: list[str]  # headings that we use and that appear twice

    @property
    def missing(self) -> list[str]:
        return [headings[0] for name, headings in self.layout.needs.items() if name not in self.columns]

    def pick(self, number: int, cells: list[str]) -> Row:
        values = {}
        for name, indexes in self.columns.items():
            for index in indexes:
                if index < len(cells) and (value := cells[index].strip()):
                    values[name] = value
                    break
        return Row(number, **values)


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
    columns, repeated = {}, []
    for name, headings in {**layout.needs, **layout.may_have}.items():
        present = [heading for heading in headings if counts[keyword(heading)]]
        if present:
            columns[name] = [i for heading in present for i, found in enumerate(names) if found == keyword(heading)]
        # Stripe makes a column of each spelling of a metadata key.
        repeated += [heading for heading in present if counts[keyword(heading)] > 1 and "metadata" not in heading]
    return Header(layout, number, cells, columns, repeated)


def _likeness(header: Header) -> tuple[int, int]:
    return -len(header.missing), len(header.columns)
