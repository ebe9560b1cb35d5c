"""Dates as exports and spreadsheets write them. A wrong date moves a refund window, so none is guessed."""

import calendar
import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from openpyxl.utils.datetime import from_excel

from refunds.imports.cells import Unusable, quoted
from refunds.imports.options import DateOrder, Options, SerialDates
from tenants.errors import Refused

_SERIAL = re.compile(r"[3-7]\d{4}(?:[.,]\d+)?")  # days since 1900: from 1982 on
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:Z| ?[+-]\d\d:?\d\d)?", re.ASCII)
_NUMERIC = re.compile(r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)(?!\d)")
_SPELLINGS = (
    re.compile(r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)"),
    re.compile(r"(?P<day>\d\d?)(?:st|nd|rd|th)?[- ](?P<month>[a-z]{3,9})[.,]?[- ](?P<year>\d{4}|\d\d)(?!\d)"),
    re.compile(r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})"),
)
_TIME = re.compile(
    r"""(?:(?:t|,?\ (?:at\ )?) (?P<hour>\d\d?):(?P<minute>\d\d) (?::(?P<second>\d\d)(?:[.,]\d+)?)?
           \ ?(?P<half>am|pm)? \ ?(?P<zone>z|utc|gmt|ist)? \ ?(?P<offset>[+-]\d\d:?\d\d)?)?""",
    re.VERBOSE,
)
_MONTHS = {name.lower(): number for number, name in enumerate(calendar.month_name) if name}
_MONTHS |= {name[:3]: number for name, number in _MONTHS.items()} | {"sept": 9}
_ZONES: dict[str, tzinfo] = {"z": UTC, "utc": UTC, "gmt": UTC, "ist": ZoneInfo("Asia/Kolkata")}

Cell = tuple[int, str]  # a row's number, and its date


class DatesUnclear(Refused):
    """`code` is the option that resolves it."""

    def __init__(self, option: str, finding: str, choices: list[str]) -> None:
        flags = " or ".join(f"--{option.replace('_', '-')} {choice}" for choice in choices)
        super().__init__(option, f"{finding}: say which with {flags}.")
        self.finding = f"{finding}."


class Dates:
    """Reads the dates of one file. Raises `DatesUnclear` if the column as a whole can be read in two ways."""

    def __init__(self, cells: Iterable[Cell], options: Options, *, zone: tzinfo, day_first_with: str) -> None:
        seen: dict[str, Cell] = {}  # the first cell of each kind
        for cell in cells:
            for kind in _kinds(cell[1], day_first_with):
                seen.setdefault(kind, cell)
        if "swappable serial" in seen and "text" in seen and not options.serial_dates:
            raise _serials_unclear(seen["swappable serial"], seen["text"])
        self.zone = zone
        self.swaps_serials = options.serial_dates == SerialDates.SWAPPED
        self.order = options.date_order or _order_shown_by(seen)

    def moment(self, value: str) -> datetime:
        if not value:
            raise Unusable("There is no date.")
        try:
            moment = self._from_serial(value) if _SERIAL.fullmatch(value) else self._from_text(value)
        except (ValueError, KeyError):
            order = f" when read {self.order}" if _NUMERIC.match(value) else ", such as 2026-01-31 14:30"
            raise Unusable(f"{quoted(value)} is not a date{order}.") from None
        if not 1970 <= moment.year <= 2999:
            raise Unusable(f"The date {quoted(value)} is not between the years 1970 and 2999.")
        return moment

    def _from_serial(self, value: str) -> datetime:
        moment = _decode(value)
        if self.swaps_serials and moment.day <= 12:
            moment = moment.replace(day=moment.month, month=moment.day)
        return moment.replace(tzinfo=self.zone)

    def _from_text(self, value: str) -> datetime:
        if _ISO.fullmatch(value):  # by far the commonest, and many times faster this way
            moment = datetime.fromisoformat(value.replace(" +", "+").replace(" -", "-"))
            return moment if moment.tzinfo else moment.replace(tzinfo=self.zone)
        text = " ".join(value.lower().split())
        if date := _NUMERIC.match(text):
            day, month = date.group("first", "second")[:: 1 if self.order == DateOrder.DAY_FIRST else -1]
        elif date := next(filter(None, (spelling.match(text) for spelling in _SPELLINGS)), None):
            day, month = date.group("day", "month")
        if not date or not (time := _TIME.fullmatch(text, date.end())):
            raise ValueError(value)
        hour = int(time["hour"] or 0)
        if time["half"] and hour <= 12:
            hour = hour % 12 + (12 if time["half"] == "pm" else 0)
        zone = datetime.strptime(time["offset"], "%z").tzinfo if time["offset"] else _ZONES.get(time["zone"])
        return datetime(
            int(date["year"]) + (2000 if len(date["year"]) == 2 else 0),
            int(month) if month.isdecimal() else _MONTHS[month],
            int(day),
            hour,
            int(time["minute"] or 0),
            int(time["second"] or 0),
            tzinfo=zone or self.zone,
        )


