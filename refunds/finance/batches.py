"""Cash refunds go to the bank in batches. One person records the bank's result, and a second approves it once.

A refund leaves a batch that was downloaded only on the word of two people that the bank paid nothing for it.
"""

from collections.abc import Collection, Mapping
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from refunds import notices
from refunds.finance import bank_files, manual_settlement, payout_details
from refunds.finance.bank_files import BankResult
from refunds.ledger import balances, locks, transitions, waits
from refunds.models import Batch, BatchLine, Leg, Payment, PayoutDetails, Refund, Settlement, Status, WaitingFor
from tenants import audit
from tenants.access import release_limits, staff
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict, Forbidden, Refused
from tenants.models import WorkItem

MOST_LINES = 200

State = Batch.State
Result = BatchLine.Result


def ready() -> QuerySet[PayoutDetails]:
    """The details of each cash refund that is released and in no batch, oldest first."""
    refund = OuterRef("refund")
    return payout_details.with_flags().filter(
        Exists(Leg.objects.filter(refund=refund, status=Leg.Status.MANUAL, payment__method=Payment.Method.COD)),
        ~Exists(BatchLine.objects.filter(refund=refund, is_live=True)),
        is_current=True,
        refund__status=Status.QUEUED,
    )


def cash_paise(refund: Refund) -> int:
    return sum(leg.amount_paise for leg in refund.live_legs() if leg.status == Leg.Status.MANUAL)


def version_of(batch: Batch) -> str:
    return batch.recorded_at.isoformat() if batch.recorded_at else ""


def create(details_ids: Collection[str], *, by: Staff) -> tuple[Batch | None, list[str]]:
    """By the details that were shown, so that any changed since are left out. Also returns why each was left out."""
    by.require(Permission.SETTLE)
    release_limits.require_no_hold()
    if not 0 < len(details_ids) <= MOST_LINES:
        raise Refused("invalid", f"Choose from 1 to {MOST_LINES} refunds.")
    chosen = list(PayoutDetails.objects.filter(pk__in=details_ids).select_related("refund__order"))
    refusals: dict[str, Refused] = {}
    for details in chosen:  # which asks the gateway about any other payment on the order, so it takes no lock
        try:
            manual_settlement.check_before_paying(details.refund, by=by)
        except Refused as refusal:
            refusals[details.pk] = refusal
    with transaction.atomic():
        refunds, batch, lines = _lock_refunds([details.refund_id for details in chosen]), Batch(created_by=by.email), []
        for details in (each for each in chosen if each.pk not in refusals):
            try:
                amount_paise = _check_ready(refunds[details.refund_id], details, by)
                lines.append(
                    BatchLine(
                        batch=batch, refund=refunds[details.refund_id], details=details, amount_paise=amount_paise
                    )
                )
            except Refused as refusal:
                refusals[details.pk] = refusal
        if lines:
            batch.save(force_insert=True)
            for line in lines:
                line.save(force_insert=True)
                transitions.record("refund.batched", line.refund, actor=by.email, batch_id=batch.pk)
            _audit("batch.created", batch, by)
    left_out = [f"Order {each.refund.order.number}: {refusals[each.pk]}" for each in chosen if each.pk in refusals]
    return batch if lines else None, left_out


@transaction.atomic
def download(batch: Batch, *, by: Staff) -> list[list[object]]:
    """The rows of the bank's file. Every refund is checked again, since this is the last moment that can stop it."""
    batch, lines = _lock(batch, by, State.OPEN)
    for line in lines:
        try:
            manual_settlement.check_payable(line.refund, by=by)
            if WorkItem.objects.filter(kind=WorkItem.Kind.ORDER_ATTENTION, subject_id=line.refund_id, closed_at=None):
                raise Conflict(
                    "case_open", "It has a case under Waiting, which may be about its details. See to that first."
                )
        except Refused as refusal:
            raise Conflict(
                refusal.code, f"Order {line.refund.order.number}: {refusal} Or discard this batch."
            ) from None
    batch.downloaded_by, batch.downloaded_at = by.email, timezone.now()
    batch.save()
    _audit("batch.downloaded", batch, by)
    return [bank_files.row_of(line) for line in lines]


