"""The arithmetic of a refund's parts. It is all in whole paise, and loses none."""

from collections.abc import Sequence
from enum import StrEnum

from pydantic import BaseModel

from refunds.models import Refund


class Part(StrEnum):
    ITEM = "item"
    SHIPPING = "shipping"
    FIXED = "fixed"


class Line(BaseModel, frozen=True):
    """Something that can be refunded once: some units of an item, the shipping, or a claim's fixed sum."""

    part: Part
    id: str = ""  # the item's id, or the claim of a fixed sum
    quantity: int = 1
    amount_paise: int  # its value, before any fee


def spread(total_paise: int, weights: Sequence[int]) -> list[int]:
    """Shares in proportion to the weights, which add up to the total. Odd paise go to the largest remainders."""
    if not (whole := sum(weights)):
        return [0] * len(weights)
    shares = [divmod(total_paise * weight, whole) for weight in weights]
    by_remainder = sorted(range(len(shares)), key=lambda place: -shares[place][1])
    rounded_up = set(by_remainder[: total_paise - sum(share for share, _ in shares)])
    return [share + (place in rounded_up) for place, (share, _) in enumerate(shares)]


def scaled_down(prices_paise: Sequence[int], *, to_paise: int) -> list[int]:
    return spread(to_paise, prices_paise) if to_paise < sum(prices_paise) else list(prices_paise)


def lines_of(refund: Refund) -> list[Line]:
    """What a refund is for. If less is paid than is due, each line shows its share of that."""
    lines = [Line.model_validate(line) for line in refund.lines]
    shares = scaled_down([line.amount_paise for line in lines], to_paise=refund.amount_paise + refund.fee_paise)
    return [line.model_copy(update={"amount_paise": share}) for line, share in zip(lines, shares, strict=True)]
