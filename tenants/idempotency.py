"""Keys name an intent, and an intent is carried out once."""

import hashlib
import re
from collections.abc import Callable
from typing import Any

from django.db import transaction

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
    ordinal = 1
    while first_result(candidate := key(verb, primary_id, *qualifiers, ordinal=ordinal)) is not None:
        ordinal += 1
    IdempotencyRecord.objects.create(key=candidate, result=result)
    return candidate


def first_result(key: str) -> dict[str, Any] | None:
    return IdempotencyRecord.objects.filter(key=key).values_list("result", flat=True).first()


@transaction.atomic(savepoint=False)
def once(key: str, action: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """Run `action`, or return what it gave the first time. A concurrent caller waits on the key's row."""
    record, is_first = IdempotencyRecord.objects.get_or_create(key=key, defaults={"result": {}})
    if is_first:
        record.result = action()
        record.save(update_fields=["result"])
    return dict(record.result)
