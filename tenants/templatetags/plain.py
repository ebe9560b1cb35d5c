"""Filters that put stored values into plain words."""

import json
from datetime import datetime

from django import template
from django.utils import timezone

register = template.Library()

_UNITS = (("d", 86_400), ("h", 3_600), ("min", 60))


@register.filter
def span(seconds: float) -> str:
    """`45 s`, `12 min`, `3 h` or `2 d`."""
    for unit, size in _UNITS:
        if seconds >= size:
            return f"{int(seconds // size)} {unit}"
    return f"{max(round(seconds), 0)} s"


@register.filter
def age(moment: datetime) -> str:
    return span((timezone.now() - moment).total_seconds())


@register.filter(expects_localtime=True)
def moment(when: datetime) -> str:
    """`4 Mar, 09:30`, with the year if it is not this one."""
    year = "" if when.year == timezone.now().astimezone(when.tzinfo).year else f" {when.year}"
    return f"{when.day} {when:%b}{year}, {when:%H:%M}"


@register.filter
def spaced(name: str) -> str:
    """`double_charge` as `Double charge`."""
    return name.replace("_", " ").replace(".", " ").capitalize()


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False, default=str)
