"""The report on a turn that was stopped: whole for staff, and the same facts in plain words for the customer."""

import json
from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel

from agent import phrases
from agent.models import Session
from agent.observations import Observation
from agent.stopping import Rule
from tenants import audit, work
from tenants.models import WorkItem


class Report(BaseModel):
    rule: str
    explanation: str
    iterations: int
    tried: list[str]
    found: list[str]
    would_unblock: str


def report(rule: Rule, observations: Sequence[Observation], *, iterations: int) -> Report:
    tried = Counter(f"{seen.tool}({_brief(seen.args)})" for seen in observations)
    found = dict.fromkeys(f"{seen.tool}: {_brief(seen.result)}" for seen in observations)
    return Report(
        rule=rule.name,
        explanation=rule.explanation,
        iterations=iterations,
        tried=[call if times == 1 else f"{call}, {times} times" for call, times in tried.items()],
        found=list(found),
        would_unblock=rule.remedy,
    )


def hand_over(session: Session, rule: Rule, report: Report, *, order_number: str) -> str:
    """Open the case, and return what to tell the customer. It uses no tool, as they may be what is broken."""
    case = work.open_item(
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
