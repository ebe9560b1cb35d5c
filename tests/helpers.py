"""Small steps that tests in several packages take."""

from django.db import transaction

from agent.models import Session
from agent.turn import traces
from refunds.ledger import locks
from refunds.models import Wait
from refunds.payouts import leg_status
from refunds.policy import versions as policy_versions
from tenants import audit
from tenants.access import staff
from tenants.models import WorkItem
from tests import people


def change_policy(**changes):
    return policy_versions.publish(region="IN", actor=audit.SYSTEM, **changes)


@transaction.atomic
def take_report(leg, report):
    """Late news of a sandbox leg, for which there is no webhook."""
    refund = locks.refund(leg.refund_id)
    leg_status.apply_report(refund, refund.legs.get(pk=leg.pk), report)
    leg_status.update_refund(refund)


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


def leave_cash_to_finance():
    """Finance will find out where to send it, so nobody waits for the customer's payout details."""
    for wait in Wait.objects.filter(kind="payout_details", ending=""):
        lead = people.Staff("nimbuspay", staff.holding("finance_lead")[0].email)
        assert lead.http.post(f"/console/nimbuspay/waits/{wait.pk}/act/", {"action": "stop"}).status_code == 302
