"""Remembers how the latest call to Claude went, since a key that is stored may never have worked."""

from django.utils import timezone
from django.utils.crypto import salted_hmac

from agent.models import LastModelCall

LONGEST_PROBLEM = 200


def record(api_key: str, *, problem: str = "") -> None:
    result = {"key_digest": _digest(api_key), "problem": problem[:LONGEST_PROBLEM], "at": timezone.now()}
    if not LastModelCall.objects.update(**result):
        LastModelCall.objects.get_or_create(defaults=result)


def made_with(api_key: str) -> LastModelCall | None:
    return LastModelCall.objects.filter(key_digest=_digest(api_key)).first()


def _digest(api_key: str) -> str:
    return salted_hmac("agent.planners.last_call", api_key, algorithm="sha256").hexdigest()
