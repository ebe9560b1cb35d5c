"""Strict JSON input. The framework's own fields would read 64.0, "64" or true as numbers."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import IO, Any

from rest_framework import exceptions, parsers, serializers

LARGEST_PAISE = 10**13

_SURROGATE = re.compile("[\ud800-\udfff]")


class JSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            data = super().parse(stream, media_type, parser_context)
            if (place := _place_of_surrogate(data)) is not None:
                raise exceptions.ValidationError({place: ["Holds half of a surrogate pair, which is no character."]})
        except RecursionError:
            raise exceptions.ParseError("JSON parse error - nested too deeply") from None
        return data


def _place_of_surrogate(data: Any) -> str | None:
    """JSON can escape half of a surrogate pair, which can be neither stored nor quoted in an answer."""
    if isinstance(data, dict):
        for name, value in data.items():
            if (place := "" if _SURROGATE.search(name) else _place_of_surrogate(value)) is not None:
                return f".{name.encode(errors='backslashreplace').decode()}{place}"
    elif isinstance(data, list):
        for index, value in enumerate(data):
            if (place := _place_of_surrogate(value)) is not None:
                return f"[{index}]{place}"
    return "" if isinstance(data, str) and _SURROGATE.search(data) else None


class WholeNumberField(serializers.IntegerField):
    default_error_messages = {"invalid": "Must be a whole number, with no quotes or decimal point."}

    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return data


class PaiseField(WholeNumberField):
    default_error_messages = {"invalid": "Must be a whole number of paise, such as 640000 for ₹6,400."}

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"min_value": 1, "max_value": LARGEST_PAISE, **options})


class TrueOrFalseField(serializers.BooleanField):
    default_error_messages = {"invalid": "Must be true or false."}

    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class TextField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class ShopIdField(serializers.RegexField):
    """An id of the shop's own making. Whole numbers are taken as their digits."""

    default_error_messages = {"invalid": "Must be text on one line."}

    def __init__(self, **options: Any) -> None:
        super().__init__(r"^[^\x00-\x1f\x7f]+$", **{"max_length": 100, **options})

    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, float):
            self.fail("invalid")
        return super().to_internal_value(data)


class MomentField(serializers.DateTimeField):
    """ISO 8601. A time with no offset is in the tenant's zone."""

    default_error_messages = {"range": "Must be between the years 1970 and 2999."}

    def to_internal_value(self, value: Any) -> datetime:
        try:
            moment: datetime = super().to_internal_value(value)
        except OverflowError:
            self.fail("range")
        if not 1970 <= moment.year <= 2999:
            self.fail("range")
        return moment
