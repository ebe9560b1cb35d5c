"""The rows that budgets start from. All of them are edited in Django admin."""

from datetime import date
from decimal import Decimal

from django.db import migrations

SMALL, LARGE = "claude-haiku-5-5", "claude-sonnet-5-5"

# US dollars a million tokens: input, output, cache read, cache write. Then the least thinking, and its allowance.
PRICES = {
    SMALL: (["0.10", "0.50", "0.01", "0.125"], "disabled", 0),
    LARGE: (["2", "10", "0.10", "2.50"], "between_tools", 2000),
}

# Share, model, calls, tokens in, tokens out, hard cost cap, p95 target, cost target. The cap is the price of the
# token caps, with thinking and with all input written to the cache, rounded up to a paisa.
CLASSES = {
    "faq": (60, SMALL, 1, 3_000, 250, 5, 3_000, 5),
    "standard": (30, SMALL, 4, 8_000, 400, 11, 8_000, 20),
    "multi_step": (10, LARGE, 8, 25_000, 800, 815, 22_000, 150),
}
CLASS_FIELDS = [
    "share_percent",
    "model",
    "max_model_calls",
    "max_input_tokens",
    "max_output_tokens",
    "max_cost_paise",
    "p95_target_ms",
    "cost_target_paise",
]


def add_rows(apps, schema_editor):
    apps.get_model("tenants", "Platform").objects.create(monthly_ceiling_paise=4_00_000_00, inr_per_usd=90)
    for model, (usd, least_thinking, thinking_tokens) in PRICES.items():
        apps.get_model("tenants", "ModelPrice").objects.create(
            model=model,
            effective_from=date(2026, 1, 1),
            least_thinking=least_thinking,
            thinking_tokens=thinking_tokens,
            **dict(zip(["input_usd", "output_usd", "cache_read_usd", "cache_write_usd"], map(Decimal, usd))),
        )
    for name, values in CLASSES.items():
        apps.get_model("tenants", "TrafficClass").objects.create(name=name, **dict(zip(CLASS_FIELDS, values)))


class Migration(migrations.Migration):
    dependencies = [("tenants", "0001_initial")]
    operations = [migrations.RunPython(add_rows)]
