"""The one way from a proposal to a payout, whoever asks."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from approvals import packets, triggers
from approvals.waits import reasons
from refunds import notices
from refunds.claims.kinds import Claim
from refunds.claims.rules import Need
from refunds.ledger import locks, proposals, transitions, waits
from refunds.ledger.assessments import Judgement
from refunds.models import Assessment, Consent, DailyTotal, Order, Photo, Reason, Refund, Status, WaitingFor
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
    is_relabelled: bool = False,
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
        is_relabelled=is_relabelled,
    )
    return refund if refund.consent == Consent.CUSTOMER else confirm(refund.pk, actor=actor, also_fired=also_fired)


@transaction.atomic
def confirm(
    refund_id: str,
    *,
    actor: str,
    also_fired: Sequence[triggers.Trigger] = (),
    photos: QuerySet[Photo] | None = None,
    customer_id: str | None = None,
) -> Refund:
    """`photos` are any that the customer sent before there was a refund to add them to."""
    today = locks.daily_total()
    refund = locks.refund(refund_id, customer_id)
    proposals.lapse_if_old(refund)
    if refund.status != Status.AWAITING_CUSTOMER:
        return refund  # a second tap, a retry, or too late
    judgement = transitions.recheck(refund, Assessment.Stage.CONFIRMATION)
    if judgement is None:
        return refund
    transitions.reserve(refund, judgement, actor=actor)
    if photos is not None:
        photos.update(refund=refund)
    is_by_hand = refund.consent in (Consent.STAFF, Consent.EXCEPTION)  # then a reviewer sees to the photo
    if Need.PHOTO in judgement.verdict.needs and not is_by_hand and not refund.photos.exists():
        waits.start(refund, WaitingFor.PHOTO)
    else:
        of_photos = reasons.about_photos(refund, judgement.verdict)
        decide(refund, judgement, [*triggers.fired(judgement.policy, judgement.facts), *of_photos, *also_fired], today)
    return refund


def decide(refund: Refund, judgement: Judgement, fired: list[triggers.Trigger], today: DailyTotal) -> None:
    """To a reviewer, to its next wait, or out. It counts toward the cap of the day on which the money is released."""
    if fired:
        packets.open_packet(refund, judgement, fired)
    elif not waits.start_next(refund, judgement, passed_by=audit.SYSTEM):
        if refund.released_by in ("", audit.SYSTEM):
            today.automatic_paise += refund.amount_paise
            today.save(update_fields=["automatic_paise"])
        notices.notify(refund, notices.waiting_template(is_held=judgement.payouts_are_held))
        transitions.release(refund, actor=audit.SYSTEM)
