"""How finance ends a refund that a gateway did not pay.

Every way starts from legs that are known to have paid nothing. An `unknown` leg becomes one only in `give_up`.
"""

import re
from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from refunds import gateways, notices
from refunds.gateways import OutcomeUnknown
from refunds.ledger import assessments, balances, locks, transitions
from refunds.models import Assessment, Leg, Refund, Settlement, Status
from refunds.payouts import gateway_sync, leg_status, restore_recovery, send
from tenants.access import release_limits, staff
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict, Forbidden, Refused
from tenants.jobs import idempotency, leases, outbox
from tenants.models import Role
from tenants.rupees import display
from tenants.scope import current_tenant

UNPAID = (Leg.Status.FAILED, Leg.Status.MANUAL)
QUIET_AFTER = timedelta(hours=1)  # long enough for a request that timed out to have ended at the gateway
LONGEST_NOTE = 500

Kind = Settlement.Kind
State = Settlement.State


def doubts(refund: Refund) -> list[str]:
    """What finance should weigh before it pays a released refund some other way."""
    return assessments.doubts_since_release(refund, assessments.judge_again(refund))


def check_before_paying(refund: Refund, *, by: Staff) -> None:
    """A transfer is recorded after the bank has made it, when a refusal would come too late to save the money."""
    by.require(Permission.SETTLE)
    _ask_the_gateway(refund, must_answer=True)
    _check_not_in_a_batch(refund)
    check_payable(Refund.objects.get(pk=refund.pk), by=by)


def check_payable(current: Refund, *, by: Staff) -> list[Leg]:
    """By the records alone. Returns the legs that a transfer would pay."""
    legs = legs_to_settle(current)
    check_still_owed(current, legs)
    if warning := restore_recovery.why_it_may_be_paid_already(current):
        raise Conflict("may_be_paid_already", warning)
    release_limits.require(by, sum(leg.amount_paise for leg in legs))
    release_limits.require_no_hold()
    if warnings := doubts(current):
        raise Conflict("in_doubt", f"It still fits the balance, but may no longer be owed. {' '.join(warnings)}")
    return legs


def read_bank_reference(text: str) -> str:
    reference = "".join(text.split()).upper()
    if not re.fullmatch(r"[A-Z0-9][A-Z0-9/-]{5,39}", reference):
        raise Refused("reference_unreadable", "Enter the bank's reference (the UTR): 6 to 40 letters and digits.")
    return reference


def record_transfer(refund: Refund, *, by: Staff, bank_reference: str, shown_paise: int) -> Settlement:
    bank_reference = read_bank_reference(bank_reference)
    try:
        return _record(refund, Kind.TRANSFER, by=by, bank_reference=bank_reference, note="", shown_paise=shown_paise)
    except IntegrityError:
        raise Conflict("reference_used", f"Transfer {bank_reference} is already recorded for another refund.") from None


def record_cancellation(refund: Refund, *, by: Staff, note: str, shown_paise: int) -> Settlement:
    """For money that is no longer owed, as when the customer has had it by a chargeback or from the dashboard."""
    if not note.strip():
        raise Refused("note_needed", "Write why this money is no longer owed.")
    return _record(refund, Kind.CANCELLATION, by=by, bank_reference="", note=note, shown_paise=shown_paise)


def approve(settlement: Settlement, *, by: Staff) -> None:
    by.require(Permission.SETTLE)
    _check_undecided(settlement)
    _check_is_second_person(settlement, by)
    _ask_the_gateway(settlement.refund)
    with transaction.atomic():
        refund = locks.refund(settlement.refund_id)
        _decide(settlement, refund, State.APPROVED, by=by)
        check_authority(settlement, by)
        legs = legs_to_settle(refund)
        if sorted(leg.pk for leg in legs) != settlement.leg_ids:
            raise Conflict("refund_changed", "What is owed has changed since this was recorded. Discard it.")
        if settlement.kind == Kind.TRANSFER:
            check_still_owed(refund, legs)
            pay_by_transfer(refund, legs, settlement)
        else:
            _cancel(refund, legs, settlement)


def objection(settlement: Settlement, approver: Staff) -> Refused | None:
    """Why this person may not approve it now, so that the page offers no button that would be refused."""
    try:
        _check_is_second_person(settlement, approver)
        check_authority(settlement, approver)
    except Refused as refusal:
        return refusal
    return None


