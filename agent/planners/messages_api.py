"""One call to Claude: inside the budget, inside the turn's deadline, and with retries of our own."""

import json
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import anthropic
from anthropic.types import Message
from django.conf import settings

from agent.planners.base import PlannerUnavailable
from tenants import database
from tenants.errors import Refused
from tenants.spend import budgets
from tenants.spend.prices import Tariff, Usage

MAX_TRIES = 3
FIRST_WAIT_S = 0.25
LONGEST_WAIT_S = 5
LONGEST_CALL_S = 30
LEFT_FOR_FALLBACK_S = 5
LONGEST_ERROR_TEXT = 1000

# For the reservation only, so it errs high: English runs near four bytes a token, and tools add a preamble.
BYTES_PER_TOKEN = 2
PREAMBLE_TOKENS = 600


def create(
    api_key: str, request: dict[str, Any], *, tariff: Tariff, seconds_left: Callable[[], float]
) -> tuple[Message, Usage]:
    """Return a reply and what it used, or raise `PlannerUnavailable`."""
    input_tokens = len(json.dumps(request, ensure_ascii=False).encode()) // BYTES_PER_TOKEN + PREAMBLE_TOKENS
    most_micros = tariff.most_micros(input_tokens=input_tokens, output_tokens=request["max_tokens"])
    try:
        hold = budgets.reserve(most_micros)
    except Refused as refusal:
        raise PlannerUnavailable(refusal.message) from None

    database.release_connection()
    cost_micros = 0
    try:
        message = _with_retries(client(api_key, settings.NIMBUS_ANTHROPIC_BASE_URL), request, seconds_left)
        usage = _usage(message)
        cost_micros = tariff.micros(usage)
        return message, usage
    except anthropic.APIStatusError as error:
        api_text = _error_text(error).replace(api_key, "[key]")[:LONGEST_ERROR_TEXT]
        raise PlannerUnavailable(f"Claude answered {error.status_code} ({error.type}).", api_text) from error
    except anthropic.APITimeoutError as error:
        cost_micros = most_micros  # it may have run to the end, and been billed
        raise PlannerUnavailable("Claude did not answer in time.") from error
    except anthropic.APIConnectionError as error:
        raise PlannerUnavailable("Claude could not be reached.") from error
    except (anthropic.APIError, ValueError, AttributeError, TypeError) as error:
        raise PlannerUnavailable("Claude's answer could not be read.") from error
    finally:
        budgets.record_cost(hold, cost_micros)


def _with_retries(sdk: anthropic.Anthropic, request: dict[str, Any], seconds_left: Callable[[], float]) -> Message:
    tries = 0
    while True:
        tries += 1
        try:
            timeout = max(min(seconds_left() - LEFT_FOR_FALLBACK_S, LONGEST_CALL_S), 0.1)
            message: Message = sdk.messages.create(**request, timeout=timeout)
            return message
        except (anthropic.APIStatusError, anthropic.APIConnectionError) as error:
            wait_s = _wait_s(error, tries)
            if wait_s is None or wait_s > min(LONGEST_WAIT_S, seconds_left() - 2 * LEFT_FOR_FALLBACK_S):
                raise
            time.sleep(wait_s)


def _wait_s(error: anthropic.APIError, tries: int) -> float | None:
    """How long to wait before trying again, or None if trying again can't help."""
    backoff_s = FIRST_WAIT_S * 2.0 ** (tries - 1)
    if tries >= MAX_TRIES or isinstance(error, anthropic.APITimeoutError):
        return None
    if not isinstance(error, anthropic.APIStatusError):
        return backoff_s
    is_passing = error.status_code in (408, 409, 429) or error.status_code >= 500
    if not is_passing or error.error_code == "enforced_spend_limit_reached":
        return None
    try:
        return max(float(error.response.headers["retry-after"]), 0)
    except (KeyError, ValueError):
        return backoff_s


def _error_text(error: anthropic.APIStatusError) -> str:
    match error.body:
        case {"error": {"message": str(text)}}:
            return text
    return error.message  # a proxy's page, say


def _usage(message: Message) -> Usage:
    return Usage(
        input_tokens=int(message.usage.input_tokens),
        output_tokens=int(message.usage.output_tokens),
        cache_read_tokens=message.usage.cache_read_input_tokens or 0,
        cache_write_tokens=message.usage.cache_creation_input_tokens or 0,
    )


@lru_cache(maxsize=64)
def client(api_key: str, base_url: str) -> anthropic.Anthropic:
    # The SDK's own retries would sleep for as long as `retry-after` asks, outside any timeout. It also takes
    # headers from the environment, where one could replace our key; stating ours overrides that.
    headers = {"Authorization": f"Bearer {api_key}"}
    return anthropic.Anthropic(api_key=api_key, base_url=base_url, max_retries=0, default_headers=headers)
