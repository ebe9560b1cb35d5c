"""What the ledger tells a customer: a template's name and its values, written with the change itself.

The chat shows a notice by finding it; email goes through the outbox under the same key.
"""

from collections import Counter
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from refunds.claims.kinds import Claim
from refunds.eligibility import Denial, Facts, Verdict
from refunds.models import BatchLine, Consent, Leg, Notice, Order, Payment, Refund, Status, Wait, WaitingFor
from refunds.notices import claim_values, staff_mail, wait_wording, wording
from tenants.database import insert_if_new
from tenants.jobs import idempotency, outbox, switches
from tenants.models import Switch
from tenants.scope import current_tenant

_STATUS_TEMPLATES: dict[str, str] = {
    Status.AWAITING_CUSTOMER: "is_proposed",
    Status.AWAITING_APPROVAL: "is_under_review",
    Status.WAITING: "next_in_line",
    Status.UNKNOWN: "is_unknown",
    Status.FAILED: "failed",
    Status.DENIED: "is_declined",
    Status.REJECTED: "is_declined",
    Status.WITHDRAWN: "is_withdrawn",
}


def notify(refund: Refund, template: str, *, occasion: str = "", **values: Any) -> None:
    """Write a notice about a locked refund. A repeat does nothing, unless it names a new `occasion`."""
    its_key = "_".join(filter(None, [key(refund, template), occasion]))
    notice = Notice(key=its_key, refund=refund, template=template, values=_figures(refund, template) | values)
    if insert_if_new(notice) and refund.confirmed_at and template in wording.SUBJECTS:
        _email(notice, refund.order)


def notify_proposal(refund: Refund, verdict: Verdict, *, is_capped: bool) -> None:
    values = claim_values.of_proposal(refund, verdict)
    notify(refund, "proposed_less" if is_capped else "proposed", **values)


def notify_denial(refund: Refund, facts: Facts, verdict: Verdict) -> None:
    template, values = claim_values.of_denial(refund.order, facts, verdict)
    if verdict.denial == Denial.EXCLUDED:
        values |= claim_values.of_exclusion(refund, facts, verdict)
    notify(refund, template, **values)


def notify_of_wait(wait: Wait, *, is_reminder: bool = False) -> None:
    """Ask whoever can end it. For a cancellation that is the shop, and the customer hears only once."""
    if wait.kind == WaitingFor.CANCELLATION:
        staff_mail.ask_to_stop(wait, is_reminder=is_reminder)
        if is_reminder:
            return
    if wait.refund is None:
        notify_about(wait, "cancelling")
    else:
        marks = {"is_reminder": True} if is_reminder else {}
        template, occasion = wait_wording.template_for(wait.kind), "_".join([wait.pk, *marks])
        notify(wait.refund, template, occasion=occasion, **_values_of(wait), **marks)


def notify_about(wait: Wait, template: str) -> None:
    if wait.refund:
        notify(wait.refund, template, occasion=wait.pk)
        return
    about = {"order": wait.order, "conversation_id": wait.conversation_id, "values": {"order": wait.order.number}}
    its_key = idempotency.key(f"notify_{template}", wait.order.number, wait.pk)
    _email(Notice.objects.create(key=its_key, template=template, **about), wait.order)


def key(refund: Refund, template: str) -> str:
    """`notify_refund_448100` for the confirmation; other events are named in its place."""
    event = "refund" if template in ("paid", "paid_edited") else template.replace("_", "")
    if not refund.confirmed_at:  # an unconfirmed refund must not use up the order's keys
        return idempotency.key(f"notify_{event}", refund.order.number, refund.pk)
    return idempotency.key(f"notify_{event}", refund.order.number, ordinal=refund.ordinal)


def status_text(refund: Refund) -> str:
    """A refund's present status as a sentence, in the active language."""
    if refund.waiting_for and (wait := refund.waits.filter(ending="").first()):
        ask = wait_wording.template_for(wait.kind)
        return wording.render(ask, _figures(refund, ask) | _values_of(wait))
    if template := _STATUS_TEMPLATES.get(refund.status, "rehearsed" if refund.is_rehearsal else None):
        return wording.render(template, _figures(refund, template))
    parts: Counter[tuple[str, str]] = Counter()  # its legs may have gone different ways
    for leg in refund.live_legs():
        parts[_template_of(refund, leg), leg.bank_reference if leg.is_transfer else ""] += leg.amount_paise
    return " ".join(
        wording.render(template, _figures(refund, template) | {"amount_paise": paise, "bank_reference": reference})
        for (template, reference), paise in parts.items()
    )


def waiting_template(*, is_held: bool) -> str:
    """What to say of a refund that is approved and not yet sent."""
    return "held" if is_held else "queued"


def manual_template(refund: Refund, leg: Leg) -> str:
    """What to say of a leg that is left to finance."""
    has_details = leg.payment.method == Payment.Method.COD and refund.payout_details.filter(is_current=True).exists()
    return "awaits_transfer" if has_details else "is_with_finance"


def _values_of(wait: Wait) -> dict[str, Any]:
    tenant = current_tenant()
    values = {
        "deadline_on": tenant.local_date(wait.deadline).isoformat(),
        "question": wait.question,
        "instructions": wait.kind == WaitingFor.RETURN and tenant.return_instructions,
        "was_refused": wait.refund and wait.refund.batch_lines.filter(result=BatchLine.Result.FAILED).exists(),
    }
    return {name: value for name, value in values.items() if value}


def _template_of(refund: Refund, leg: Leg) -> str:
    if leg.is_transfer:
        return "paid_by_transfer"
    if leg.status == Leg.Status.MANUAL:
        return manual_template(refund, leg)
    if leg.holdup:
        return wording.HOLDUPS[leg.holdup]
    if leg.status in (Leg.Status.PENDING, Leg.Status.PROCESSED):
        return "paid"
    return waiting_template(is_held=switches.is_set(Switch.Kind.PAYOUTS))


def _figures(refund: Refund, template: str) -> dict[str, Any]:
    account = refund.gateway_account if template in wording.PAID_BY_GATEWAY else None
    marks = {
        "is_test": account and account.is_sandbox and not account.is_demo,
        "is_unasked": refund.consent in (Consent.STAFF, Consent.EXCEPTION),
    }
    return {name: True for name in marks if marks[name]} | {
        "order": refund.order.number,
        "amount_paise": refund.amount_paise,
        "reason": refund.reason,
        "claim": Claim.of(refund).name,
        "reference": refund.pk,
    }


def _email(notice: Notice, order: Order) -> None:
    customer = order.customer
    with translation.override(customer.language):
        subject, text = wording.subject(notice.template, notice.values), wording.render(notice.template, notice.values)
        if notice.template in wait_wording.LEAD_TO_THE_CHAT:
            url = settings.NIMBUS_BASE_URL + reverse("chat_page", args=[current_tenant().slug, notice.refund_id])
            text += "\n\n" + wording.fill(wait_wording.OPEN_THE_CHAT, {"url": url})
        body = letter(customer.name, text)
    outbox.queue(
        key=notice.key,
        to=customer.email,
        subject=subject,
        body=body,
        customer_id=customer.pk,
        order_number=order.number,
    )


def letter(name: str, text: str) -> str:
    return render_to_string("refunds/emails/letter.txt", {"name": name, "text": text, "shop": current_tenant().name})
