"""Idempotency keys. Each names an intent, which is carried out once."""

import hashlib
import re
from collections.abc import Callable
from itertools import count
from typing import Any

from django.db import transaction

from tenants.database import insert_if_new
from tenants.models import IdempotencyRecord


def key(verb: str, primary_id: str, *qualifiers: str, ordinal: int = 1) -> str:
    """`refund_448100_delay`; the second time that the same is really meant, `refund_448100_delay_2`."""
    suffix = [str(ordinal)] if ordinal > 1 else []
    return "_".join([verb, _spell(primary_id), *qualifiers, *suffix])


def _spell(primary_id: str) -> str:
    if re.fullmatch(r"[a-z0-9]{1,40}", primary_id):
        return primary_id
    # Flattening alone would give `A-1` and `a_1` one key. An id that needed none holds no underscore.
    flattened = re.sub(r"[^a-z0-9]+", "_", primary_id.lower())[:40].strip("_") or "id"
    return f"{flattened}_{hashlib.sha256(primary_id.encode()).hexdigest()[:12]}"


def bind(verb: str, primary_id: str, *qualifiers: str, result: dict[str, Any]) -> str:
    """Use up the first free key for this intent. The caller holds the lock on what it names."""
    candidates = (key(verb, primary_id, *qualifiers, ordinal=ordinal) for ordinal in count(1))
    return next(each for each in candidates if insert_if_new(IdempotencyRecord(key=each, result=result)))


@transaction.atomic(savepoint=False)
def once(key: str, action: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """Run `action`, or return what it gave the first time. A concurrent caller waits on the key's row."""
    record = IdempotencyRecord.objects.filter(key=key)
    if not insert_if_new(IdempotencyRecord(key=key, result={})):
        return dict(record.get().result)
    record.update(result=(result := action()))
    return dict(result)
