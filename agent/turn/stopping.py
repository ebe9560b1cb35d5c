"""The stop rules, which are checked before every step, and the report that a person gets when one ends a turn."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from agent.dialogue import phrases
from agent.models import Session
from agent.planners.meter import MAX_OUTPUT_TOKENS, MAX_SECONDS, Meter
from agent.tools import dispatch
from agent.tools.observations import Observation
from tenants import audit, cases, rupees
from tenants.models import TrafficClass, WorkItem

MAX_ITERATIONS = 8
MAX_INPUT_TOKENS = 80_000
MAX_CENTS = 50
MAX_RUNNING = 3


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
        contract = dispatch.contracts().tools.get(seen.tool)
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


class GiveUpReport(BaseModel):
    rule: str
    explanation: str
    iterations: int
    tried: list[str]
    found: list[str]
    would_unblock: str


def give_up_report(rule: Rule, observations: Sequence[Observation], *, iterations: int) -> GiveUpReport:
    tried = Counter(f"{seen.tool}({_brief(seen.args)})" for seen in observations)
    found = dict.fromkeys(f"{seen.tool}: {_brief(seen.result)}" for seen in observations)
    return GiveUpReport(
        rule=rule.name,
        explanation=rule.explanation,
        iterations=iterations,
        tried=[call if times == 1 else f"{call}, {times} times" for call, times in tried.items()],
        found=list(found),
        would_unblock=rule.remedy,
    )


def hand_over(session: Session, rule: Rule, report: GiveUpReport, *, order_number: str) -> str:
    """Open the case, and return what to tell the customer. It uses no tool, as they may be what is broken."""
    case = cases.open_case(
        WorkItem.Kind.HANDOFF,
        subject_id=session.pk,
        customer_id=session.customer_id,
        order_number=order_number,
        summary=f"The agent gave up. {report.explanation} {report.would_unblock}",
        details={"give_up": report.model_dump()},
        actor=audit.AGENT,
    )
    found = f"{phrases.say('found_order', order=order_number)} " if order_number else ""
    return phrases.say("gave_up", because=phrases.say(rule.because), found=found, case=case.pk)


def _brief(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 300 else f"{text[:299]}…"
