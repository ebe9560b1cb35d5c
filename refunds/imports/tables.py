"""A file's bytes as rows of text. What the rows mean is for `layouts` to say."""

import csv
import io
import warnings
import zipfile
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from typing import IO, Any

import charset_normalizer
import openpyxl
from openpyxl.utils.datetime import to_excel

from tenants.errors import Refused, TooLarge

MB = 1_000_000
LARGEST_FILE_BYTES = 100 * MB
LARGEST_UNPACKED_BYTES = 250 * MB
LAST_ROW = 1_048_576  # a spreadsheet's own limit
SAMPLE_BYTES = MB
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]  # what exports and spreadsheets write
SEPARATORS = ",;\t|"

warnings.filterwarnings("ignore", module="openpyxl")  # about styles and other things that we don't read


class Damaged(Refused):
    def __init__(self, message: str) -> None:
        super().__init__("file_damaged", message)


@dataclass(frozen=True)
class Table:
    rows: Iterator[tuple[int, list[str]]]  # numbered as a spreadsheet would show them
    sheet: str = ""


def check_size(size: int) -> None:
    if size > LARGEST_FILE_BYTES:
        raise TooLarge("file_too_large", f"A file may be {LARGEST_FILE_BYTES // MB} MB at most: export fewer days.")
    if not size:
        raise Refused("file_empty", "The file is empty.")


def tables_in(file: IO[bytes]) -> Generator[Table, None, None]:
    """Each way to see the file as a table: every sheet of a workbook, or its text under every separator."""
    check_size(file.seek(0, io.SEEK_END))
    file.seek(0)
    sample = file.read(SAMPLE_BYTES)
    yield from _sheets(file) if sample.startswith(b"PK\x03\x04") else _texts(file, sample)


def _texts(file: IO[bytes], sample: bytes) -> Iterator[Table]:
    if len(sample) == SAMPLE_BYTES:
        while sample and not sample[-2:].isascii():  # so as not to end inside a character
            sample = sample[:-2]
    if (guess := charset_normalizer.from_bytes(sample, cp_isolation=ENCODINGS).best()) is None:
        raise Refused("file_unreadable", "This is neither CSV nor XLSX: save it as one of those, with no password.")
    # A byte that fits no character spoils only its own cell.
    encoding = "utf-8-sig" if guess.encoding == "utf_8" else guess.encoding
    text = io.TextIOWrapper(file, encoding=encoding, errors="replace", newline="")
    try:
        for separator in SEPARATORS:
            text.seek(0)
            yield Table(_text_rows(text, separator))
    finally:
        text.detach()


def _text_rows(text: IO[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, cells in enumerate(csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True), 1):
            yield _within_limit(number), cells
    except csv.Error as error:
        raise Damaged(f"Row {number + 1} is not sound CSV ({error}): look for a stray quotation mark.") from None


def _sheets(file: IO[bytes]) -> Iterator[Table]:
    try:
        # zipfile never unpacks more of a member than its header declares.
        unpacked = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
        if unpacked > LARGEST_UNPACKED_BYTES:
            most = f"{LARGEST_UNPACKED_BYTES // MB} MB"
            raise TooLarge("file_too_large", f"A workbook may unpack to {most} at most: save it as CSV.")
        workbook = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    except Refused:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise Damaged("This is a zip file but not a sound XLSX workbook: unzip it, or save it again.") from None
    with closing(workbook):
        for sheet in workbook.worksheets:
            yield Table(_sheet_rows(sheet), sheet.title)


def _sheet_rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # some programs declare too few rows
    number = 0
    try:
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield _within_limit(number), [_as_text(value) for value in values]
    except Refused:
        raise
    except Exception:
        raise Damaged(f"The workbook is damaged after row {number}: save it again.") from None


def _as_text(value: object) -> str:
    if isinstance(value, date):
        value = to_excel(value)  # what it is underneath, and `dates` must know that a spreadsheet has read it
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def _within_limit(number: int) -> int:
    if number > LAST_ROW:
        raise TooLarge("file_too_large", f"A file may have {LAST_ROW:,} rows at most: export fewer days.")
    return number