@transaction.atomic
def record(batch: Batch, results: Mapping[str, BankResult], *, by: Staff) -> None:
    """By line. Until it is approved, a later result replaces an earlier one."""
    batch, lines = _lock(batch, by, State.OPEN, State.RECORDED)
    if not batch.downloaded_at:
        raise Conflict("not_downloaded", "This batch has not been downloaded, so the bank can't have paid it.")
    _check_references_are_new(batch, [result.reference for result in results.values() if result.reference])
    for line in lines:
        line.result, line.bank_reference = results[line.pk]
        line.save()
    batch.state, batch.recorded_by, batch.recorded_at = State.RECORDED, by.email, timezone.now()
    batch.save()
    _audit("batch.recorded", batch, by, paid=sum(line.result == Result.PAID for line in lines))
    notices.ask_to_approve(batch, [person.user for person in _approvers(lines) if person.email != by.email])


@transaction.atomic
def discard(batch: Batch, *, by: Staff) -> Batch:
    """One that was downloaded may have reached the bank, so this only records that it did not."""
    batch, lines = _lock(batch, by, State.OPEN)
    if batch.downloaded_at:
        record(batch, {line.pk: BankResult(Result.UNSENT, "") for line in lines}, by=by)
    else:
        batch.lines.update(is_live=False)
        _decide(batch, State.DISCARDED, by)
    return Batch.objects.get(pk=batch.pk)


def approve(batch: Batch, *, by: Staff, shown: str) -> None:
    """`shown` is the `version_of` the result that the approver saw."""
    try:
        with transaction.atomic():
            batch, lines = _lock(batch, by, State.RECORDED)
            if version_of(batch) != shown:
                raise Conflict(
                    "result_changed", "Another result has been uploaded since. Look at it before you decide."
                )
            if refusal := objection(batch, lines, by):
                raise refusal
            _decide(batch, State.APPROVED, by)
            for line in lines:
                (_mark_paid if line.result == Result.PAID else _give_back)(line, batch, by)
    except IntegrityError:
        raise Conflict(
            "reference_used", "One of these references has since been recorded for another refund."
        ) from None


def objection(batch: Batch, lines: list[BatchLine], approver: Staff) -> Refused | None:
    if batch.recorded_by == approver.email:
        return Forbidden("own_settlement", "You recorded this result, so someone else must approve it.")
    try:
        manual_settlement.check_authority(_settlement(max(lines, key=lambda line: line.amount_paise), batch), approver)
    except Refused as refusal:
        return refusal
    return None


def _check_ready(refund: Refund, details: PayoutDetails, by: Staff) -> int:
    manual_settlement.check_nothing_waits(refund)
    if not refund.payout_details.filter(pk=details.pk, is_current=True).exists():
        raise Conflict("details_changed", "The customer has just changed the payout details. Look at them again.")
    legs = manual_settlement.check_payable(refund, by=by)
    if any(leg.payment.method != Payment.Method.COD for leg in legs):
        raise Conflict("not_all_cash", "A part of it that was not cash is unpaid too. Settle it under Exceptions.")
    return sum(leg.amount_paise for leg in legs)


def _check_references_are_new(batch: Batch, references: list[str]) -> None:
    transfers = Settlement.objects.filter(kind=Settlement.Kind.TRANSFER).exclude(state=Settlement.State.DISCARDED)
    for rows in (transfers, BatchLine.objects.filter(is_live=True).exclude(batch=batch)):
        if used := rows.filter(bank_reference__in=references).values_list("bank_reference", flat=True).first():
            raise Conflict("reference_used", f"Transfer {used} is already recorded for another refund.")