def _kinds(value: str, day_first_with: str) -> list[str]:
    if _ISO.fullmatch(value):
        return ["text"]
    if _SERIAL.fullmatch(value):
        moment = _decode(value)
        return ["swappable serial"] if moment.day <= 12 and moment.day != moment.month else []
    if not (date := _NUMERIC.match(value)):
        return ["text"] if any(spelling.match(value.lower()) for spelling in _SPELLINGS) else []
    first, second = int(date["first"]), int(date["second"])
    if second <= 12 < first <= 31:
        return ["text", DateOrder.DAY_FIRST]
    if first <= 12 < second <= 31:
        return ["text", DateOrder.MONTH_FIRST]
    # An export pads with zeros, so 6/2/2026 is a spreadsheet's work. Nobody puts the month first with dots.
    is_as_exported = date["mark"] in day_first_with and len(date[0]) == len("31/01/2026")
    is_settled = first == second or first > 12 or date["mark"] == "." or is_as_exported
    return ["text"] if is_settled else ["text", "either order"]


def _order_shown_by(seen: dict[str, Cell]) -> str:
    if DateOrder.DAY_FIRST in seen and DateOrder.MONTH_FIRST in seen:
        day, month = _has(seen[DateOrder.DAY_FIRST]), _has(seen[DateOrder.MONTH_FIRST])
        finding = f"Row {day}, with the day first, but row {month}, with the month first"
    elif "either order" in seen and not seen.keys() & set(DateOrder):
        finding = f"Row {_has(seen['either order'])}, which may be day first or month first"
    else:
        return DateOrder.MONTH_FIRST if DateOrder.MONTH_FIRST in seen else DateOrder.DAY_FIRST
    raise DatesUnclear("date_order", finding, DateOrder.values)


def _serials_unclear(serial: Cell, text: Cell) -> DatesUnclear:
    """A spreadsheet set to the other order converts the dates that it can, wrongly, and leaves the rest as text."""
    moment = _decode(serial[1])
    swapped = moment.replace(day=moment.month, month=moment.day)
    finding = (
        f"Row {_has(text)} as text, but row {serial[0]} has the spreadsheet serial {quoted(serial[1])}, which is "
        f"{moment:%d %B %Y} as it is, or {swapped:%d %B %Y} if the spreadsheet swapped day and month"
    )
    return DatesUnclear("serial_dates", finding, SerialDates.values)


def _has(cell: Cell) -> str:
    return f"{cell[0]} has the date {quoted(cell[1])}"


def _decode(serial: str) -> datetime:
    moment = from_excel(float(serial.replace(",", ".")))
    assert isinstance(moment, datetime)
    return (moment + timedelta(milliseconds=500)).replace(microsecond=0)
