"""Rules about the values in a call's arguments or its result."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, TypeGuard

import jsonpath
from pydantic import AfterValidator, JsonValue, PlainValidator

from agent.phases.section import Section

_compile_path = cache(jsonpath.compile)


def is_number(value: object) -> TypeGuard[float]:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int) and not isinstance(value, bool)


def same_value(left: object, right: object) -> bool:
    """Equality as JSON has it. Python's own would take `True` for `1`."""
    if isinstance(left, Mapping) and isinstance(right, Mapping):
        return left.keys() == right.keys() and all(same_value(left[key], right[key]) for key in left)
    if isinstance(left, list | tuple) and isinstance(right, list | tuple):
        return len(left) == len(right) and all(map(same_value, left, right))
    return isinstance(left, bool) == isinstance(right, bool) and left == right


def _valid_path(path: str) -> str:
    if not path.startswith("$"):
        raise ValueError(f"should be a JSONPath that starts with $, not {path!r}")
    try:
        _compile_path(path)
    except jsonpath.JSONPathError as error:
        raise ValueError(f"is not a valid JSONPath ({error.message})") from error
    except re.error as error:
        raise ValueError(f"has a filter that is not a valid regular expression ({error})") from error
    return path


def _valid_regex(regex: str) -> str:
    try:
        re.compile(regex)
    except (re.error, OverflowError) as error:
        raise ValueError(f"is not a valid regular expression ({error})") from error
    return regex


def _valid_bound(bound: object) -> float:
    if not is_number(bound):
        raise ValueError(f"should be a number, not {bound!r}")
    return bound


# Not pydantic's float, which would round a large integer.
Bound = Annotated[float, PlainValidator(_valid_bound)]


class Invariant(Section):
    keys_that_take_null = frozenset({"equals"})

    path: Annotated[str, AfterValidator(_valid_path)]
    regex: Annotated[str, AfterValidator(_valid_regex)] | None = None
    gte: Bound | None = None
    lte: Bound | None = None
    equals: JsonValue = None

    def breach(self, data: Mapping[str, Any]) -> str | None:
        """Say what is wrong. The value stays out of it, since it may be personal and this gets logged."""
        values = _compile_path(self.path).findall(data)
        if not values:
            return f"{self.path} is missing"
        for value in values:
            if demand := self._unmet_demand(value):
                return f"{self.path} must {demand}"
        return None

    def _unmet_demand(self, value: object) -> str | None:
        if "equals" in self.model_fields_set and not same_value(value, self.equals):
            return f"equal {self.equals!r}"
        if self.regex is not None and not (isinstance(value, str) and re.search(self.regex, value)):
            return f"be text that matches {self.regex}"
        if self.gte is not None and not (is_number(value) and value >= self.gte):
            return f"be a number of at least {self.gte}"
        if self.lte is not None and not (is_number(value) and value <= self.lte):
            return f"be a number of at most {self.lte}"
        return None


def first_breach(invariants: Iterable[Invariant], data: Mapping[str, Any] | None) -> str | None:
    return next(filter(None, (invariant.breach(data or {}) for invariant in invariants)), None)
