"""Classes 2 to 4: tools with effects. `safeguards.run` is the only way into them."""

import hashlib
import re
from typing import Annotated

from django.utils import translation
from django.utils.translation import gettext
from pydantic import Field

from agent.dialogue.answers import policy_answers
from agent.tools import refund_requests
from agent.tools.claim_arguments import ClaimArguments
from agent.tools.reads import describe
from agent.tools.spec import Arguments, BlastRadius, Caller, CustomerId, IgnoredKey, Result, Tool
from refunds import notices
from refunds.models import ACCEPTED, Refund
from tenants import audit, cases
from tenants.access.rate_limits import Rate
from tenants.errors import Conflict
from tenants.jobs import idempotency, outbox
from tenants.models import Email, Switch, WorkItem

CONFIRMATIONS = ("paid", "paid_edited", "paid_by_transfer", "rehearsed")


class HandOff(Arguments):
    summary: Annotated[str, Field(min_length=1, max_length=2000)]
    idempotency_key: IgnoredKey = ""


def hand_off(caller: Caller, args: HandOff) -> Result:
    case = cases.open_case(
        WorkItem.Kind.HANDOFF,
        subject_id=caller.binding.session_id,
        customer_id=caller.customer.pk,
        summary=args.summary,
        actor=audit.AGENT,
    )
    return {"case_id": case.pk}


class SendEmail(Arguments):
    customer_id: CustomerId
    body: Annotated[str, Field(min_length=1, max_length=2000)]
    idempotency_key: IgnoredKey = ""


def send_customer_email(caller: Caller, args: SendEmail) -> Result:
    customer = caller.customer
    caller.check_is(args.customer_id)
    if refund := _refund_of(caller):
        # The ledger has worded and queued the confirmation itself. This is that email, whatever the body.
        if refund.status not in ACCEPTED:
            raise Conflict("refund_not_accepted", "No email goes out until the gateway accepts the refund.")
        email = Email.objects.get(key=_confirmation_key(refund))
    else:
        with translation.override(customer.language):
            subject, body = gettext("About your question"), notices.letter(customer.name, _answer(caller, args.body))
        key = _email_key(caller, args)
        email = outbox.queue(
            key=key, to=customer.email, subject=subject, body=body, customer_id=customer.pk, actor=audit.AGENT
        )
    return {"status": str(email.status), "idempotency_key": email.key}


def _answer(caller: Caller, body: str) -> str:
    """No word of the caller's is sent. Its body only says which clause."""
    policy = caller.policy()
    cited = [*re.findall(r"(?i)clause ([\w.]*\w)", body)[:5], *caller.binding.clauses_found]
    answers = (policy_answers.citing(policy, clause) for clause in cited)
    return next(filter(None, answers), None) or policy_answers.in_short(policy)


def _email_key(caller: Caller, args: SendEmail) -> str:
    if refund := _refund_of(caller):
        return _confirmation_key(refund)
    text = hashlib.sha256(f"{caller.binding.session_id}:{_answer(caller, args.body)}".encode()).hexdigest()[:16]
    return idempotency.key("email", text, "answer")


def _confirmation_key(refund: Refund) -> str:
    """A refund that bounced may have been confirmed twice, so this is the later notice's key."""
    latest = refund.notices.filter(template__in=CONFIRMATIONS).last()
    return latest.key if latest else notices.key(refund, "paid")


def _refund_of(caller: Caller) -> Refund | None:
    refund_id = caller.binding.refund_id
    return caller.customer.refunds.filter(pk=refund_id).first() if refund_id else None


class IssueRefund(ClaimArguments):
    amount_paise: Annotated[int, Field(ge=Refund.SMALLEST_PAISE, le=Refund.LARGEST_PAISE)]
    idempotency_key: IgnoredKey = ""
    rationale: Annotated[str, Field(max_length=1000, description="One sentence for the reviewer.")] = ""


def issue_refund(caller: Caller, args: IssueRefund) -> Result:
    order = caller.order(args.order_id)
    refund = refund_requests.propose(
        caller, order, claim=args.label, amount_paise=args.amount_paise, rationale=args.rationale
    )
    return {"order_id": order.number, **describe(refund)}


TOOLS = [
    Tool(
        hand_off,
        HandOff,
        BlastRadius.CHEAP_TO_UNDO,
        "Passes the chat to a person. Use when asked for one, or when stuck. Do not use when a refund only "
        "needs review; issue_refund arranges that. Returns a case number.",
        key=lambda caller, _: idempotency.key("handoff", caller.binding.attempt_id, "attempt"),
    ),
    Tool(
        send_customer_email,
        SendEmail,
        BlastRadius.COSTLY_TO_UNDO,
        "Emails the clause that the body cites. Use when asked for a policy answer in writing. Do not use when "
        "confirming a refund; issue_refund leads to that email. Returns status.",
        key=_email_key,
        rate=Rate("emails to one customer", limit=10, window_s=3600),
        switch=Switch.Kind.EMAIL,
    ),
    Tool(
        issue_refund,
        IssueRefund,
        BlastRadius.IRREVERSIBLE,
        "Proposes a refund; confirmation, review and payment follow without you. Use when "
        "check_eligibility passed for this order, claim and items; give the amount asked for, or else "
        "default_amount_paise. Do not use when one is under way; use get_refund_status. Returns refund_id "
        "and status.",
        # One attempt makes one refund, even if a crash has it run again. `refund_…` binds at confirmation.
        key=lambda caller, _: idempotency.key("propose", caller.binding.attempt_id, "attempt"),
        rate=Rate("refund proposals for one customer", limit=30, window_s=600),
        switch=Switch.Kind.PAYOUTS,
    ),
]
