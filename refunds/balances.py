"""How much of each payment is still ours to refund, and which payments a refund goes against."""

from dataclasses import dataclass

from django.db.models import F, Q, Sum

from refunds.models import Dispute, Leg, Order, Payment, Reason, Refund


@dataclass(frozen=True)
class Balance:
    order: Order
    payments: list[Payment]  # oldest first
    disputes: list[Dispute]
    room: dict[int, int]  # paise, by payment

    @property
    def paise(self) -> int:
        return sum(self.room.values())

    @property
    def captured_paise(self) -> int:
        return sum(payment.captured_paise for payment in self.payments)

    @property
    def has_open_chargeback(self) -> bool:
        return bool(_matching(self.disputes, Dispute.Kind.CHARGEBACK, Dispute.Status.OPEN))

    def evidence_paise(self, *, duplicates_refunded_paise: int) -> int:
        """What is left of the proof that the customer was charged twice."""
        on_record = _matching(self.disputes, Dispute.Kind.DOUBLE_CHARGE, Dispute.Status.CONFIRMED)
        # A record and a surplus most likely describe the same charge, so they are never added up.
        proven = max(self.captured_paise - self.order.total_paise, sum(d.amount_paise for d in on_record))
        # Nobody tells us why money went back by another road; it may well have been for the duplicate.
        returned_elsewhere = sum(payment.refunded_elsewhere_paise for payment in self.payments) + sum(
            d.amount_paise for d in _matching(self.disputes, Dispute.Kind.CHARGEBACK, Dispute.Status.LOST)
        )
        return min(max(proven - duplicates_refunded_paise - returned_elsewhere, 0), self.paise)


def of(order: Order, *, apart_from: Refund | None = None) -> Balance:
    payments, disputes = list(order.payments.all()), list(order.disputes.all())
    own = {leg.payment_id: leg.amount_paise for leg in apart_from.legs.all()} if apart_from else {}
    room = {
        p.pk: max(p.captured_paise - p.refunded_elsewhere_paise - p.held_paise + own.get(p.pk, 0), 0) for p in payments
    }
    for lost in _matching(disputes, Dispute.Kind.CHARGEBACK, Dispute.Status.LOST):
        named_first = sorted(payments, key=lambda payment: payment.pk != lost.payment_id)
        for payment, taken in _spread(lost.amount_paise, named_first, room):
            room[payment.pk] -= taken
    return Balance(order, payments, disputes, room)


def hold(refund: Refund) -> None:
    """Set the refund's amount aside, in place of whatever it held before."""
    let_go(refund)
    balance = of(refund.order)
    # The surplus payment of a double charge is the later one.
    payments = balance.payments[::-1] if refund.reason == Reason.DUPLICATE else balance.payments
    shares = _spread(refund.amount_paise, payments, balance.room)
    if sum(paise for _, paise in shares) != refund.amount_paise:
        raise ValueError(f"{refund} does not fit its order's balance.")
    for payment, paise in shares:
        Leg.objects.create(refund=refund, payment=payment, amount_paise=paise)
        Payment.objects.filter(pk=payment.pk).update(held_paise=F("held_paise") + paise)


def let_go(refund: Refund) -> None:
    if refund.sent_at:
        raise ValueError(f"{refund} has been sent, so its legs are frozen.")
    for leg in refund.legs.all():
        Payment.objects.filter(pk=leg.payment_id).update(held_paise=F("held_paise") - leg.amount_paise)
        leg.delete()


def still_fits(refund: Refund) -> bool:
    room = of(refund.order, apart_from=refund).room
    return all(leg.amount_paise <= room[leg.payment_id] for leg in refund.legs.all())


def note_reported_refunds(payment: Payment, reported_paise: int) -> None:
    """Take in the shop's running total. Whatever our own refunds can't explain was refunded elsewhere."""
    payment.reported_refunded_paise = max(payment.reported_refunded_paise, reported_paise)
    if not payment.reported_refunded_paise:
        return
    may_have_been_paid = Q(status=Leg.Status.UNKNOWN) | ~Q(gateway_refund_id="")
    ours = payment.legs.filter(may_have_been_paid).aggregate(paise=Sum("amount_paise", default=0))["paise"]
    payment.refunded_elsewhere_paise = max(payment.refunded_elsewhere_paise, payment.reported_refunded_paise - ours)
    payment.save(update_fields=["reported_refunded_paise", "refunded_elsewhere_paise"])


def _spread(paise: int, payments: list[Payment], room: dict[int, int]) -> list[tuple[Payment, int]]:
    shares = []
    for payment in payments:
        if share := min(paise, room[payment.pk]):
            shares.append((payment, share))
            paise -= share
    return shares


def _matching(disputes: list[Dispute], kind: Dispute.Kind, status: Dispute.Status) -> list[Dispute]:
    return [dispute for dispute in disputes if (dispute.kind, dispute.status) == (kind, status)]
