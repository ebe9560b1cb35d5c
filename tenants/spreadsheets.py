"""Downloads that stream, and CSV that Excel opens with ₹ and Tamil intact and runs nothing from."""

import csv
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextvars import copy_context
from datetime import datetime
from decimal import Decimal
from itertools import islice
from typing import Any

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from tenants import database
from tenants.scope import current_tenant

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads UTF-8 as Windows-1252
LINES_A_CHUNK = 500

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class Download(StreamingHttpResponse):
    """Reads `lines` as the client takes them: after the view has returned, but still in its tenant's scope."""

    def __init__(self, filename: str, lines: Iterable[str], *, content_type: str) -> None:
        context, remaining = copy_context(), iter(lines)
        chunks = iter(lambda: context.run(_next_chunk, remaining), "")
        disposition = content_disposition_header(as_attachment=True, filename=filename)
        super().__init__(chunks, content_type=content_type, headers={"Content-Disposition": disposition})

    async def __aiter__(self) -> AsyncIterator[bytes]:
        # Under ASGI, Django would first read the whole of a synchronous iterator into memory.
        chunks = iter(self)
        while chunk := await sync_to_async(lambda: next(chunks, b""))():
            yield chunk


def _next_chunk(lines: Iterator[str]) -> str:
    chunk = "".join(islice(lines, LINES_A_CHUNK))
    database.release_connection()  # whatever was read to make it, the client may never take it
    return chunk


def download(filename: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Download:
    return Download(filename, lines(header, rows), content_type="text/csv; charset=utf-8")


def lines(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    writer = csv.writer(_Echo())
    yield BYTE_ORDER_MARK + writer.writerow(map(cell, header))
    for row in rows:
        yield writer.writerow(map(cell, row))


def cell(value: Any) -> Any:
    """Numbers stay numbers, times become the tenant's, and text that could be a formula gets an apostrophe."""
    if isinstance(value, datetime):
        return f"{value.astimezone(current_tenant().zone):%Y-%m-%d %H:%M:%S}"
    if isinstance(value, str) and (value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r", "\n"))):
        return f"'{value}"
    return value


def rupees(paise: int | None) -> Decimal | None:
    """An amount that a spreadsheet can add up."""
    return None if paise is None else Decimal(paise).scaleb(-2)


class _Echo:
    def write(self, line: str) -> str:
        return line
