"""Which rows have a message on its way, so that the sweep does not send another.

The notes are kept beside the messages, in Redis or in the one process's memory, so whatever wipes the broker wipes
them too. A message that is lost alone is made up for when its note expires.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.core.cache import caches
from django.utils import timezone
from redis import RedisError

PRESUMED_LOST_AFTER_S = 60  # the shortest lease, which is how long work that dies with its worker waits


def note(task: str, row_id: Any) -> bool:
    """False if Redis is down."""
    try:
        caches["nudges"].set(_key(task, row_id), timezone.now(), PRESUMED_LOST_AFTER_S)
    except RedisError:
        return False
    return True


def was_sent_within(span: timedelta, task: str, row_id: Any) -> bool:
    try:
        sent_at = caches["nudges"].get(_key(task, row_id))
    except RedisError:
        return False
    return isinstance(sent_at, datetime) and timezone.now() - sent_at < span


def forget(task: str, row_id: Any) -> None:
    with suppress(RedisError):
        caches["nudges"].delete(_key(task, row_id))


def on_their_way(task: str, row_ids: Iterable[Any]) -> set[Any]:
    by_key = {_key(task, row_id): row_id for row_id in row_ids}
    try:
        return {by_key[key] for key in caches["nudges"].get_many(by_key)}
    except RedisError:
        return set()


def _key(task: str, row_id: Any) -> str:
    return f"{task}:{row_id}"
