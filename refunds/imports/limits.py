"""How large a file may be. A small workbook can stand for millions of cells, so they are counted before any is made."""

import zipfile
from contextlib import suppress
from functools import partial
from string import digits
from xml.parsers import expat

from openpyxl.utils import column_index_from_string

from tenants.errors import Refused, TooLarge

MB = 1_000_000
LARGEST_FILE_BYTES = 100 * MB
LARGEST_UNPACKED_BYTES = 250 * MB
MOST_COMPRESSION = 100  # a table of orders shrinks to about a tenth
LAST_ROW = 1_048_576  # a spreadsheet's own limit
LAST_COLUMN = 1_000
MOST_CELLS = 20_000_000  # with the empty ones before each row's last
LONGEST_LINE = 1_000_000
MOST_ELEMENTS_AT_ONCE = 300_000  # openpyxl holds a row, or whatever lies outside the rows, in memory as a whole
CHUNK_BYTES = 64_000


def too_large(message: str) -> TooLarge:
    return TooLarge("file_too_large", message)


def check_size(size: int) -> None:
    if size > LARGEST_FILE_BYTES:
        raise too_large(f"A file may be {LARGEST_FILE_BYTES // MB} MB at most: export fewer days.")
    if not size:
        raise Refused("file_empty", "The file is empty.")


def check_extent(*, rows: int = 0, columns: int = 0) -> None:
    if rows > LAST_ROW:
        raise too_large(f"A file may have {LAST_ROW:,} rows at most: export fewer days.")
    if columns > LAST_COLUMN:
        raise too_large(f"A file may have {LAST_COLUMN:,} columns at most: delete those to the right of the table.")


def check_workbook(archive: zipfile.ZipFile, size: int) -> None:
    # zipfile never unpacks more of a member than its header declares.
    if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED_BYTES:
        raise too_large(f"A workbook may unpack to {LARGEST_UNPACKED_BYTES // MB} MB at most: save it as CSV.")
    unpacked = cells = 0
    for member in archive.infolist():  # all of them, since a sheet may have any name
        counter, parser = _CellCounter(cells), expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = counter.start, counter.end
        with archive.open(member) as part, suppress(expat.ExpatError):  # a picture, or damage that openpyxl reports
            for chunk in iter(partial(part.read, CHUNK_BYTES), b""):
                parser.Parse(chunk)
                if (unpacked := unpacked + len(chunk)) > max(size * MOST_COMPRESSION, MB):
                    raise too_large(
                        f"A workbook may unpack to {MOST_COMPRESSION} times its size at most: "
                        "delete its empty cells, or save it as CSV."
                    )
        cells = counter.cells


class _CellCounter:
    def __init__(self, cells: int) -> None:
        self.cells = cells
        self.depth = 0  # inside a row
        self.column = self.width = self.elements = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        if self.elements > MOST_ELEMENTS_AT_ONCE:
            raise too_large("This workbook has too much formatting, or too many formulas: save it as CSV.")
        if self.depth == 1:  # whatever it is called, openpyxl takes it for a cell
            letters = attributes.get("r", "").rstrip(digits).strip("$")
            self.column = column_index_from_string(letters) if letters else self.column + 1
            if self.column > self.width:
                self.width = self.column
                check_extent(columns=self.width)
        if self.depth or (tag := name.rpartition(":")[2]) == "row":
            self.depth += 1
        elif tag == "si":  # a shared string, which is read one at a time, as a row is
            self.elements = 0

    def end(self, name: str) -> None:
        if self.depth == 1:
            self.cells += self.width
            self.column = self.width = self.elements = 0
            if self.cells > MOST_CELLS:
                raise too_large(f"A workbook may have {MOST_CELLS:,} cells at most, empty ones too: save it as CSV.")
        if self.depth:
            self.depth -= 1
