"""A reviewer approves, edits or rejects the revision that they saw. The console and the API both come here."""

from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from approvals import packets, triggers
from approvals.models import ApprovalPacket, Decision, Revision
from approvals.triggers import Trigger
from refunds import assessments, ledger, locks, notices
from refunds.assessments import Judgement
from refunds.eligibility import Denial, Facts
from refunds.models import Assessment, Refund, Status
from tenants import leases
from tenants.errors import Conflict, Forbidden, Refused
from tenants.staff import Permission, Staff


@dataclass(frozen=True)
class EditPreview:
    judgement: Judgement
    triggers: list[Trigger]

    @property
    def pays_now(self) -> bool:
        return not self.triggers


def approve(packet: ApprovalPacket, *, reviewer: Staff, revision: int, note: str = "") -> ApprovalPacket:
    with transaction.atomic():
        packet, seen = _lock(packet, reviewer, revision)
        _check_independent(reviewer, packet.refund, seen)
        if judgement := ledger.recheck(packet.refund, Assessment.Stage.APPROVAL):
            _check_note(judgement.facts, note)
            _record("approval.approved", Decision.Kind.APPROVE, seen, reviewer, judgement.facts, note=note)
            _release(packet, reviewer)
            return packet
    # Raised after the commit, because the refund has been closed and must stay closed.
    raise Conflict(
        "no_longer_eligible",
        "The order has been refunded or disputed since this packet was made. "
        "Nothing was paid: the refund is closed, and the customer has been told.",
    )


@transaction.atomic
def edit(
    packet: ApprovalPacket, *, reviewer: Staff, revision: int, amount_paise: int, note: str = ""
) -> ApprovalPacket:
    """Change the amount, and send the result through the gate from the top."""
    packet, seen = _lock(packet, reviewer, revision)
    preview = preview_edit(packet.refund, amount_paise)
    facts = preview.judgement.facts
    if preview.pays_now:  # then this edit is an approval too, under all the rules for one
        _check_independent(reviewer, packet.refund, seen)
        _check_note(facts, note)
    assessments.keep(packet.refund, Assessment.Stage.EDIT, preview.judgement)
    ledger.change_amount(packet.refund, amount_paise)
    packets.add_revision(packet, preview.judgement, preview.triggers, editor=reviewer.user)
    _record("approval.edited", Decision.Kind.EDIT, seen, reviewer, facts, note=note, paid_now=preview.pays_now)
    if preview.pays_now:
        _release(packet, reviewer)
    return packet


def preview_edit(refund: Refund, amount_paise: int) -> EditPreview:
    """What an edit would do. The form asks this beforehand, and `edit` asks it again under the lock."""
    ledger.check_amount(amount_paise)
    if amount_paise == refund.amount_paise:
        raise Refused("amount_unchanged", "That is the amount under review. Approve it, or enter another.")
    judgement = assessments.judge_again(refund, amount_paise=amount_paise)
    if judgement.verdict.denial == Denial.AMOUNT_TOO_HIGH:
        raise ledger.too_high(refund.order, judgement.verdict.most_paise)
    if not judgement.verdict.is_eligible:
        raise Conflict("no_longer_eligible", "The order has since been refunded or disputed. Reject this refund.")
    return EditPreview(judgement, triggers.fired(judgement.policy, judgement.facts))


@transaction.atomic
def reject(
    packet: ApprovalPacket, *, reviewer: Staff, revision: int, customer_reason: str, note: str = ""
) -> ApprovalPacket:
    packet, seen = _lock(packet, reviewer, revision)
    if not (customer_reason := customer_reason.strip()):
        raise Refused("reason_needed", "Write the reason that the customer will be given.")
    facts = packets.contents_of(seen).facts
    _record("approval.rejected", Decision.Kind.REJECT, seen, reviewer, facts, note=note, reason=customer_reason)
    leases.reschedule(packet, after=None)
    ledger.close(packet.refund, Status.REJECTED, actor=reviewer.email)
    notices.tell(packet.refund, "rejected", why=customer_reason)
    return packet


def _lock(packet: ApprovalPacket, reviewer: Staff, revision: int) -> tuple[ApprovalPacket, Revision]:
    reviewer.require(Permission.DECIDE)
    refund = locks.refund(packet.refund_id)
    packet = ApprovalPacket.objects.get(pk=packet.pk)
    packet.refund = refund
    if packet.state != ApprovalPacket.State.PENDING:
        raise Conflict("already_decided", f"{_what_happened(packet)} Your decision changed nothing.")
    if revision != packet.revision:
        raise Conflict(
            "stale_revision",
            f"{_what_happened(packet)} Look at revision {packet.revision} before you decide.",
        )
    return packet, packet.revisions.get(number=revision)


def _what_happened(packet: ApprovalPacket) -> str:
    if packet.state == ApprovalPacket.State.CLOSED:
        withdrawn = packet.refund.status == Status.WITHDRAWN
        return "The customer withdrew this refund." if withdrawn else "This refund is no longer eligible."
    last = Decision.objects.filter(revision__packet=packet).select_related("reviewer").last()
    if last is None:
        return "This packet has no such revision."
    at = timezone.localtime(last.created_at)
    return f"{last.reviewer.email} {last.get_kind_display()} this refund at {at:%H:%M on %d %b}."


def _check_independent(reviewer: Staff, refund: Refund, seen: Revision) -> None:
    if refund.raised_by == reviewer.email:
        raise Forbidden("own_refund", "You raised this refund, so someone else must approve it.")
    if seen.editor_id == reviewer.user.pk and not reviewer.tenant.editor_may_approve:
        raise Forbidden("own_edit", "You made this revision, so someone else must approve it.")


def _check_note(facts: Facts, note: str) -> None:
    if (warning := packets.past_the_evidence(facts)) and not note.strip():
        raise Refused("note_needed", f"{warning} Add a note that says why more should be paid.")


def _record(
    action: str,
    kind: Decision.Kind,
    seen: Revision,
    reviewer: Staff,
    facts: Facts,
    *,
    note: str,
    reason: str = "",
    **details: object,
) -> None:
    refund = seen.packet.refund
    Decision.objects.create(
        revision=seen,
        kind=kind,
        reviewer=reviewer.user,
        amount_paise=refund.amount_paise,
        note=note.strip(),
        customer_reason=reason,
    )
    ledger.record(
        action,
        refund,
        actor=reviewer.email,
        packet_id=seen.packet_id,
        revision=seen.number,
        reviewer=reviewer.email,
        original_amount_paise=refund.proposed_paise,
        previous_amount_paise=seen.amount_paise,
        reviewed_amount_paise=refund.amount_paise,
        past_the_evidence=packets.past_the_evidence(facts) is not None,
        **details,
    )


def _release(packet: ApprovalPacket, reviewer: Staff) -> None:
    leases.reschedule(packet, after=None)
    ledger.release(packet.refund, actor=reviewer.email)
