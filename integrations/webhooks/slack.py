"""The few events that call for a person, each as one line with a link to the console."""

import html
import json
import re

from django.conf import settings
from django.db.models import Model
from django.urls import reverse

from approvals.models import ApprovalPacket
from refunds.models import Refund
from tenants.errors import Refused
from tenants.events import Event
from tenants.models import WorkItem
from tenants.rupees import display
from tenants.scope import current_tenant

HOST = "https://hooks.slack.com"

_ABOUT_A_REFUND = {
    Event.REFUND_AWAITING_APPROVAL: "A review is waiting",
    Event.REFUND_ESCALATED: "A review has escalated",
    Event.REFUND_FAILED: "A refund failed",
}


def path_of(address: str) -> str:
    """Only the path is kept: which host it goes to is the operator's choice."""
    hosts = "|".join(re.escape(host.rstrip("/")) for host in (HOST, settings.NIMBUS_SLACK_BASE_URL))
    if not (found := re.fullmatch(rf"(?:{hosts})(/services(?:/[\w-]{{1,100}}){{1,4}})", address, re.ASCII)):
        raise Refused("invalid", f"Paste the address of a Slack incoming webhook. It starts with {HOST}/services/.")
    return found[1]


def body_of(event: Event, subject: Model, is_sandbox: bool) -> str | None:
    """None for an event that Slack is not told of."""
    if isinstance(subject, Refund) and event in _ABOUT_A_REFUND:
        text = f"{_ABOUT_A_REFUND[event]}: {display(subject.amount_paise)} on order {subject.order.number}."
        text += " It is on the sandbox." if is_sandbox else ""
        if event == Event.REFUND_FAILED:
            return _message(text, "refunds:exception", subject.pk)
        return _message(text, "approvals:packet", ApprovalPacket.objects.get(refund=subject).pk)
    if isinstance(subject, WorkItem) and subject.kind == WorkItem.Kind.HANDOFF:
        return _message("A customer is waiting for a person.", "agent:case", subject.pk)
    return _message("This is a test. Alerts will appear here.", "console:overview") if event == Event.TEST else None


def _message(text: str, page: str, *args: str) -> str:
    tenant = current_tenant()
    line = html.escape(f"{tenant.name}: {text}", quote=False)  # or a shop's text could make a link or a mention
    link = f"<{settings.NIMBUS_BASE_URL}{reverse(page, args=[tenant.slug, *args])}|Open in Nimbus>"
    blocks = [{"type": "plain_text", "text": line}, {"type": "mrkdwn", "text": link}]
    return json.dumps({"text": f"{line} {link}", "blocks": [{"type": "section", "text": each} for each in blocks]})
