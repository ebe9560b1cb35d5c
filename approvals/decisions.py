"""A reviewer approves, edits, rejects or asks about the revision that they saw, from the console or the API."""

from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from approvals import alerts, authority, outcomes, packets, triggers
from approvals.models import ApprovalPacket, Decision, Note, Revision
from approvals.outcomes import Outcome
from approvals.triggers import Trigger
from approvals.waits import reasons
from refunds import eligibility, notices
from refunds.claims import explanations
from refunds.eligibility import Denial, Facts
from refunds.ledger import assessments, locks, transitions, waits
from refunds.ledger.assessments import Judgement
from refunds.models import Assessment, Status, WaitingFor
from tenants.access import release_limits
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict, Refused
from tenants.jobs import leases
from tenants.rupees import display


@dataclass(frozen=True)
class EditPreview:
    amount_paise: int
    judgement: Judgement
    triggers: list[Trigger]
    outcome: Outcome  # unless it is reviewed again, the edit is an approval too, under all the rules for one
    leaves_nobody_to_approve: bool
    needs_note: bool


def approve(
    packet: ApprovalPacket, *, reviewer: Staff, revision: int, note: str = "", foretold: str | None = None
) -> ApprovalPacket:
    """`foretold` is the `Outcome` that the reviewer was shown. If it no longer holds, nothing is done."""
    with transaction.atomic():
        packet, seen = _lock(packet, reviewer, revision)
        if objection := authority.objection(reviewer, seen):
            raise objection
        outcome = preview_approval(seen, assessments.judge_again(packet.refund))
        outcomes.check(outcome, foretold=foretold)
        if judgement := transitions.recheck(packet.refund, Assessment.Stage.APPROVAL):
            _check_note(judgement, seen, note)
            if outcome.releases:
                _record("approval.approved", Decision.Kind.APPROVE, seen, reviewer, judgement.facts, note=note)
                _release(packet, reviewer, judgement)
            else:
                _record_first_approval(seen, reviewer, judgement.facts, note=note)
        if judgement or foretold == Outcome.CLOSED:
            return packet
    # Raised after the commit, because the refund has been closed and must stay closed.
    raise Conflict(
        "no_longer_eligible",
        "The order's records have changed since this packet was made, and it is no longer eligible. "
        "Nothing was paid: the refund is closed, and the customer has been told.",
    )


def preview_approval(seen: Revision, live: Judgement) -> Outcome:
    """What approving would do. The packet's page asks this beforehand, and `approve` asks it again under the lock."""
    if live.verdict.denial == Denial.AMOUNT_TOO_HIGH:
        most = display(live.verdict.most_paise)
        raise Conflict("balance_changed", f"Only {most} of this order is refundable now. Edit it to {most} or less.")
    if not live.verdict.is_eligible:
        return Outcome.CLOSED
    if authority.needs_another_after_this(seen):
        return Outcome.FIRST_APPROVAL
    return outcomes.of_releasing(live, seen.packet.refund)


@transaction.atomic
def edit(
    packet: ApprovalPacket,
    *,
    reviewer: Staff,
    revision: int,
    amount_paise: int,
    note: str = "",
    foretold: str | None = None,
) -> ApprovalPacket:
    """Change the amount, and send the result through the gate from the top. `foretold` is as for `approve`."""
    packet, seen = _lock(packet, reviewer, revision)
    preview = preview_edit(seen, amount_paise, reviewer=reviewer)
    outcomes.check(preview.outcome, foretold=foretold)
    facts = preview.judgement.facts
    if preview.needs_note:
        _check_note(preview.judgement, seen, note)
    assessments.save_snapshot(packet.refund, Assessment.Stage.EDIT, preview.judgement)
    transitions.change_amount(packet.refund, amount_paise, preview.judgement)
    revised = packets.add_revision(packet, preview.judgement, preview.triggers, editor=reviewer.user)
    flags = {"paid_now": preview.outcome.releases, "just_under_the_threshold": _is_just_under(seen, amount_paise)}
    _record("approval.edited", Decision.Kind.EDIT, seen, reviewer, facts, note=note, reason="", **flags)
    match preview.outcome:
        case Outcome.PAID | Outcome.HELD | Outcome.WAITS:
            _release(packet, reviewer, preview.judgement)
        case Outcome.FIRST_APPROVAL:
            _record_first_approval(revised, reviewer, facts, note="")
        case Outcome.REVIEWED_AGAIN:
            alerts.call_reviewers(packet, "edited")
    return packet


def preview_edit(seen: Revision, amount_paise: int, *, reviewer: Staff) -> EditPreview:
    """What an edit would do. The form asks this beforehand, and `edit` asks it again under the lock."""
    refund = seen.packet.refund
    transitions.check_amount(amount_paise)
    if amount_paise == refund.amount_paise:
        raise Refused("amount_unchanged", "That is the amount under review. Approve it, or enter another.")
    judgement = assessments.judge_again(refund, amount_paise=amount_paise)
    if judgement.verdict.denial == Denial.AMOUNT_TOO_HIGH:
        raise transitions.too_high(refund.order, judgement.verdict.most_paise)
    if not judgement.verdict.is_eligible:
        why = explanations.of_verdict(judgement.facts, judgement.verdict)
        raise Conflict("no_longer_eligible", f"It is no longer eligible. {why} Reject this refund.")
    if fired := triggers.fired(judgement.policy, judgement.facts):
        outcome = Outcome.REVIEWED_AGAIN
        fired += [trigger for trigger in reasons.about_all(refund) if trigger not in fired]
    elif objection := authority.objection(reviewer, seen, edited_paise=amount_paise):
        raise objection
    elif release_limits.needs_two(amount_paise):
        outcome = Outcome.FIRST_APPROVAL
    else:
        outcome = outcomes.of_releasing(judgement, refund)
    can_end = outcome.releases or authority.can_be_approved_after_edit(
        refund, amount_paise, editor=reviewer, is_first_approval=outcome == Outcome.FIRST_APPROVAL
    )
    needs_note = not fired and why_a_note_is_needed(judgement, seen) is not None
    return EditPreview(amount_paise, judgement, fired, outcome, not can_end, needs_note)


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
    transitions.close(packet.refund, Status.REJECTED, actor=reviewer.email)
    notices.notify(packet.refund, "rejected", why=customer_reason)
    return packet


