"""How much time, and how many tokens and rupees, a turn has used and has left."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from agent.tools.observations import Observation
from tenants.models import TrafficClass
from tenants.spend.prices import Tariff, Usage

MAX_OUTPUT_TOKENS = 4_000
MAX_SECONDS = 60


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
