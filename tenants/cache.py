"""A cache in which one tenant can't be served another's entry. A cache that is down is only an empty one."""

import hashlib
import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar, cast

from django.core.cache import caches
from redis import RedisError

from tenants.scope import current_tenant

Value = TypeVar("Value")


def key(*parts: object) -> str:
    """JSON keeps ("a:b", "c") and ("a", "b:c") apart."""
    return hashlib.sha256(f"{current_tenant().pk}:{json.dumps(parts)}".encode()).hexdigest()


def get_or_set(*parts: object, compute: Callable[[], Value], timeout_s: int) -> Value:
    try:
        return cast(Value, caches["tenants"].get_or_set(key(*parts), compute, timeout_s))
    except RedisError:
        return compute()


def delete_many(keys: Iterable[str]) -> None:
    """An entry that can't be reached now lasts until it expires."""
    with suppress(RedisError):
        caches["tenants"].delete_many(keys)
