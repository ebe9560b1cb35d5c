"""Options that resolve an ambiguous file."""

from dataclasses import dataclass

from django.db.models import TextChoices


class DateOrder(TextChoices):
    DAY_FIRST = "day-first", "Day first (31/01/2026)"
    MONTH_FIRST = "month-first", "Month first (01/31/2026)"


class SerialDates(TextChoices):
    AS_IS = "as-is", "As they are"
    SWAPPED = "swapped", "Day and month were swapped"


class DecimalMark(TextChoices):
    POINT = "point", "Point (1,234.50)"
    COMMA = "comma", "Comma (1.234,50)"


@dataclass(frozen=True)
class Options:
    """A blank is inferred from the file."""

    date_order: str = ""
    serial_dates: str = ""
    decimal_mark: str = ""
    newest: bool = False  # than every file imported before