@transaction.atomic
def discard(settlement: Settlement, *, by: Staff) -> None:
    by.require(Permission.SETTLE)
    refund = locks.refund(settlement.refund_id)
    _decide(settlement, refund, State.DISCARDED, by=by)
    for leg in refund.live_legs():  # whatever the shop has reported meanwhile was not this transfer after all
        balances.record_reported_refunds(leg.payment, 0)


def send_again(refund: Refund, *, by: Staff, shown_paise: int, shown_doubts: Collection[str] = ()) -> None:
    """One person is enough: the refund is already approved, and can only go back to the payment that it came from."""
    by.require(Permission.SETTLE)
    _ask_the_gateway(refund)
    with transaction.atomic():
        refund = locks.refund(refund.pk)
        check_nothing_waits(refund)
        legs = [leg for leg in legs_to_settle(refund) if not send.why_not_by_gateway(refund, leg.payment)]
        if not legs:
            raise Conflict("no_gateway", "No gateway knows this payment. Record a bank transfer instead.")
        _check_as_shown(legs, shown_paise)
        check_still_owed(refund, legs)
        _set_doubts_aside(refund, legs, shown_doubts, by)
        others = transitions.open_refunds(refund.order).exclude(pk=refund.pk)
        if others.exclude(status=Status.FAILED).exists():
            raise Conflict("refund_in_progress", "This order has another refund in progress. Wait until it has ended.")
        leg_ids = [balances.replace(refund, leg).pk for leg in legs]
        refund.sent_at, refund.attempts = timezone.now(), 0  # the new legs get a day of their own
        refund.save()
        transitions.record("refund.sent_again", refund, actor=by.email, leg_ids=leg_ids)
        if refund.status != Status.QUEUED:
            transitions.set_status(refund, Status.QUEUED, actor=by.email)
        leg_status.close_cases(refund)
        leases.wake(refund)


@transaction.atomic
def clear_for_a_batch(refund: Refund, *, by: Staff, shown_doubts: Collection[str]) -> None:
    """Finance's word that a cash refund is owed in spite of the doubts that its page showed."""
    by.require(Permission.SETTLE)
    refund = locks.refund(refund.pk)
    check_still_owed(refund, legs := legs_to_settle(refund))
    _set_doubts_aside(refund, legs, shown_doubts, by)
    transitions.record("refund.doubts_set_aside", refund, actor=by.email)


def _set_doubts_aside(refund: Refund, legs: list[Leg], shown: Collection[str], by: Staff) -> None:
    judgement = assessments.judge_again(refund)
    if not set(assessments.doubts_since_release(refund, judgement)) <= set(shown):
        raise Conflict("in_doubt", "Nothing was sent: there is a new warning below. Read it before you decide.")
    release_limits.require(by, sum(leg.amount_paise for leg in legs))
    assessments.save_snapshot(refund, Assessment.Stage.APPROVAL, judgement)  # so that only newer doubts stop it


@transaction.atomic
def check_gateway_now(refund: Refund, *, by: Staff) -> None:
    """Bring the worker's next check forward, unless it is checking at this moment."""
    by.require(Permission.SETTLE)
    refund = locks.refund(refund.pk)
    if refund.released_by and refund.due_at and not refund.lease:
        leases.wake(refund)


def may_give_up(refund: Refund) -> bool:
    sent = [leg.sent_at for leg in refund.live_legs() if leg.status == Leg.Status.UNKNOWN and leg.sent_at]
    return bool(sent) and send.is_overdue(refund) and timezone.now() - max(sent) >= QUIET_AFTER


def give_up(refund: Refund, *, by: Staff) -> None:
    """Fail the `unknown` legs that the gateway's whole list, read now, does not have. Nothing is resending them."""
    by.require(Permission.SETTLE)
    if not may_give_up(refund):
        raise Conflict("too_early", "Only a refund whose outcome has been unknown for a day can be marked as failed.")
    assert refund.gateway_account
    legs = list(refund.legs.filter(status=Leg.Status.UNKNOWN))
    try:
        with gateways.calling():
            gateway = gateways.connect(refund.gateway_account)
            found = {leg.pk: gateway.find(send.instruction_for(refund, leg)) for leg in legs}
    except OutcomeUnknown as error:
        raise _unanswered(error) from None
    with transaction.atomic():
        refund = locks.refund(refund.pk)
        for leg in refund.legs.filter(pk__in=found, status=Leg.Status.UNKNOWN):
            if report := found[leg.pk]:
                leg_status.apply_report(refund, leg, report)
            else:
                leg.was_given_up, leg.failure = True, "A day after it was sent, the gateway had no record of it."
                leg_status.set_status(leg, Leg.Status.FAILED)
                transitions.record("refund.given_up", refund, actor=by.email, leg_id=leg.pk)
        leg_status.update_refund(refund, actor=by.email)


