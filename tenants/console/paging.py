"""Pages of a list, and of a list that is too long to count, and their sums."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet, Sum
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


@dataclass(frozen=True)
class PageSum:
    """`console/pagination.html` shows this when the context has it as `page_sum`."""

    paise: int
    is_of_all: bool  # or of this page alone
    paid_paise: int | None = None


def sum_of(page: Page, rows: QuerySet, field: str, *, paid: Q | None = None) -> PageSum:
    """The sum of `field` over `rows`, or over their `page` while they are uncounted. A page may hold rows or keys.

    `paid` picks out the rows whose money has left, for a list that has others too.
    """
    is_of_all = not getattr(page.paginator, "has_more", False)
    if not (is_of_all and page.has_other_pages()):  # by key, so that a costly filter is not run again
        rows = rows.model.objects.filter(pk__in=[getattr(row, "pk", row) for row in page])
    sums = {"paise": Sum(field, default=0)}
    if paid:
        sums["paid_paise"] = Sum(field, filter=paid, default=0)
    return PageSum(is_of_all=is_of_all, **rows.aggregate(**sums))
