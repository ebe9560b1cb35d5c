"""Small steps that tests in several packages take."""

from django.db import transaction

from agent import traces
from agent.models import Session
from refunds import locks, outcomes, policies
from tenants import audit
from tenants.models import WorkItem


def change_policy(**changes):
    return policies.publish(region="IN", actor=audit.SYSTEM, **changes)


@transaction.atomic
def take_report(leg, report):
    """Late news of a sandbox leg, for which there is no webhook."""
    refund = locks.refund(leg.refund_id)
    outcomes.note(refund, refund.legs.get(pk=leg.pk), report)
    outcomes.settle(refund)


def to_customers(mailoutbox):
    """Leaves out the emails to reviewers."""
    return [mail for mail in mailoutbox if mail.to[0].endswith("@example.com")]


def open_cases(kind):
    return list(WorkItem.objects.filter(kind=kind, closed_at=None))


def trace(chat):
    return traces.of_session(Session.objects.get(pk=chat.id))


def steps_by(planner, chat):
    return [step for step in trace(chat) if step["by"] == planner]


def error_codes(step):
    return [result.get("error", {}).get("code") for result in step["observe"]]