def _record(refund: Refund, kind: Kind, *, by: Staff, bank_reference: str, note: str, shown_paise: int) -> Settlement:
    by.require(Permission.SETTLE)
    if len(note := " ".join(note.replace("\0", " ").split())) > LONGEST_NOTE:
        raise Refused("note_too_long", f"Keep the note within {LONGEST_NOTE} characters.")
    _ask_the_gateway(refund)
    with transaction.atomic():
        refund = locks.refund(refund.pk)
        check_nothing_waits(refund)
        legs = legs_to_settle(refund)
        _check_as_shown(legs, shown_paise)
        if kind == Kind.TRANSFER:
            check_still_owed(refund, legs)
        settlement = refund.settlements.create(
            kind=kind,
            leg_ids=sorted(leg.pk for leg in legs),
            amount_paise=sum(leg.amount_paise for leg in legs),
            bank_reference=bank_reference,
            note=note,
            recorded_by=by.email,
        )
        audit_settlement("settlement.recorded", settlement, refund, by)
        _call_a_second_person(settlement)
    return settlement


def _released_paise(settlement: Settlement) -> int:
    return settlement.amount_paise if settlement.kind == Kind.TRANSFER else 0


def _check_is_second_person(settlement: Settlement, approver: Staff) -> None:
    if settlement.recorded_by == approver.email:
        raise Forbidden("own_settlement", "You recorded this, so someone else must approve it.")


def check_authority(settlement: Settlement, approver: Staff) -> None:
    """Recording only states a fact, so anyone in finance may. It counts as an approval where two are needed."""
    paise = _released_paise(settlement)
    release_limits.require(approver, paise)
    able = release_limits.approvers(staff.everyone(), paise if release_limits.needs_two(paise) else 0)
    if settlement.recorded_by not in [person.email for person in able]:
        raise Conflict(
            "first_approval_void",
            f"{settlement.recorded_by} has left finance, or may not release this amount, so their record is void. "
            "Discard it, and record it again.",
        )
    if settlement.kind == Kind.TRANSFER:
        release_limits.require_no_hold()


def _call_a_second_person(settlement: Settlement) -> None:
    """Write to those who may approve it, and failing them to the owner."""
    refund, able = settlement.refund, release_limits.approvers(staff.everyone(), _released_paise(settlement))
    others = [person.user for person in able if person.email != settlement.recorded_by]
    url = settings.NIMBUS_BASE_URL + reverse("refunds:exception", args=[current_tenant().slug, refund.pk])
    context = {"settlement": settlement, "url": url, "nobody_may_approve": not others}
    body = render_to_string("console/emails/settlement_waits.txt", context)
    what = f"{display(settlement.amount_paise)} on order {refund.order.number}"
    subject = f"{settlement.get_kind_display()} needs your approval: {what}"
    for user in others or staff.holding(Role.OWNER):
        key = idempotency.key("settlement_waits", str(user.pk), refund.pk, settlement.pk)
        outbox.queue(key=key, to=user.email, subject=subject, body=body, order_number=refund.order.number)


def _check_undecided(settlement: Settlement) -> None:
    settlement.refresh_from_db()
    if settlement.state != State.WAITING:
        raise Conflict("already_decided", f"{settlement.decided_by} has already {settlement.state} this.")


def _decide(settlement: Settlement, refund: Refund, state: State, *, by: Staff) -> None:
    _check_undecided(settlement)
    settlement.state, settlement.decided_by, settlement.decided_at = state, by.email, timezone.now()
    settlement.save()
    audit_settlement(f"settlement.{state}", settlement, refund, by)


def pay_by_transfer(refund: Refund, legs: list[Leg], settlement: Settlement) -> None:
    """For a locked refund, and a settlement that two people have agreed on."""
    paid = {"status": Leg.Status.PROCESSED, "sent_at": settlement.recorded_at, "is_transfer": True}
    for leg in legs:
        balances.replace(refund, leg, bank_reference=settlement.bank_reference, **paid)
    refund.sent_at = settlement.recorded_at  # the day on which it was paid, not that of the attempt that failed
    transitions.drop_wait(refund, actor=settlement.decided_by)
    refund.save(update_fields=["sent_at", "waiting_for"])
    leg_status.update_refund(refund, actor=settlement.decided_by)
    values = {"amount_paise": settlement.amount_paise, "bank_reference": settlement.bank_reference}
    notices.notify(refund, "paid_by_transfer", occasion=settlement.pk, **values)


