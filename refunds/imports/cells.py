"""Cells of text, and how a message speaks of one."""

import re
import unicodedata
from functools import lru_cache

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.text import Truncator

LONGEST_ID = 100
LONGEST_EMAIL = 254
NO_ADDRESS = ("", "void@razorpay.com")  # which Razorpay fills in when checkout asked for none
NO_CUSTOMER = "There is no email address, so no customer could claim this order."

_AS_A_NUMBER = re.compile(r"(?P<whole>\d+|[1-9]\d{0,2}(?:[,\xa0\u202f]\d{2,3})*[,\xa0\u202f]\d{3})(?:[.,]00?)?")
_PAST_MENDING = re.compile(r"\d(?:[.,]\d+E\+?|E\+)\d\d?|[1-9]\d{0,2}(?:\.\d{3})+", re.IGNORECASE)


class Unusable(Exception):
    """A row can't be imported. The message names the cause."""


class Unpaid(Unusable):
    """The row is sound, but stands for no money."""


def quoted(value: str) -> str:
    return "“{}”".format("".join(c if c.isprintable() else "�" for c in Truncator(value).chars(40)))


@lru_cache(maxsize=1024)
def keyword(value: str) -> str:
    """`Partially refunded`, `partially_refunded` and `PARTIALLY-REFUNDED.` are one word."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", value).lower())


def identifier(value: str, what: str) -> str:
    """An id, without what a spreadsheet adds to one that it takes for a number: `'1001`, `1001.0`, `1,001`."""
    value = value.removeprefix("'")
    if number := _AS_A_NUMBER.fullmatch(value):
        value = re.sub(r"\D", "", number["whole"])
    if not value:
        raise Unusable(f"There is no {what}.")
    if _PAST_MENDING.fullmatch(value):
        raise Unusable(f"A spreadsheet has rewritten the {what} as {quoted(value)}. Use the file as it was exported.")
    if len(value) > LONGEST_ID or not value.isprintable() or "�" in value:
        raise Unusable(f"The {what} {quoted(value)} must be plain text on one line, {LONGEST_ID} characters at most.")
    return value


def email(value: str) -> str:
    """The address is never quoted, since reports outlive the file. Blank if there is none."""
    if (address := value.lower()) in NO_ADDRESS:
        return ""
    try:
        validate_email(address if len(address) <= LONGEST_EMAIL and "�" not in address else "")
    except ValidationError:
        raise Unusable("The email address is not a valid one.") from None
    return address


def words(value: str, *, longest: int) -> str:
    return " ".join(value.replace("\x00", "").split())[:longest]
