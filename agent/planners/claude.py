"""Claude as a planner, for one turn.

Claude refuses a history whose tools or prompt have changed under a thinking block. So a context is only ever
appended to, and whenever the tools or the model change, a fresh one is opened from what was observed.
"""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from anthropic.types import Message

from agent.dialogue.replies import Reply
from agent.phases import Call
from agent.planners import last_call, messages_api, prompt
from agent.planners.base import Plan, PlannerUnavailable, Situation
from tenants.models import ModelPrice

_FINISHED = ("end_turn", "stop_sequence")
LONGEST_NOTE = 1000


@dataclass
class _Context:
    model: str
    tools: list[dict[str, Any]]
    messages: list[dict[str, Any]]
    unanswered: list[str] = field(default_factory=list)  # tool_use ids, in the order of their observations


class Claude:
    name = "claude"
    speaks_freely = True

    def __init__(self, api_key: str) -> None:
        self._api_key = api_key
        self._context: _Context | None = None

    def plan(self, situation: Situation) -> Plan:
        try:
            plan = self._ask(situation)
        except PlannerUnavailable as cause:
            last_call.record(self._api_key, problem=_storable(cause.problem))
            raise PlannerUnavailable(_storable(str(cause))) from cause
        last_call.record(self._api_key)
        return plan

    def _ask(self, situation: Situation) -> Plan:
        meter = situation.meter
        if meter.tariff is None:
            raise PlannerUnavailable(f"Django admin has no price for {meter.traffic_class.model}.")
        context = self._context = self._continued(situation) or _fresh(situation)
        request = {
            "model": context.model,
            "max_tokens": meter.output_tokens_left(),
            "system": [{"type": "text", "text": prompt.SYSTEM, "cache_control": {"type": "ephemeral"}}],
            "tools": context.tools,
            "messages": context.messages,
            **_least_thinking(meter.tariff.price),
        }
        message, usage = messages_api.create(
            self._api_key, request, tariff=meter.tariff, seconds_left=meter.seconds_left
        )
        return replace(_read(message, context), usage=usage, cost_micros=meter.tariff.micros(usage))

    def _continued(self, situation: Situation) -> _Context | None:
        context = self._context
        if not context or (context.model, context.tools) != _model_and_tools(situation):
            return None
        if context.unanswered:
            observed = situation.observations[-len(context.unanswered) :]
            results = [
                {"type": "tool_result", "tool_use_id": id, "content": prompt.as_data(seen.result)}
                | ({} if seen.ok else {"is_error": True})
                for id, seen in zip(context.unanswered, observed, strict=True)
            ]
            context.messages.append({"role": "user", "content": results})
            context.unanswered = []
        return context


def _read(message: Message, context: _Context) -> Plan:
    blocks = message.content or []
    text = _storable(" ".join(block.text for block in blocks if block.type == "text").strip())
    # Some models return what they write between tool calls as thinking blocks. It is for staff alone.
    thinking = " ".join(block.thinking for block in blocks if block.type == "thinking" and block.thinking)
    uses = [block for block in blocks if block.type == "tool_use"]
    if message.stop_reason in _FINISHED:
        return Plan(_note(thinking) or "Answer the customer.", reply=Reply(text))
    if (message.stop_reason == "tool_use" and uses) or (message.stop_reason == "pause_turn" and not uses):
        context.messages.append({"role": "assistant", "content": [block.to_dict() for block in blocks]})
        context.unanswered = [use.id for use in uses]
        calls = tuple(Call(_storable(use.name), _arguments(use.input)) for use in uses)
        return Plan(_note(thinking, text) or "Claude left no note.", calls)
    # Asking again can't help: a second try would have less room, and what was refused is refused again.
    verdict = f"The reply stopped at {message.stop_reason}, so it was discarded and none of its calls ran."
    details = message.to_dict(warnings=False).get("stop_details")
    why = f"stop_details: {json.dumps(details, ensure_ascii=False)}" if details else ""
    return Plan(_note(verdict, why, thinking, text), is_unusable=True)


def _note(*parts: str) -> str:
    return _storable(" ".join(filter(None, parts)))[:LONGEST_NOTE]


def _fresh(situation: Situation) -> _Context:
    return _Context(*_model_and_tools(situation), [{"role": "user", "content": prompt.opening(situation)}])


def _model_and_tools(situation: Situation) -> tuple[str, list[dict[str, Any]]]:
    return situation.meter.traffic_class.model, [prompt.definition(tool) for tool in situation.tools]


def _least_thinking(price: ModelPrice) -> dict[str, Any]:
    thinking = {"thinking": {"type": price.least_thinking}}
    is_off = price.least_thinking == ModelPrice.Thinking.DISABLED
    return thinking if is_off else {**thinking, "output_config": {"effort": "low"}}


def _arguments(given: object) -> dict[str, Any]:
    """Arguments that are no JSON object, or that no database could store, fail the schema as this stand-in."""
    try:
        text = json.dumps(given, ensure_ascii=False, allow_nan=False)
    except ValueError:
        return {"malformed": True}
    is_sound = isinstance(given, dict) and _storable(text) == text and "\\u0000" not in text
    return given if is_sound else {"malformed": True}  # type: ignore[return-value]


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\x00", "?")