def _cancel(refund: Refund, legs: list[Leg], settlement: Settlement) -> None:
    for leg in legs:
        balances.cancel(refund, leg)
    if refund.live_legs():  # the rest of it was paid
        refund.amount_paise -= settlement.amount_paise
        transitions.drop_wait(refund, actor=settlement.decided_by)
        if refund.amount_paise < Refund.SMALLEST_PAISE:
            raise Conflict("amount_out_of_range", "That would leave a refund below ₹1. Record a transfer instead.")
        leg_status.update_refund(refund, actor=settlement.decided_by)
    else:
        refund.sent_at = None  # nothing that it sent stands
        transitions.close(refund, Status.WITHDRAWN, actor=settlement.decided_by, cause="not_owed")
        leg_status.close_cases(refund)
        notices.notify(refund, "closed_unpaid")


def _ask_the_gateway(refund: Refund, *, must_answer: bool = False) -> None:
    """Someone may have paid it from the dashboard. A refusal stands even if the gateway can't be asked now."""
    account, legs = refund.gateway_account, legs_to_settle(refund)
    if account is None or account.is_sandbox:
        return
    try:
        for leg in legs:
            if leg.was_given_up:  # for this one, "no such payment" is not answer enough
                gateway_sync.sync_payment(account, leg.payment)
        reports = gateway_sync.sync_order(account, refund.order)
    except OutcomeUnknown as error:
        if must_answer or any(leg.was_given_up for leg in legs):
            raise _unanswered(error) from None
        return
    if any(report.reference == leg.pk and not report.has_failed for leg in legs for report in reports):
        raise Conflict("paid_at_gateway", f"{account} now lists this refund as paid, so it must not be paid again.")


def _unanswered(error: OutcomeUnknown) -> Conflict:
    return Conflict("gateway_unanswered", f"Nothing was changed: the gateway must first say what it has paid. {error}")


def legs_to_settle(refund: Refund) -> list[Leg]:
    legs = refund.live_legs()
    if refund.is_rehearsal:
        raise Conflict("rehearsal", "This refund was made on the sandbox, so no real money is owed on it.")
    if refund.sent_at and any(leg.status in send.IN_FLIGHT for leg in legs):
        raise Conflict("outcome_unknown", "The gateway may yet pay this refund, so it can't be settled another way.")
    if unpaid := [leg for leg in legs if leg.status in UNPAID]:
        return unpaid
    raise Conflict("nothing_to_settle", f"There is nothing to settle: its status is “{refund.get_status_display()}”.")


def _check_as_shown(legs: list[Leg], shown_paise: int) -> None:
    if (paise := sum(leg.amount_paise for leg in legs)) != shown_paise:
        now, shown = display(paise), display(shown_paise)
        raise Conflict("amount_changed", f"Nothing was done: {now} is now unpaid, and the page showed {shown}.")


def _check_not_in_a_batch(refund: Refund) -> None:
    if line := refund.batch_lines.filter(is_live=True).first():
        raise Conflict("in_a_batch", f"This refund is in batch {line.batch_id}, so it can't be settled another way.")


def check_nothing_waits(refund: Refund) -> None:
    _check_not_in_a_batch(refund)
    if waiting := refund.settlements.filter(state=State.WAITING).first():
        raise Conflict("settlement_waiting", f"Approve or discard what {waiting.recorded_by} has recorded first.")


def check_still_owed(refund: Refund, legs: list[Leg]) -> None:
    balance = balances.of(refund.order, apart_from=refund)
    if balance.has_open_chargeback:
        raise Conflict("open_chargeback", "A chargeback is open on this order. Pay nothing until it is decided.")
    # A chargeback that was lost on a leg which did pay leaves the others their room, but not the order.
    if not balance.has_room_for(legs) or refund.amount_paise > balance.paise:
        raise Conflict(
            "no_longer_owed",
            "The payment has since been refunded or charged back, so this would pay too much. Close it unpaid.",
        )


def audit_settlement(action: str, settlement: Settlement, refund: Refund, by: Staff) -> None:
    transitions.record(
        action,
        refund,
        actor=by.email,
        settlement_id=settlement.pk,
        kind=settlement.kind,
        settled_paise=settlement.amount_paise,
        bank_reference=settlement.bank_reference,
        recorded_by=settlement.recorded_by,
    )
