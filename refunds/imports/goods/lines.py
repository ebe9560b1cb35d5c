"""From an item's cells to a line of its order. No message quotes a name, since reports outlive the file."""

import hashlib
import html
import re
import sys
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from refunds.imports import cells
from refunds.imports.amounts import Amounts
from refunds.imports.cells import Unusable, keyword
from refunds.imports.goods.pricing import Price
from refunds.imports.layouts import ItemCells
from refunds.imports.options import DecimalMark
from refunds.orders.details import LONGEST_ITEM_NAME, LONGEST_SKU, MOST_UNITS

_QUANTITY = re.compile(r"(\d{1,9})(?:[.,]00?)?")
_PACKED_KEYS = {
    "name": "name",
    "sku": "sku",
    "quantity": "quantity",
    "total": "total",
    "tax": "tax",
    "total_tax": "tax",
}
_PACKED_AMOUNTS = Amounts((), DecimalMark.POINT, "export it again")  # no spreadsheet rewrites what is inside a cell


class Line(NamedTuple):
    name: str
    sku: str
    quantity: int
    price: Price


def read(item: ItemCells, amounts: Amounts) -> Line:
    if item.packed:
        item, amounts = _unpacked(item), _PACKED_AMOUNTS
    if not (name := cells.words(item.name or item.sku, longest=LONGEST_ITEM_NAME)):
        raise Unusable("An item has no name.")
    if not (match := _QUANTITY.fullmatch(item.quantity)) or (quantity := int(match[1])) > MOST_UNITS:
        raise Unusable(f"An item's quantity is not a whole number of at most {MOST_UNITS:,}.")
    try:
        paise = amounts.rounded(item.price) * quantity if item.price else amounts.rounded(item.total)
        discount_paise = amounts.rounded(item.discount) if item.discount and quantity else 0
        tax_paise = amounts.rounded(item.tax) if item.tax else None
    except Unusable:
        raise Unusable("An item's price, discount or tax is not a sum in rupees.") from None
    if discount_paise > paise:
        raise Unusable("An item's discount is more than its price.")
    price = Price(paise - discount_paise, discount_paise, tax_paise, keyword(item.taxable) not in ("false", "no", "0"))
    sku = cells.words(item.sku.removeprefix("'"), longest=LONGEST_SKU)
    return Line(sys.intern(name), sys.intern(sku), quantity, price)


def ids_of(lines: Sequence[Line]) -> list[str]:
    """The same in every export of the order, however its rows are sorted, since refunds hold units by these ids.

    They go by name, which a shop fixes at the sale, while WooCommerce exports the product's SKU of today. They are
    digests because they outlive an erasure.
    """
    names = [line.name for line in lines]
    seen: Counter[str] = Counter()
    ids = []
    for line in lines:
        key = line.name
        if names.count(key) > 1:
            key = f"{key}\n{line.sku}\n{line.quantity}\n{line.price.paise}"
            seen[key] += 1
            key = f"{key}\n{seen[key]}"
        ids.append(_digest(key))
    return ids


@lru_cache(maxsize=4096)
def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:12]


def _unpacked(item: ItemCells) -> ItemCells:
    """WooCommerce's `name:Kurta | Blue|sku:K1|quantity:1|total:8.00|meta:…`, which does not escape its bars."""
    values: dict[str, str] = {}
    field = None
    for part in item.packed.split("|"):
        key, colon, value = part.partition(":")
        if field == "name" and not (colon and key.isidentifier()):
            values["name"] += f"|{part}"
        elif colon and (field := _PACKED_KEYS.get(key.lower())) and values.setdefault(field, value) != value:
            raise Unusable(f"An item's cell gives its {field} twice.")
    if not values:
        raise Unusable("An item's cell is not of the form name:…|quantity:…|total:….")
    return ItemCells(item.row, **{field: html.unescape(value).strip() for field, value in values.items()})
