"""Shares an order's total out over its lines and its fees, to the paisa.

No export says whether its prices include tax, or which discounts they leave out. So each reading of the order's figures
is tried against its total, and if none comes to it, the lines are not believed.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from refunds.claims.amounts import spread
from refunds.imports.cells import Unusable
from tenants import rupees

ROUNDING_PAISE = 100  # many shops round a total to the rupee


class Price(NamedTuple):
    paise: int  # of the whole line, after its own discount
    discount_paise: int = 0
    tax_paise: int | None = None
    is_taxable: bool = True


class Figures(NamedTuple):
    """Of the whole order. None is not stated."""

    total_paise: int
    fees_paise: int  # shipping and others
    fee_tax_paise: int
    tax_paise: int | None
    discount_paise: int | None
    rebate_paise: int  # a fee below zero
    subtotal_paise: int | None  # the lines, after every discount on them


class Reading(NamedTuple):
    fees_paise: int
    added_tax_paise: int  # on the lines, if their prices leave it out
    off_by_paise: int  # what it comes to, less the total


class Shares(NamedTuple):
    paid_paise: list[int]
    tax_paise: Sequence[int | None]
    fees_paise: int


def nearest_reading(prices: Sequence[Price], figures: Figures) -> Reading:
    return min(_readings(prices, figures), key=lambda reading: abs(reading.off_by_paise))


def fits(reading: Reading) -> bool:
    return abs(reading.off_by_paise) <= ROUNDING_PAISE


def fees_paid(figures: Figures) -> int | None:
    """For an order whose lines are unknown. None if the subtotal shows that its discount may have been on the fees."""
    fees_paise = figures.fees_paise + figures.fee_tax_paise
    if not (fees_paise and figures.discount_paise) or figures.subtotal_paise is None:
        return fees_paise
    left_paise = figures.total_paise - figures.subtotal_paise - fees_paise
    return fees_paise if any(abs(left_paise - tax) <= ROUNDING_PAISE for tax in (0, figures.tax_paise or 0)) else None


def share_out(prices: Sequence[Price], figures: Figures, reading: Reading) -> Shares:
    """Whatever the reading is off by goes to the lines, as a discount does."""
    weights = [price.paise for price in prices]
    taxed = [price.tax_paise or 0 for price in prices]
    if not any(taxed):
        taxed = [price.paise * price.is_taxable for price in prices]
    added = spread(reading.added_tax_paise, taxed)  # with no line taxed, the tax was on the fees
    if (net_paise := figures.total_paise - reading.fees_paise - reading.added_tax_paise) < 0:
        raise Unusable(f"The fees and tax are more than the total of {rupees.display(figures.total_paise)}.")
    paid = [net + tax for net, tax in zip(spread(net_paise, weights), added, strict=True)]
    fees_paise = figures.total_paise - sum(paid)
    if figures.tax_paise is None and not reading.added_tax_paise:
        return Shares(paid, [None] * len(paid), fees_paise)
    taxes = added if any(added) else spread(max((figures.tax_paise or 0) - figures.fee_tax_paise, 0), taxed)
    return Shares(paid, list(map(min, taxes, paid)), fees_paise)


def _readings(prices: Sequence[Price], figures: Figures) -> Iterator[Reading]:
    listed, stated_fees, tax = sum(p.paise for p in prices), figures.fees_paise, figures.tax_paise or 0
    discount = figures.discount_paise or 0
    # The order's discount may count the lines' own, or be in their prices already. Its tax may count the fees'.
    discounts = dict.fromkeys([max(discount - sum(p.discount_paise for p in prices), 0), discount, 0])
    taxes = dict.fromkeys([sum(p.tax_paise or 0 for p in prices), max(tax - figures.fee_tax_paise, 0), tax, 0])
    for off in discounts:
        # Of a discount, what the subtotal does not show was on the shipping.
        shown = off if figures.subtotal_paise is None else max(listed - figures.subtotal_paise, 0)
        waived = off - shown if 0 < off - shown <= stated_fees else 0
        fees = stated_fees + figures.fee_tax_paise
        for added in taxes:
            comes_to = listed - off - figures.rebate_paise + fees + added
            yield Reading(fees - waived, added, comes_to - figures.total_paise)