def _mark_paid(line: BatchLine, batch: Batch, by: Staff) -> None:
    """The bank has paid it, so the ledger says so even if it was no longer owed."""
    refund = line.refund
    legs = [leg for leg in manual_settlement.legs_to_settle(refund) if leg.payment.method == Payment.Method.COD]
    try:
        manual_settlement.check_still_owed(refund, legs)
    except Conflict:
        what = f"was paid in batch {batch.pk}, but the order was refunded or disputed meanwhile. Recover the excess."
        transitions.open_case(WorkItem.Kind.REFUND_MISMATCH, refund, what)
    settlement = _settlement(line, batch)
    settlement.leg_ids, settlement.state = sorted(leg.pk for leg in legs), Settlement.State.APPROVED
    settlement.save(force_insert=True)
    manual_settlement.audit_settlement("settlement.approved", settlement, refund, by)
    manual_settlement.pay_by_transfer(refund, legs, settlement)


def _give_back(line: BatchLine, batch: Batch, by: Staff) -> None:
    refund, line.is_live = line.refund, False
    line.save()
    transitions.record("refund.unbatched", refund, actor=by.email, batch_id=batch.pk, cause=line.result)
    for leg in refund.live_legs():  # whatever the shop has reported meanwhile was not this transfer after all
        balances.record_reported_refunds(leg.payment, 0)
    if line.result == Result.FAILED:
        refund.payout_details.update(is_current=False)
        waits.start(refund, WaitingFor.PAYOUT_DETAILS, actor=by.email)


@transaction.atomic
def ask_for_details(refund: Refund, *, by: Staff) -> None:
    """For a cash refund that is with finance and has none, or whose details finance does not trust."""
    by.require(Permission.SETTLE)
    refund = locks.refund(refund.pk)
    if refund.waiting_for or not refund.sent_at or not payout_details.can_be_given(refund):
        raise Conflict("details_not_needed", "The customer has been asked already, or it is being paid.")
    refund.payout_details.update(is_current=False)
    waits.start(refund, WaitingFor.PAYOUT_DETAILS, actor=by.email)


def _settlement(line: BatchLine, batch: Batch) -> Settlement:
    names = ("recorded_by", "recorded_at", "decided_by", "decided_at")
    return Settlement(
        refund_id=line.refund_id,
        kind=Settlement.Kind.TRANSFER,
        amount_paise=line.amount_paise,
        bank_reference=line.bank_reference,
        **{name: getattr(batch, name) for name in names},
    )


def _approvers(lines: list[BatchLine]) -> list[Staff]:
    return release_limits.approvers(staff.everyone(), max(line.amount_paise for line in lines))


def _lock(stale: Batch, by: Staff, *states: State) -> tuple[Batch, list[BatchLine]]:
    by.require(Permission.SETTLE)
    batch = Batch.objects.select_for_update(no_key=True).get(pk=stale.pk)
    if batch.state not in states:
        raise Conflict("batch_changed", f"Nothing was done: this batch is now “{batch.get_state_display()}”.")
    lines = list(batch.lines.select_related("details"))
    refunds = _lock_refunds([line.refund_id for line in lines])
    for line in lines:
        line.refund = refunds[line.refund_id]
    return batch, lines


def _lock_refunds(refund_ids: list[str]) -> dict[str, Refund]:
    in_lock_order = Refund.objects.filter(pk__in=refund_ids).order_by(
        "customer__email", "order_id"
    )  # as an import does
    return {pk: locks.refund(pk) for pk in in_lock_order.values_list("pk", flat=True)}


def _decide(batch: Batch, state: State, by: Staff) -> None:
    batch.state, batch.decided_by, batch.decided_at = state, by.email, timezone.now()
    batch.save()
    _audit(f"batch.{state}", batch, by)


def _audit(action: str, batch: Batch, by: Staff, **details: Any) -> None:
    amounts = list(batch.lines.values_list("amount_paise", flat=True))
    audit.record(action, actor=by.email, batch_id=batch.pk, refunds=len(amounts), amount_paise=sum(amounts), **details)
