"""Takes a refund on once its wait has ended, through the same checks and gate as any other."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction

from approvals import gate, packets, triggers
from approvals.triggers import Trigger
from approvals.waits import reasons
from refunds import notices
from refunds.eligibility import Denial
from refunds.ledger import assessments, locks, transitions, waits
from refunds.ledger.assessments import Judgement
from refunds.models import Assessment, DailyTotal, Refund, Status, Wait, WaitingFor
from tenants import audit
from tenants.jobs import leases

LOOK_AGAIN_AFTER = timedelta(hours=1)  # the refund that it is behind wakes it sooner, as it ends
# The gate has weighed the claim. These are about today, and so are asked again before an automatic refund goes.
_BRAKES = ("daily_total", "automatic_refunds_off", "marked_customer", "stale_store")


@contextmanager
def locked(wait_id: str) -> Iterator[Wait]:
    """A transaction in which a wait may be ended. If it has ended by the close, its refund goes on at once."""
    with transaction.atomic():
        today = locks.daily_total()
        wait = waits.lock(wait_id)
        yield wait
        if wait.ending and wait.due_at:
            _resume(wait, today)


def cut_to_what_came(refund: Refund, wait: Wait) -> None:
    """If that comes to nothing, the amount stays, and the reviewer is told that nothing came."""
    if wait.ending != Wait.Ending.UNMET or not wait.received:
        return
    claimed, refund.claimed_items = refund.claimed_items, wait.received
    amount_paise = min(refund.amount_paise, assessments.judge_again(refund).verdict.due_paise or 0)
    judgement = assessments.judge_again(refund, amount_paise=amount_paise)
    if amount_paise >= Refund.SMALLEST_PAISE and judgement.verdict.is_eligible:
        before_paise = refund.amount_paise
        transitions.change_amount(refund, amount_paise, judgement)
        transitions.record("refund.cut_to_return", refund, actor=audit.SYSTEM, previous_amount_paise=before_paise)
    else:
        refund.claimed_items = claimed


def _resume(wait: Wait, today: DailyTotal) -> None:
    refund = wait.refund
    if refund is None or refund.status != Status.WAITING:  # withdrawn as it waited its turn
        leases.reschedule(wait, after=None)
    elif transitions.open_refunds(refund.order).exists():
        leases.reschedule(wait, after=LOOK_AGAIN_AFTER)
        notices.notify_about(wait, "next_in_line")
    else:
        leases.reschedule(wait, after=None)
        cut_to_what_came(refund, wait)
        _go_on(refund, wait, today)


def _go_on(refund: Refund, wait: Wait, today: DailyTotal) -> None:
    judgement = assessments.judge_again(refund)
    denial = judgement.verdict.denial
    has_changed = denial or (refund.released_by and assessments.doubts_since_release(refund, judgement))
    if denial in (None, Denial.AMOUNT_TOO_HIGH):  # a reviewer can still pay what is left
        assessments.save_snapshot(refund, Assessment.Stage.RESUMING, judgement)
    else:
        transitions.recheck(refund, Assessment.Stage.RESUMING)
        return
    if wait.kind == WaitingFor.CUSTOMER:
        packets.resume_review(refund, wait)
    else:
        changed = [Trigger(name="changed_while_waiting")] if has_changed else []
        gate.decide(refund, judgement, [*reasons.about(wait), *changed, *_fired(refund, judgement)], today)


def _fired(refund: Refund, judgement: Judgement) -> list[Trigger]:
    if refund.released_by not in ("", audit.SYSTEM):  # an approval stands
        return []
    fired = triggers.fired(judgement.policy, judgement.facts)
    if refund.released_by:
        return [trigger for trigger in fired if trigger.name in _BRAKES]
    return [*fired, *reasons.about_photos(refund, judgement.verdict)]
