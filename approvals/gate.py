"""The one way from a proposal to a payout, whoever asks."""

from collections.abc import Sequence

from django.db import transaction

from approvals import packets, triggers
from refunds import notices
from refunds.claims.kinds import Claim
from refunds.ledger import locks, proposals, transitions
from refunds.models import Assessment, Consent, Order, Reason, Refund, Status
from tenants import audit


@transaction.atomic(savepoint=False)
def request(
    order: Order,
    *,
    claim: Claim | None = None,
    reason: Reason = Reason.COURTESY,
    amount_paise: int | None,
    actor: str,
    rationale: str = "",
    consent: Consent = Consent.CUSTOMER,
    asked_paise: int | None = None,
    also_fired: Sequence[triggers.Trigger] = (),
) -> Refund:
    """Propose a refund. One that needs no confirmation from the customer goes straight on to the gate.

    `reason` is for a caller that names no claim.
    """
    if consent != Consent.CUSTOMER:
        locks.daily_total()  # which `confirm` needs, and which comes before the order's lock
    refund = proposals.propose(
        order,
        claim=claim or Claim.meant_by(reason),
        amount_paise=amount_paise,
        actor=actor,
        rationale=rationale,
        consent=consent,
        asked_paise=asked_paise,
    )
    return refund if refund.consent == Consent.CUSTOMER else confirm(refund.pk, actor=actor, also_fired=also_fired)


@transaction.atomic
def confirm(refund_id: str, *, actor: str, also_fired: Sequence[triggers.Trigger] = ()) -> Refund:
    today = locks.daily_total()
    refund = locks.refund(refund_id)
    proposals.lapse_if_old(refund)
    if refund.status != Status.AWAITING_CUSTOMER:
        return refund  # a second tap, a retry, or too late
    judgement = transitions.recheck(refund, Assessment.Stage.CONFIRMATION)
    if judgement is None:
        return refund
    transitions.reserve(refund, judgement, actor=actor)
    if fired := [*triggers.fired(judgement.policy, judgement.facts), *also_fired]:
        packets.open_packet(refund, judgement, fired)
    else:
        today.automatic_paise += refund.amount_paise
        today.save(update_fields=["automatic_paise"])
        notices.notify(refund, notices.waiting_template())
        transitions.release(refund, actor=audit.SYSTEM)
    return refund
