"""Builds what a reviewer sees from the records, and freezes it."""

from datetime import date, datetime, timedelta
from typing import TypeVar

from django.db.models import QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone
from pydantic import BaseModel

from approvals import alerts, rota
from approvals.models import ApprovalPacket, Revision
from approvals.triggers import Trigger
from refunds import notices
from refunds.claims.amounts import Line, lines_of
from refunds.claims.kinds import CLAIMS, MEANT_BY
from refunds.eligibility import Facts
from refunds.ledger import balances, transitions
from refunds.ledger.assessments import Judgement
from refunds.models import Dispute, Reason, Refund, Status, Wait
from refunds.policy import versions as policy_versions
from tenants import audit
from tenants.models import User
from tenants.rupees import display
from tenants.scope import current_tenant

MOST_LINES = 20  # of a customer's earlier refunds, and of their disputes

Row = TypeVar("Row", bound=BaseModel)


class PaymentLine(BaseModel):
    reference: str
    captured_at: datetime
    captured_paise: int
    refunded_elsewhere_paise: int


class RefundLine(BaseModel):
    id: str
    order_number: str
    created_at: datetime
    amount_paise: int
    reason: str
    status: str
    claim: str = ""

    @property
    def label(self) -> str:
        return CLAIMS[self.claim or MEANT_BY[self.reason]].label


class DisputeLine(BaseModel):
    id: int  # its note is the shop's free text, so it stays in the row, where it can be erased
    order_number: str
    kind: str
    status: str
    amount_paise: int


class Contents(BaseModel):
    """Ids and figures only. Packets are stored for good, so a field that is added later needs a default."""

    order_number: str
    order_status: str
    order_total_paise: int
    customer_id: str
    tenure_months: int
    facts: Facts
    most_paise: int
    triggers: list[Trigger]
    citation: dict[str, str]
    policy_version: int
    payments: list[PaymentLine]
    earlier_refunds: list[RefundLine]
    disputes: list[DisputeLine]
    due_paise: int | None = None
    lines: list[Line] = []
    fee_paise: int = 0

    @property
    def warnings(self) -> list[str]:
        chargebacks = sum(dispute.kind == Dispute.Kind.CHARGEBACK for dispute in self.disputes)
        found = [
            past_the_evidence(self.facts),
            past_the_rule(self.facts, self.due_paise),
            chargebacks and f"This customer has {chargebacks} chargeback{pluralize(chargebacks)} on record.",
        ]
        return [warning for warning in found if warning]

    def is_past_the_rule(self, amount_paise: int) -> bool:
        return past_the_rule(self.facts.model_copy(update={"amount_paise": amount_paise}), self.due_paise) is not None

    def changes_since(self, earlier: "Contents") -> list[str]:
        figures = [
            ("Amount", earlier.facts.amount_paise or 0, self.facts.amount_paise or 0),
            ("Refundable balance", earlier.facts.balance_paise, self.facts.balance_paise),
            ("Evidence", earlier.facts.evidence_paise, self.facts.evidence_paise),
        ]
        before, after = ({trigger.name for trigger in contents.triggers} for contents in (earlier, self))
        return [
            *(f"{name}: {display(old)} → {display(new)}" for name, old, new in figures if old != new),
            *(f"New: {trigger}" for trigger in self.triggers if trigger.name not in before),
            *(f"No longer so: {trigger}" for trigger in earlier.triggers if trigger.name not in after),
        ]


def past_the_evidence(facts: Facts) -> str | None:
    """The warning for a duplicate that asks for more than the records prove."""
    amount_paise = facts.amount_paise or 0
    if facts.reason != Reason.DUPLICATE or amount_paise <= facts.evidence_paise:
        return None
    return f"The evidence supports {display(facts.evidence_paise)} of {display(amount_paise)}."


def past_the_rule(facts: Facts, due_paise: int | None) -> str | None:
    """The warning for an amount that staff have set above what the claim's rule gives."""
    if due_paise is None or (facts.amount_paise or 0) <= due_paise:
        return None
    return f"The rule gives {display(due_paise)} of {display(facts.amount_paise or 0)}."


def contents_of(revision: Revision) -> Contents:
    return Contents.model_validate(revision.contents)


