"""A file's bytes as rows of text. What the rows mean is for `layouts` to say."""

import csv
import io
import warnings
import zipfile
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import IO, Any

import chardet
import openpyxl
from openpyxl.utils.datetime import to_excel

from refunds.imports import limits
from tenants.errors import Refused

# What exports and spreadsheets write.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
SEPARATORS = ",;\t|"

warnings.filterwarnings("ignore", module="openpyxl")  # about styles and other things that we don't read


class Damaged(Refused):
    def __init__(self, message: str) -> None:
        super().__init__("file_damaged", message)


@dataclass(frozen=True)
class Table:
    rows: Iterator[tuple[int, list[str]]]  # numbered as a spreadsheet would show them
    sheet: str = ""


def tables_in(file: IO[bytes]) -> Generator[Table, None, None]:
    """Each way to see the file as a table: every sheet of a workbook, or its text under every separator."""
    limits.check_size(size := file.seek(0, io.SEEK_END))
    file.seek(0)
    yield from _sheets(file, size) if file.read(4) == b"PK\x03\x04" else _texts(file, size)


def _texts(file: IO[bytes], size: int) -> Iterator[Table]:
    file.seek(0)
    if not (encoding := chardet.detect(file.read(), max_bytes=size, include_encodings=ENCODINGS)["encoding"]):
        raise Refused("file_unreadable", "This is neither CSV nor XLSX: save it as one of those, with no password.")
    text = io.TextIOWrapper(file, encoding=encoding, errors="replace", newline="")
    try:
        for separator in SEPARATORS:
            text.seek(0)
            yield Table(_text_rows(text, separator))
    finally:
        text.detach()


def _text_rows(text: IO[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    number, rows = 0, csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(rows, 1):
            limits.check_extent(rows=number, columns=len(cells))
            yield number, cells
    except csv.Error as error:
        raise Damaged(f"Row {number + 1} is not sound CSV ({error}): look for a stray quotation mark.") from None


def _lines(text: IO[str]) -> Iterator[str]:
    for line in iter(partial(text.readline, limits.LONGEST_LINE + 1), ""):
        if len(line) > limits.LONGEST_LINE:
            raise limits.too_large(f"A line may have {limits.LONGEST_LINE:,} characters at most. Is this a table?")
        yield line


def _sheets(file: IO[bytes], size: int) -> Iterator[Table]:
    try:
        limits.check_workbook(zipfile.ZipFile(file), size)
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
            limits.check_extent(rows=number)
            yield number, [_as_text(value) for value in values]
    except Refused:
        raise
    except Exception:
        raise Damaged(f"The workbook is damaged after row {number}: save it again.") from None


def _as_text(value: object) -> str:
    if isinstance(value, date):
        value = to_excel(value)  # what it is underneath, and `dates` must know that a spreadsheet has read it
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)
