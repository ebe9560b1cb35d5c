"""A rule as people write it, in the editor or in a file. `Rule` judges it, and its complaints are put plainly here."""

import re
from collections.abc import Mapping
from decimal import Decimal

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from refunds.claims.rules import Rule
from tenants import rupees
from tenants.errors import Refused

Written = str | list[str] | None

LABELS = {
    "route": "Route",
    "pays": "Pays",
    "amount_inr": "Fixed sum",
    "window_days": "Days to ask",
    "from": "Counted from",
    "needs": "Needs",
    "trust_up_to_inr": "Trust up to",
    "clause": "Clause",
    "fee_inr": "Fee kept back",
    "except_tags": "Except tags",
    "except_skus": "Except SKUs",
    "grace_days": "Days of grace",
}
NO_LIMIT = "any"

_NOT_RUPEES = "Enter an amount in rupees, such as 1,000."
_COMPLAINTS = {
    "int_type": "Enter a whole number of days.",
    "decimal_type": _NOT_RUPEES,
    "greater_than_equal": "Enter {ge} or more.",
    "less_than_equal": "Enter at most {le}.",
    "enum": "It must be {expected}.",
    "literal_error": "It must be {expected}.",
    "too_long": "List at most {max_length}.",
    "tuple_type": "It must be a list, in square brackets.",
    "string_type": "It must be one value, not a list.",
    "value_error": "{error}.",
}


class BadRule(Exception):
    def __init__(self, complaints: dict[str, str]) -> None:
        self.complaints = complaints  # a sentence, by key


def parse(written: Mapping[str, Written]) -> Rule:
    values, complaints = {}, {}
    for key, value in written.items():
        try:
            values[key] = _typed(key, value)
        except Refused as refusal:
            complaints[key] = refusal.message
    try:
        rule = Rule.model_validate(values)
    except ValidationError as invalid:
        for error in invalid.errors():
            key = str(error["loc"][0]) if error["loc"] else "amount_inr"  # the one check of a whole rule is about it
            complaints.setdefault(key, _complaint(key, error))
    if complaints:
        raise BadRule(complaints)
    return rule


def as_typed(rule: Rule) -> dict[str, str]:
    """Each key that is not at its default, as the editor's box for it would read."""
    return {key: _text(key, value) for key, value in rule.stored().items()}


def _text(key: str, value: object) -> str:
    if key.endswith("_inr") and value != NO_LIMIT:
        return rupees.display(int(Decimal(str(value)) * 100))
    return ", ".join(value) if isinstance(value, list) else str(value)


def _typed(key: str, value: Written) -> object:
    if not isinstance(value, str):
        return value
    if key == "trust_up_to_inr" and value.lower() == NO_LIMIT:
        return NO_LIMIT
    if key.endswith("_inr"):
        return Decimal(rupees.parse(value)) / 100
    return int(value) if key.endswith("_days") and re.fullmatch(r"-?\d{1,18}", value) else value


def _complaint(key: str, error: ErrorDetails) -> str:
    context = error.get("ctx", {})
    if error["type"] == "string_pattern_mismatch":
        longest = re.findall(r"\d+", context["pattern"])[-1]
        each = "Each must be one line with no comma" if len(error["loc"]) > 1 else "It must be one line"
        return f"{each}, of at most {longest} characters."
    if "le" in context:
        context = {"le": rupees.display(int(context["le"]) * 100) if key.endswith("_inr") else f"{context['le']:,}"}
    text = _COMPLAINTS[error["type"]].format(**context) if error["type"] in _COMPLAINTS else f"{error['msg']}."
    text = re.sub(f"^{key} ", "it ", text).replace("'", "")
    return text[0].upper() + text[1:]
