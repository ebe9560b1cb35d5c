"""The record of what the agent did and why: think, act, observe, check."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from agent import models
from agent.models import RefundOrigin, Session, Turn
from agent.tools import dispatch
from refunds.models import Refund
from tenants.models import AuditEvent

CODE = "code"


class Step(BaseModel):
    by: str = CODE  # or a planner's name
    phase: str = ""  # in which it began
    think: str
    act: list[dict[str, Any]] = []
    observe: list[dict[str, Any]] = []
    check: str
    offered: list[str] = []
    hidden: dict[str, str] = {}
    model: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    cost_micros: int = 0
    duration_ms: int = 0


def save(turn: Turn, steps: list[Step]) -> None:
    """The caller holds the turn's lease."""
    rows = [models.Step(turn=turn, data=step.model_dump(mode="json", exclude_defaults=True)) for step in steps]
    models.Step.objects.bulk_create(rows)


def of_session(session: Session) -> list[dict[str, Any]]:
    """Every step of a conversation, followed by what the ledger went on to do with its refunds."""
    steps = [
        {"turn": turn.pk, "traffic_class": turn.traffic_class, "planner": turn.planner, **step.model_dump()}
        for turn in session.turns.prefetch_related("steps")
        for step in (Step.model_validate(row.data) for row in turn.steps.all())
    ]
    origins = RefundOrigin.objects.filter(session=session).select_related("refund__order", "turn")
    for origin in origins.order_by("refund__created_at"):
        turn = origin.turn or Turn()
        context = {"turn": turn.pk, "traffic_class": turn.traffic_class, "planner": turn.planner}
        steps += [context | step.model_dump() for step in after_the_proposal(origin.refund)]
    return steps


def after_the_proposal(refund: Refund) -> Iterator[Step]:
    """Read from the audit log, which already holds these steps; no planner has a part in them."""
    email_keys = set(refund.notices.values_list("key", flat=True))
    phase = "refund_issued"
    for event in AuditEvent.objects.filter(order_number=refund.order.number).order_by("seq"):
        is_email = event.action == "email.queued" and event.data["key"] in email_keys
        if not is_email and event.data.get("refund_id") != refund.pk:
            continue
        if event.action.startswith("refund."):
            phase = dispatch.PHASE_OF.get(event.data.get("after"), phase)
        elif is_email and event.data["key"].startswith("notify_refund_"):
            phase = "completed"
        yield Step(
            phase=phase,
            think="The customer is told by email." if is_email else "The ledger moves on.",
            act=[{"event": event.action, "actor": event.actor}],
            observe=[event.data],
            check=f"Audited as event {event.seq}.",
        )
