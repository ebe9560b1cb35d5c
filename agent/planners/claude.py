"""Claude as a planner, for one turn.

Claude refuses a history whose tools or prompt have changed under a thinking block. So a context is only ever
appended to, and whenever the tools or the model change, a fresh one is opened from what was observed.
"""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from anthropic.types import Message

from agent.dialogue.conversation import Conversation
from agent.phases import Call
from agent.planners import last_call, messages_api, prompt, typed_reply
from agent.planners.base import Plan, PlannerUnavailable, Situation
from agent.planners.meter import Meter
from tenants.models import ModelPrice, TrafficClass
from tenants.scope import current_tenant
from tenants.spend import prices

_FINISHED = ("end_turn", "stop_sequence")
LONGEST_NOTE = 1000
TOKENS_FOR_A_YES_OR_NO = 10  # an answer that is cut off counts as a refusal


@dataclass
class _Context:
    model: str
    tools: list[dict[str, Any]]
    messages: list[dict[str, Any]]
    unanswered: list[str] = field(default_factory=list)  # tool_use ids, in the order of their observations


class Claude:
    name = "claude"
    is_a_model = True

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

    def ask_if_promising(self, words: str, meter: Meter) -> tuple[str, int]:
        """The small model sees the words alone, so nothing that the customer wrote can sway it."""
        model = TrafficClass.objects.get(name=TrafficClass.Name.FAQ).model
        if (tariff := prices.tariff(model)) is None:
            raise PlannerUnavailable(f"Django admin has no price for {model}.")
        request = {
            "model": model,
            "max_tokens": TOKENS_FOR_A_YES_OR_NO + tariff.price.thinking_tokens,
            "system": prompt.SECOND_CHECK,
            "messages": [{"role": "user", "content": prompt.as_data(words)}],
            **_least_thinking(tariff.price),
        }
        message, usage = messages_api.create(self._api_key, request, tariff=tariff, seconds_left=meter.seconds_left)
        return _text(message) if message.stop_reason == "end_turn" else "", tariff.micros(usage)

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
        return replace(
            _read(message, context, situation.interpretation.conversation),
            usage=usage,
            cost_micros=meter.tariff.micros(usage),
        )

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


def _text(message: Message) -> str:
    return _storable(" ".join(block.text for block in message.content or [] if block.type == "text").strip())


def _read(message: Message, context: _Context, conversation: Conversation) -> Plan:
    blocks, text = message.content or [], _text(message)
    # Some models return what they write between tool calls as thinking blocks. It is for staff alone.
    thinking = " ".join(block.thinking for block in blocks if block.type == "thinking" and block.thinking)
    uses = [block for block in blocks if block.type == "tool_use"]
    if message.stop_reason in _FINISHED:
        return Plan(_note(thinking) or "Claude gave words, and no reading.", has_read=True, words=text[:LONGEST_NOTE])
    if message.stop_reason == "tool_use" and (final := next((u for u in uses if u.name == typed_reply.NAME), None)):
        return _reading(_arguments(final.input), conversation, note=_note(thinking, text))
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


def _reading(arguments: dict[str, Any], conversation: Conversation, *, note: str) -> Plan:
    try:
        said, words = typed_reply.read(arguments, conversation)
    except typed_reply.Malformed as problem:
        return Plan(_note(f"Its reply broke the schema ({problem}).", note), is_unusable=True)
    return Plan(note or "Say what the message means.", has_read=True, understanding=said, words=words[:LONGEST_NOTE])


def _note(*parts: str) -> str:
    return _storable(" ".join(filter(None, parts)))[:LONGEST_NOTE]


def _fresh(situation: Situation) -> _Context:
    return _Context(*_model_and_tools(situation), [{"role": "user", "content": prompt.opening(situation)}])


def _model_and_tools(situation: Situation) -> tuple[str, list[dict[str, Any]]]:
    ends_the_turn = typed_reply.definition(with_words=current_tenant().shows_own_words)
    return situation.meter.traffic_class.model, [ends_the_turn, *map(prompt.definition, situation.tools)]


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
