"""Pages of a list, and of a list that is too long to count."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

PAGE_SIZE = 50


def page_of(request: HttpRequest, rows: QuerySet | Sequence[Any]) -> Page:
    """The page that `?page=` names, or the nearest that there is."""
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))


class _CountedSoFar(Paginator):
    """Knows of the rows up to the end of one page, and whether there is another."""

    def __init__(self, count: int, *, has_more: bool) -> None:
        super().__init__(range(count), PAGE_SIZE)
        self.has_more = has_more


def long_page_of(request: HttpRequest, rows: QuerySet, *, read_from: QuerySet | None = None) -> Page:
    """As `page_of`, but counting reads every row that matches, so it waits for `?count=all`.

    `read_from` is `rows` in the same order but unfiltered, for when the filter is too costly to run twice.
    """
    asked = request.GET.get("page", "1")
    number = int(asked) if asked.isdecimal() and len(asked) < 10 else 0
    if not number or request.GET.get("count") == "all":
        return page_of(request, rows)
    skipped = (number - 1) * PAGE_SIZE
    # Keys first, so that the rows which are skipped are never joined to anything.
    keys = list(rows.values_list("pk", flat=True)[skipped : skipped + PAGE_SIZE + 1])
    if skipped and not keys:
        return page_of(request, rows)
    so_far = _CountedSoFar(skipped + len(keys), has_more=len(keys) > PAGE_SIZE)
    shown = (rows if read_from is None else read_from).filter(pk__in=keys[:PAGE_SIZE])
    return Page(list(shown), number, so_far)
