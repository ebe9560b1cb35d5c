"""What tokens cost, at the prices and exchange rate in Django admin."""

import math
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Subquery
from django.utils import timezone

from tenants.models import ModelPrice, Platform

_EXCHANGE_RATE = Subquery(Platform.objects.values("inr_per_usd")[:1])


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0  # neither read from the cache nor written to it
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0

    @property
    def all_input_tokens(self) -> int:
        return self.input_tokens + self.cache_read_tokens + self.cache_write_tokens


@dataclass(frozen=True)
class Tariff:
    price: ModelPrice
    inr_per_usd: Decimal

    def micros(self, usage: Usage) -> int:
        # Dollars for a million tokens are millionths of a dollar for one.
        micro_usd = (
            usage.input_tokens * self.price.input_usd
            + usage.output_tokens * self.price.output_usd
            + usage.cache_read_tokens * self.price.cache_read_usd
            + usage.cache_write_tokens * self.price.cache_write_usd
        )
        return math.ceil(micro_usd * self.inr_per_usd)

    def most_micros(self, *, input_tokens: int, output_tokens: int) -> int:
        """The dearest way in which so many tokens can be billed."""
        return max(
            self.micros(Usage(input_tokens=input_tokens, output_tokens=output_tokens)),
            self.micros(Usage(cache_write_tokens=input_tokens, output_tokens=output_tokens)),
        )


def tariff(model: str) -> Tariff | None:
    """Today's price of a model. One with no price can't be budgeted for, and so is never called."""
    prices = ModelPrice.objects.filter(model=model, effective_from__lte=timezone.localdate())
    price = prices.annotate(inr_per_usd=_EXCHANGE_RATE).order_by("effective_from").last()
    return Tariff(price, price.inr_per_usd) if price else None