def open_packet(refund: Refund, judgement: Judgement, fired: list[Trigger]) -> ApprovalPacket:
    tenant, now = current_tenant(), timezone.now()
    deadline = now + timedelta(seconds=tenant.review_timeout_s)
    timing = {"reviewer_role": rota.reviewer_role(tenant, now), "deadline": deadline, "due_at": deadline}
    if refund.status == Status.WAITING:  # it may have been approved before its wait, and that no longer stands
        packet, _ = ApprovalPacket.objects.update_or_create(refund=refund, defaults=timing | {"escalated_at": None})
        packet.refund, refund.released_by = refund, ""
    else:
        packet = ApprovalPacket.objects.create(refund=refund, **timing)
    add_revision(packet, judgement, fired, editor=None)
    transitions.set_status(
        refund,
        Status.AWAITING_APPROVAL,
        actor=audit.SYSTEM,
        packet_id=packet.pk,
        triggers=[trigger.name for trigger in fired],
        reviewer_role=packet.reviewer_role,
    )
    occasion = f"revision{packet.revision}" if packet.revision > 1 else ""
    if rota.is_anyone_on_duty(tenant, now):
        notices.notify(refund, "under_review", occasion=occasion, wait_s=tenant.review_timeout_s)
    else:
        expected = rota.answer_expected_in_office_hours(tenant, now)
        notices.notify(refund, "under_review_later", occasion=occasion, expected_at=expected.isoformat())
    alerts.call_reviewers(packet, "opened")
    return packet


def resume_review(refund: Refund, question: Wait) -> None:
    """The deadline stood still while the customer was asked."""
    packet = ApprovalPacket.objects.get(refund=refund)
    packet.refund = refund
    packet.deadline += timezone.now() - question.started_at
    packet.due_at = None if packet.escalated_at else packet.deadline
    packet.save(update_fields=["deadline", "due_at"])
    fired = [trigger.name for trigger in contents_of(packet.latest).triggers]
    transitions.set_status(refund, Status.AWAITING_APPROVAL, actor=audit.SYSTEM, packet_id=packet.pk, triggers=fired)
    event = "answered" if question.ending == Wait.Ending.MET else "unanswered"
    alerts.call_reviewers(packet, event, occasion=question.pk)


def add_revision(
    packet: ApprovalPacket, judgement: Judgement, fired: list[Trigger], *, editor: User | None
) -> Revision:
    if editor is None and packet.revision:  # the amount is still the last editor's, who must not approve it
        editor = packet.revisions.get(number=packet.revision).editor
    packet.revision += 1
    packet.save(update_fields=["revision"])
    return Revision.objects.create(
        packet=packet,
        number=packet.revision,
        amount_paise=packet.refund.amount_paise,
        contents=_gather(packet.refund, judgement, fired).model_dump(mode="json"),
        editor=editor,
    )


def _gather(refund: Refund, judgement: Judgement, fired: list[Trigger]) -> Contents:
    order = refund.order
    earlier = refund.customer.refunds.filter(confirmed_at__isnull=False, is_rehearsal=False).exclude(pk=refund.pk)
    balance = balances.of(order)
    for payment in balance.payments:  # the gateway may know of more than the shop has reported
        payment.refunded_elsewhere_paise = balance.elsewhere[payment.pk]
    disputes = Dispute.objects.filter(order__customer=refund.customer)
    return Contents(
        order_number=order.number,
        order_status=order.status,
        order_total_paise=order.total_paise,
        customer_id=refund.customer_id,
        tenure_months=_whole_months(refund.customer.since, judgement.facts.requested_on),
        facts=judgement.facts,
        most_paise=judgement.verdict.most_paise,
        due_paise=judgement.verdict.due_paise,
        lines=lines_of(refund),
        fee_paise=refund.fee_paise,
        triggers=fired,
        citation=policy_versions.citation(judgement.policy, judgement.verdict.clause),
        policy_version=judgement.policy.version,
        payments=[PaymentLine.model_validate(p, from_attributes=True) for p in balance.payments],
        earlier_refunds=_lines(RefundLine, earlier.order_by("-created_at")),
        disputes=_lines(DisputeLine, disputes.order_by("-pk")),
    )


def _lines(line: type[Row], rows: QuerySet) -> list[Row]:
    names = list(line.model_fields)
    newest = rows.values_list(*(name.replace("order_number", "order__number") for name in names))[:MOST_LINES]
    return [line(**dict(zip(names, row, strict=True))) for row in newest]


def _whole_months(start: date, end: date) -> int:
    return max((end.year - start.year) * 12 + end.month - start.month - (end.day < start.day), 0)
