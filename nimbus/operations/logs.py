"""One JSON object a line, which follows a request into its tasks and holds no secret and nothing a customer wrote.

Nothing is scrubbed by pattern. Whatever could quote data is left out whole: paths, query strings, the messages of
exceptions, and the values that a library puts in its own messages.
"""

import json
import logging
import re
import traceback
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

import structlog

_OURS = {"nimbus", "integrations", "agent", "approvals", "refunds", "tenants"}  # which log ids only
# These keep their values apart from their words, so the words are safe.
_KEEP_VALUES_APART = {"celery", "django", "kombu", "psycopg", "uvicorn"}
_FIELDS = ("request_id", "request", "code", "task", "task_args", "task_id", "parent_task_id", "duration_ms")
_MOST_CAUSES = 5


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        given = getattr(record, "fields", {})
        fields = structlog.contextvars.get_contextvars() | given
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": given.get("event") or _words(record),
            **{name: fields[name] for name in _FIELDS if name in fields},
        }
        quoted = (value for value in record.args or () if isinstance(value, BaseException))
        if error := (record.exc_info and record.exc_info[1]) or next(quoted, None):
            line["exception"] = _causes(error)
        return json.dumps(line, default=_kind)


def to_record(logger: object, method: str, event: Mapping[str, Any]) -> Mapping[str, Any]:
    """structlog's only processor: the formatter does the rest, for its lines and the standard library's alike."""
    return {"msg": event["event"], "exc_info": event.get("exc_info"), "extra": {"fields": event}}


def _words(record: logging.LogRecord) -> str:
    package = record.name.partition(".")[0]
    if isinstance(record.msg, str) and package in _OURS and isinstance(record.args, tuple):
        values = tuple(_kind(value) if isinstance(value, BaseException) else value for value in record.args)
        return record.msg % values if values else record.msg
    if isinstance(record.msg, str) and package in _KEEP_VALUES_APART:
        return record.msg.strip().partition("\n")[0]
    if record.name == "py.warnings" and (place_and_kind := re.match(r".*?:\d+: \w+", record.getMessage())):
        return place_and_kind[0]
    return f"Logged at {record.pathname}:{record.lineno}"


def _causes(error: BaseException | None) -> list[dict[str, Any]]:
    causes: list[dict[str, Any]] = []
    while error and len(causes) < _MOST_CAUSES:
        steps = traceback.walk_tb(error.__traceback__)
        frames = [f"{frame.f_code.co_filename}:{number} in {frame.f_code.co_name}" for frame, number in steps]
        codes = {name: code for name in ("sqlstate", "errno") if (code := getattr(error, name, None))}
        causes.append({"type": _kind(error), **codes, "frames": frames})
        error = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__ or error.__context__
    return causes


def _kind(value: object) -> str:
    return f"{type(value).__module__}.{type(value).__qualname__}".removeprefix("builtins.")
