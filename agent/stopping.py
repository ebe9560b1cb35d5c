"""The stop rules. They are checked before every step, and any one of them ends the turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from agent import attempts
from agent.observations import Observation
from tenants import rupees
from tenants.models import TrafficClass
from tenants.prices import Tariff, Usage

MAX_ITERATIONS = 8
MAX_INPUT_TOKENS = 80_000
MAX_OUTPUT_TOKENS = 4_000
MAX_SECONDS = 60
MAX_CENTS = 50
MAX_RUNNING = 3


@dataclass
class Meter:
    """What a turn has used. With no tariff, no model is being paid for and the class's caps don't apply."""

    traffic_class: TrafficClass
    tariff: Tariff | None = None
    started_at: datetime = field(default_factory=timezone.now)
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_micros: int = 0
    steps: list[Sequence[Observation]] = field(default_factory=list)  # what each of the planner's steps saw

    def count(self, usage: Usage, cost_micros: int) -> None:
        self.model_calls += 1
        self.input_tokens += usage.all_input_tokens
        self.output_tokens += usage.output_tokens
        self.cost_micros += cost_micros

    def seconds_left(self) -> float:
        return MAX_SECONDS - (timezone.now() - self.started_at).total_seconds()

    def output_tokens_left(self) -> int:
        return min(self.class_output_cap, MAX_OUTPUT_TOKENS) - self.output_tokens

    @property
    def class_output_cap(self) -> int:
        return self.traffic_class.max_output_tokens + (self.tariff.price.thinking_tokens if self.tariff else 0)


@dataclass(frozen=True)
class Rule:
    name: str
    explanation: str  # for staff
    because: str  # for the customer: a name in `phrases`
    remedy: str
    fires: Callable[[Meter], bool] = lambda _: False


def _is_repeating(meter: Meter) -> bool:
    last = meter.steps[-MAX_RUNNING:]
    return len(last) == MAX_RUNNING and bool(last[0]) and all(step == last[0] for step in last)


def _one_tool_keeps_failing(meter: Meter) -> bool:
    running: dict[str, int] = {}
    for seen in (seen for step in meter.steps for seen in step):
        contract = attempts.contracts().tools.get(seen.tool)
        if seen.ok:
            running[seen.tool] = 0
        elif not contract or seen.error_code not in contract.allowed_errors:
            running[seen.tool] = running.get(seen.tool, 0) + 1
    return any(count >= MAX_RUNNING for count in running.values())


def _costs_too_much(meter: Meter) -> bool:
    return meter.tariff is not None and meter.cost_micros >= MAX_CENTS * 10_000 * meter.tariff.inr_per_usd


def _class_cap(what: str, reached: Callable[[Meter, TrafficClass], bool]) -> Rule:
    return Rule(
        f"class_{what.replace(' ', '_')}",
        f"The turn reached its traffic class's cap on {what}.",
        "because_long",
        "Answer the customer by hand. If this is common, raise the class's cap in Django admin.",
        lambda meter: meter.tariff is not None and reached(meter, meter.traffic_class),
    )


_BY_HAND = "Read the conversation and answer the customer by hand."

# The most telling comes first, since the first to fire is the one reported.
RULES = [
    Rule(
        "repeated_observation",
        f"The same calls gave the same results {MAX_RUNNING} times running.",
        "because_looping",
        "The records did not give the planner what it wanted. Check the order with the customer.",
        _is_repeating,
    ),
    Rule(
        "repeated_errors",
        f"One tool failed {MAX_RUNNING} times running.",
        "because_records",
        "Mend what the tool's errors name, or answer the customer by hand.",
        _one_tool_keeps_failing,
    ),
    Rule("time", f"The turn took {MAX_SECONDS} s.", "because_slow", _BY_HAND, lambda m: m.seconds_left() <= 0),
    Rule("cost", f"The turn cost ${MAX_CENTS / 100:.2f}.", "because_long", _BY_HAND, _costs_too_much),
    Rule(
        "input_tokens",
        f"The turn sent {MAX_INPUT_TOKENS:,} tokens.",
        "because_long",
        _BY_HAND,
        lambda m: m.input_tokens >= MAX_INPUT_TOKENS,
    ),
    Rule(
        "output_tokens",
        f"The model wrote {MAX_OUTPUT_TOKENS:,} tokens.",
        "because_long",
        _BY_HAND,
        lambda m: m.output_tokens >= MAX_OUTPUT_TOKENS,
    ),
    Rule(
        "iterations",
        f"The planner took {MAX_ITERATIONS} steps.",
        "because_long",
        _BY_HAND,
        lambda m: len(m.steps) >= MAX_ITERATIONS,
    ),
    _class_cap("model calls", lambda m, caps: m.model_calls >= caps.max_model_calls),
    _class_cap("input tokens", lambda m, caps: m.input_tokens >= caps.max_input_tokens),
    _class_cap("output tokens", lambda m, _: m.output_tokens >= m.class_output_cap),
    _class_cap("cost", lambda m, caps: m.cost_micros >= caps.max_cost_paise * rupees.MICROS_PER_PAISA),
]

# These two stop a turn from outside the loop.
REQUIRED_READ_FAILED = Rule(
    "required_read_failed",
    "The customer, their orders or the policy could not be read.",
    "because_records",
    "Mend what the error names (for a region with no policy, publish one), then answer the customer.",
)
KEPT_CRASHING = Rule(
    "kept_crashing",
    "Every try at this turn crashed, or lost its worker.",
    "because_fault",
    "Look in the workers' logs, and answer the customer by hand.",
)


def first_fired(meter: Meter) -> Rule | None:
    return next((rule for rule in RULES if rule.fires(meter)), None)
