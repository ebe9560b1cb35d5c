"""What a test can make the fake Messages API answer, and the usage that it reports."""

from dataclasses import dataclass, field, replace
from itertools import accumulate
from math import ceil
from uuid import uuid4

from tests.fakes.messages_rules import MODELS, canonical, fingerprint, prompt_of, sign, thinking_type

BYTES_PER_TOKEN = 4
THINKING_TOKENS = 20
ERROR_TYPES = {
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    408: "timeout_error",
    409: "conflict_error",
    429: "rate_limit_error",
    504: "timeout_error",
    529: "overloaded_error",
}


@dataclass(frozen=True)
class Reply:
    """A message from the model."""

    stop_reason: str
    text: str | None = None
    tool_calls: tuple = ()
    input_tokens: int | None = None
    output_tokens: int | None = None
    stop_details: dict = field(default_factory=dict)  # of a refusal
    delay_s: float = 0

    def but(self, **changes):
        return replace(self, **changes)


@dataclass(frozen=True)
class Response:
    """What goes on the wire. With no status, the connection is closed unanswered."""

    status: int | None
    body: dict | bytes = b""
    headers: dict = field(default_factory=dict)
    delay_s: float = 0


def say(text):
    return Reply("end_turn", text=text)


def call(name, /, **args):
    return calls((name, args))


def calls(*names_and_args):
    return Reply("tool_use", tool_calls=names_and_args)


def error(status, *, retry_after=None, error_code=None, message="A scripted error."):
    kind = ERROR_TYPES.get(status, "api_error" if status >= 500 else "invalid_request_error")
    details = {"details": {"error_code": error_code}} if error_code else {}
    headers = {} if retry_after is None else {"retry-after": str(retry_after)}
    return Response(status, {"type": "error", "error": {"type": kind, "message": message, **details}}, headers)


def hang(seconds):
    """Say nothing for that long, then close the connection."""
    return Response(None, delay_s=seconds)


def drop_connection():
    return Response(None)


def garbage():
    return Response(200, b"<html>This is not the API.</html>")


def render(reply, body, cache):
    """The message that answers the request `body`."""
    content = [{"type": "text", "text": reply.text}] if reply.text else []
    for name, args in reply.tool_calls:
        content.append({"type": "tool_use", "id": f"toolu_{uuid4().hex}", "name": name, "input": args})

    thinking_tokens = 0 if thinking_type(body) == "disabled" else THINKING_TOKENS
    estimate = thinking_tokens + sum(map(_tokens, content))
    if reply.output_tokens is None and estimate > body["max_tokens"]:
        reply = reply.but(stop_reason="max_tokens")
        content = list(_cut_off(content, body["max_tokens"] - thinking_tokens))
    output_tokens = _output_tokens(reply, estimate, body["max_tokens"])
    if thinking_tokens:
        is_a_note = thinking_type(body) == "between_tools" and reply.tool_calls and content and "text" in content[0]
        note = content.pop(0)["text"] if is_a_note else ""
        signature = sign(body["model"], prompt_of(body), note)
        content.insert(0, {"type": "thinking", "thinking": note, "signature": signature})

    # A count that the test chose is the whole input, so the cache stays out of it.
    usage = cache.bill(body) if reply.input_tokens is None else {"input_tokens": reply.input_tokens}
    usage["output_tokens"] = output_tokens
    usage["output_tokens_details"] = {"thinking_tokens": min(thinking_tokens, output_tokens)}
    refusal = {"type": "refusal", "category": None, **reply.stop_details}
    return {
        "id": f"msg_{uuid4().hex}",
        "type": "message",
        "role": "assistant",
        "model": body["model"],
        "content": content,
        "stop_reason": reply.stop_reason,
        "stop_sequence": body.get("stop_sequences", [None])[0] if reply.stop_reason == "stop_sequence" else None,
        "stop_details": refusal if reply.stop_reason == "refusal" else None,
        "usage": usage,
    }


def _output_tokens(reply, estimate, max_tokens):
    if reply.output_tokens is not None:
        return reply.output_tokens
    return max_tokens if reply.stop_reason == "max_tokens" else estimate


def _cut_off(content, room_tokens):
    """The blocks that fit, then the start of the next: some of its text, or a call that lacks its arguments."""
    for block in content:
        if room_tokens <= 0:
            return
        if _tokens(block) <= room_tokens:
            yield block
        elif block["type"] == "text":
            yield block | {"text": block["text"].encode()[: room_tokens * BYTES_PER_TOKEN].decode(errors="ignore")}
        else:
            yield block | {"input": {}}
        room_tokens -= _tokens(block)


def _tokens(block):
    return ceil(len(canonical(block)) / BYTES_PER_TOKEN)


class PromptCache:
    """Prefixes that earlier requests marked. They never expire."""

    def __init__(self):
        self._prefixes = set()

    def bill(self, body):
        prompt = prompt_of(body)
        tokens_up_to = [0, *accumulate(_tokens(block) for _, block in prompt)]
        markers = {end: block.get("cache_control") for end, (_, block) in enumerate(prompt, start=1)}
        markers[len(prompt)] = body.get("cache_control") or markers[len(prompt)]
        minimum = MODELS[body["model"]].min_cacheable_tokens
        breakpoints = [end for end, marker in markers.items() if marker and tokens_up_to[end] >= minimum]

        candidates = range(max(breakpoints, default=0), 0, -1)
        covered = next((end for end in candidates if self._key(body, prompt[:end]) in self._prefixes), 0)
        read_tokens = tokens_up_to[covered]
        written = {"5m": 0, "1h": 0}
        for end in breakpoints:
            self._prefixes.add(self._key(body, prompt[:end]))
            if end > covered:
                written[markers[end].get("ttl", "5m")] += tokens_up_to[end] - tokens_up_to[covered]
                covered = end
        return {
            "input_tokens": tokens_up_to[-1] - tokens_up_to[covered],
            "cache_read_input_tokens": read_tokens,
            "cache_creation_input_tokens": sum(written.values()),
            "cache_creation": {f"ephemeral_{ttl}_input_tokens": tokens for ttl, tokens in written.items()},
        }

    @staticmethod
    def _key(body, prefix):
        # A change of tool_choice loses only the messages.
        reaches_messages = prefix[-1][0] not in ("tools", "instructions")
        tool_choice = body.get("tool_choice", {"type": "auto"}) if reaches_messages else {}
        return body["model"], canonical(tool_choice), fingerprint(prefix)