@transaction.atomic
def ask(packet: ApprovalPacket, *, reviewer: Staff, revision: int, question: str) -> ApprovalPacket:
    """Put a question to the customer, by chat and email. The deadline pauses until they answer."""
    packet, _ = _lock(packet, reviewer, revision)
    if not (question := question.strip()):
        raise Refused("question_needed", "Write the question that the customer will be asked.")
    leases.reschedule(packet, after=None)
    waits.start(packet.refund, WaitingFor.CUSTOMER, actor=reviewer.email, question=question)
    return packet


@transaction.atomic
def add_note(packet: ApprovalPacket, *, author: Staff, text: str) -> Note:
    author.require(Permission.HANDLE_CASES)
    if not (text := text.strip()):
        raise Refused("note_empty", "The note is empty.")
    note = Note.objects.create(packet=packet, author=author.user, text=text)
    transitions.record("approval.noted", packet.refund, actor=author.email, packet_id=packet.pk, note_id=note.pk)
    return note


def still_open(packet: ApprovalPacket, revision: int) -> Revision:
    """The revision that a reviewer is looking at, or a `Conflict` that says who got there first."""
    if packet.state != ApprovalPacket.State.PENDING:
        raise Conflict("already_decided", f"{_what_happened(packet)} A decision now changes nothing.")
    if revision != packet.revision:
        raise Conflict(
            "stale_revision",
            f"{_what_happened(packet)} Look at revision {packet.revision} before you decide.",
        )
    return packet.revisions.get(number=revision)


def why_a_note_is_needed(live: Judgement, seen: Revision) -> str | None:
    """Paying more than the evidence or the rule allows is an exception, as is paying against newer records."""
    if doubts := live.doubts_about_the_claim(packets.contents_of(seen).facts):
        return " ".join(doubts)
    if live.verdict.needs and (warning := reasons.paying_without_the_goods(seen.packet.refund)):
        return warning
    return packets.past_the_evidence(live.facts) or packets.past_the_rule(live.facts, live.verdict.due_paise)


def _lock(packet: ApprovalPacket, reviewer: Staff, revision: int) -> tuple[ApprovalPacket, Revision]:
    reviewer.require(Permission.DECIDE)
    refund = locks.refund(packet.refund_id)
    packet = ApprovalPacket.objects.get(pk=packet.pk)
    packet.refund = refund
    return packet, still_open(packet, revision)


def _what_happened(packet: ApprovalPacket) -> str:
    if packet.state == ApprovalPacket.State.CLOSED:
        withdrawn = packet.refund.status == Status.WITHDRAWN
        return "The customer withdrew this refund." if withdrawn else "This refund is no longer eligible."
    if packet.state == ApprovalPacket.State.WAITING:
        return "The customer has been asked a question."
    before = packet.revisions.filter(number=packet.revision - 1).first()
    if packet.state == ApprovalPacket.State.PENDING and before and not before.was_edited:
        return "It has come back for review after a wait."
    last = Decision.objects.filter(revision__packet=packet).select_related("reviewer").last()
    if last is None:
        return "This packet has no such revision."
    at = timezone.localtime(last.created_at)
    return f"{last.reviewer.email} {last.get_kind_display()} this refund at {at:%H:%M on %d %b}."


def _is_just_under(seen: Revision, amount_paise: int) -> bool:
    """Whether an edit brings a total that had passed its limit to within a tenth below it."""
    cut_paise = seen.amount_paise - amount_paise
    return any(
        0 <= (trigger.limit_paise - (trigger.total_paise - cut_paise)) * 10 <= trigger.limit_paise
        for trigger in packets.contents_of(seen).triggers
        if trigger.limit_paise
    )


def _check_note(live: Judgement, seen: Revision, note: str) -> None:
    if (warning := why_a_note_is_needed(live, seen)) and not note.strip():
        raise Refused("note_needed", f"{warning} Add a note that says why it should be paid.")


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
    transitions.record(
        action,
        refund,
        actor=reviewer.email,
        packet_id=seen.packet_id,
        revision=seen.number,
        packet_sha256=seen.sha256,
        reviewer=reviewer.email,
        original_amount_paise=refund.proposed_paise,
        previous_amount_paise=seen.amount_paise,
        reviewed_amount_paise=refund.amount_paise,
        past_the_evidence=packets.past_the_evidence(facts) is not None,
        past_the_rule=packets.past_the_rule(facts, eligibility.decide(refund.policy, facts).due_paise) is not None,
        **details,
    )


def _record_first_approval(seen: Revision, reviewer: Staff, facts: Facts, *, note: str) -> None:
    _record("approval.first_approved", Decision.Kind.FIRST_APPROVAL, seen, reviewer, facts, note=note)
    alerts.call_reviewers(seen.packet, "second", occasion=f"{seen.number}_{reviewer.user.pk}")


def _release(packet: ApprovalPacket, reviewer: Staff, judgement: Judgement) -> None:
    leases.reschedule(packet, after=None)
    if not waits.start_next(packet.refund, judgement, passed_by=reviewer.email):
        transitions.release(packet.refund, actor=reviewer.email)
