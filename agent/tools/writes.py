"""Classes 2 to 4: tools with effects. `safeguards.run` is the only way into them."""

import hashlib
from typing import Annotated

from django.utils.translation import gettext
from pydantic import Field

from agent import output_check
from agent.models import RefundOrigin
from agent.tools.reads import ReasonName, describe
from agent.tools.spec import Arguments, Binding, BlastRadius, Caller, CustomerId, IgnoredKey, OrderId, Result, Tool
from approvals import gate
from refunds import assessments, notices, policies
from refunds.models import ACCEPTED, Consent, Order, Policy, Reason, Refund
from tenants import audit, idempotency, outbox, work
from tenants.errors import Conflict, Refused
from tenants.models import Email, Switch, WorkItem
from tenants.rates import Rate

CONFIRMATIONS = ("paid", "paid_edited", "paid_by_transfer", "rehearsed")


class HandOff(Arguments):
    summary: Annotated[str, Field(min_length=1, max_length=2000)]
    idempotency_key: IgnoredKey = ""


def hand_off(caller: Caller, args: HandOff) -> Result:
    case = work.open_item(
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
    elif objection := output_check.objection(args.body, caller.binding.known):
        raise Refused("text_refused", f"The output check refused this text: {objection}")
    else:
        email = outbox.queue(
            key=_email_key(caller, args),
            to=customer.email,
            subject=gettext("About your question"),
            body=notices.letter(customer.name, args.body),
            customer_id=customer.pk,
            actor=audit.AGENT,
        )
    return {"status": str(email.status), "idempotency_key": email.key}


def _email_key(caller: Caller, args: SendEmail) -> str:
    if refund := _refund_of(caller):
        return _confirmation_key(refund)
    text = hashlib.sha256(f"{caller.binding.session_id}:{args.body}".encode()).hexdigest()[:16]
    return idempotency.key("email", text, "answer")


def _confirmation_key(refund: Refund) -> str:
    """A refund that bounced may have been confirmed twice, and the later word stands."""
    told = refund.notices.filter(template__in=CONFIRMATIONS).last()
    return told.key if told else notices.key(refund, "paid")


def _refund_of(caller: Caller) -> Refund | None:
    refund_id = caller.binding.refund_id
    return caller.customer.refunds.filter(pk=refund_id).first() if refund_id else None


class IssueRefund(Arguments):
    order_id: OrderId
    amount_paise: Annotated[int, Field(ge=Refund.SMALLEST_PAISE, le=Refund.LARGEST_PAISE)]
    reason: ReasonName
    idempotency_key: IgnoredKey = ""
    rationale: Annotated[str, Field(max_length=1000, description="One sentence for the reviewer.")] = ""


def issue_refund(caller: Caller, args: IssueRefund) -> Result:
    binding, order = caller.binding, caller.order(args.order_id)
    policy = policies.of(caller.customer)
    reason = _as_heard(binding, order, policy, Reason(args.reason))
    # Where policy asks for no confirmation, the customer's own words take its place. A model's never do.
    could_be_waived = not policy.needs_confirmation and binding.heard_order_id == order.number
    is_as_asked = could_be_waived and args.amount_paise == _asked_paise(binding, order, policy, reason)
    refund = gate.request(
        order,
        reason=reason,
        amount_paise=args.amount_paise,
        actor=audit.AGENT,
        rationale=args.rationale,
        consent=Consent.WAIVED if is_as_asked else binding.consent,
        asked_paise=binding.heard_amount_paise,
    )
    RefundOrigin.objects.create(refund=refund, session_id=binding.session_id, turn_id=binding.turn_id)
    return {"order_id": order.number, **describe(refund)}


def _as_heard(binding: Binding, order: Order, policy: Policy, label: Reason) -> Reason:
    """Relabelling what the customer plainly said would slip past review, the courtesy total or spent evidence."""
    reason = binding.heard_reason or label
    overrides = reason != label and assessments.judge_request(order, policy, reason=reason).verdict.is_eligible
    return reason if overrides else label


def _asked_paise(binding: Binding, order: Order, policy: Policy, reason: Reason) -> int:
    verdict = assessments.judge_request(order, policy, reason=reason).verdict
    return binding.heard_amount_paise or (verdict.most_paise if binding.heard_everything else verdict.offer_paise)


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
        "Emails the address on file. Use when asked for a policy answer in writing. Do not use when "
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
        "check_eligibility passed for this order and reason; give the amount asked for, or else "
        "default_amount_paise. Do not use when one is under way; use get_refund_status. Returns refund_id "
        "and status.",
        # One attempt makes one refund, even if a crash has it run again. `refund_…` binds at confirmation.
        key=lambda caller, _: idempotency.key("propose", caller.binding.attempt_id, "attempt"),
        rate=Rate("refund proposals for one customer", limit=30, window_s=600),
        switch=Switch.Kind.PAYOUTS,
    ),
]
