"""How much of each payment is still ours to refund, and which payments a refund goes against."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, F, OuterRef, Q, Sum
from django.utils import timezone

from refunds.ledger import chargebacks, mirrors, parts
from refunds.ledger.chargebacks import Chargebacks
from refunds.models import (
    HOLDING_MONEY,
    BatchLine,
    Dispute,
    GatewayChargeback,
    GatewayRefund,
    Leg,
    Order,
    Overruling,
    Payment,
    Reason,
    Refund,
    Settlement,
)


@dataclass(frozen=True)
class Overlap:
    """What counts twice if the shop reported these refunds before they were made at the gateway."""

    paise: int
    refunds: list[GatewayRefund]


@dataclass(frozen=True)
class Balance:
    order: Order
    payments: list[Payment]  # oldest first
    disputes: list[Dispute]
    room: dict[int, int]  # paise, by payment
    elsewhere: dict[int, int]  # paise refunded outside Nimbus, by payment
    chargebacks: Chargebacks
    own_legs: list[Leg]  # of the refund that it is apart from

    @property
    def paise(self) -> int:
        return sum(self.room.values())

    @property
    def captured_paise(self) -> int:
        return sum(payment.paid_paise for payment in self.payments)

    @property
    def price_paise(self) -> int:
        """What was paid for the goods, which a second charge is not. A shop may lower its total as it refunds."""
        each_paise, total_paise = [payment.paid_paise for payment in self.payments], self.order.total_paise
        if len(each_paise) == 2 and each_paise[0] == each_paise[1] and self.captured_paise > total_paise:
            return each_paise[0]
        return max([min(self.captured_paise, total_paise), *each_paise])

    @property
    def has_open_chargeback(self) -> bool:
        return self.chargebacks.is_any_open

    @property
    def is_on_the_shops_word(self) -> bool:
        """Whether a gateway may have captured less, and has not said."""
        return any(p.gateway_captured_paise is None and p.method != Payment.Method.COD for p in self.payments)

    def has_room_for(self, legs: list[Leg]) -> bool:
        return all(leg.amount_paise <= self.room[leg.payment_id] for leg in legs)

    def evidence_paise(self, *, duplicates_refunded_paise: int) -> int:
        """What is left of the proof that the customer was charged twice."""
        on_record = _matching(self.disputes, Dispute.Kind.DOUBLE_CHARGE, Dispute.Status.CONFIRMED)
        # Only further payments count: one payment above the total, with a fee on it say, is no double charge.
        largest_paise = max((payment.paid_paise for payment in self.payments), default=0)
        surplus_paise = self.captured_paise - max(self.order.total_paise, largest_paise)
        # A record and a surplus most likely describe the same charge, so they are never added up.
        proven = max(surplus_paise, sum(d.amount_paise for d in on_record))
        # A refund made outside Nimbus has no reason on record, so it may have been for the duplicate.
        returned_elsewhere = sum(self.elsewhere.values()) + self.chargebacks.lost.total()
        return min(max(proven - duplicates_refunded_paise - returned_elsewhere, 0), self.paise)


def _any_naming_it(model: type[GatewayChargeback | GatewayRefund]) -> Exists:
    names = [OuterRef("reference"), OuterRef("alias")]
    naming = Q(payment_reference__in=names) | Q(payment_alias__in=names)
    return Exists(model._base_manager.filter(naming, tenant=OuterRef("tenant")))


# Most payments have none of these, which spares a query for each.
_MARKS = {
    "has_disputes": Exists(Dispute._base_manager.filter(order=OuterRef("order"))),
    "is_charged_back": _any_naming_it(GatewayChargeback),
    "is_refunded": _any_naming_it(GatewayRefund),
}


def of(order: Order, *, apart_from: Refund | None = None) -> Balance:
    payments: list[Payment] = list(order.payments.annotate(**_MARKS))
    has = {mark: any(getattr(payment, mark) for payment in payments) for mark in _MARKS}
    disputes = list(order.disputes.all()) if has["has_disputes"] or not payments else []
    reported = list(GatewayChargeback.objects.filter(_naming(payments))) if has["is_charged_back"] else []
    at_gateway = _not_ours(payments, *(_seen_at_gateway(payments) if has["is_refunded"] else ([], {})))
    holding = apart_from.live_legs() if apart_from and apart_from.confirmed_at and not apart_from.is_rehearsal else []
    for leg in holding:
        leg.payment = next(payment for payment in payments if payment.pk == leg.payment_id)
    return _balance(order, payments, disputes, reported, at_gateway, holding)


def of_each(orders: Sequence[Order]) -> list[Balance]:
    """In a few queries for all of them, if their payments and disputes are prefetched."""
    all_payments = [payment for order in orders for payment in order.payments.all()]
    all_reported = list(GatewayChargeback.objects.filter(_naming(all_payments)))
    seen, ours = _seen_at_gateway(all_payments)
    found = []
    for order in orders:
        payments = list(order.payments.all())
        references = {reference for payment in payments for reference in payment.references}
        reported = [each for each in all_reported if references & {each.payment_reference, each.payment_alias}]
        refunds = [each for each in seen if references & {each.payment_reference, each.payment_alias}]
        at_gateway = _not_ours(payments, refunds, ours)
        found.append(_balance(order, payments, list(order.disputes.all()), reported, at_gateway, own_legs=[]))
    return found


def _balance(
    order: Order,
    payments: list[Payment],
    disputes: list[Dispute],
    reported: list[GatewayChargeback],
    at_gateway: dict[int, dict[GatewayRefund, int]],
    own_legs: list[Leg],
) -> Balance:
    own = {leg.payment_id: leg.amount_paise for leg in own_legs}
    charged_back = chargebacks.of(payments, disputes, reported)
    elsewhere = {p.pk: _counted_once(p, at_gateway[p.pk]) + _overlap(p, at_gateway[p.pk]).paise for p in payments}
    room = {p.pk: max(p.paid_paise - elsewhere[p.pk] - p.held_paise + own.get(p.pk, 0), 0) for p in payments}
    for payment_id, lost_paise in charged_back.lost.items():
        named_first = sorted(payments, key=lambda payment: payment.pk != payment_id)
        for payment, taken in _spread(lost_paise, named_first, room):
            room[payment.pk] -= taken
    return Balance(order, payments, disputes, room, elsewhere, charged_back, own_legs)


def hold(refund: Refund, balance: Balance) -> list[Leg]:
    """Set the refund's amount aside, in place of whatever it held before. The balance is apart from it."""
    release_hold(refund)
    # The surplus payment of a double charge is the later one.
    payments = balance.payments[::-1] if refund.reason == Reason.DUPLICATE else balance.payments
    shares = _spread(refund.amount_paise, payments, balance.room)
    if sum(paise for _, paise in shares) != refund.amount_paise:
        raise ValueError(f"{refund} does not fit its order's balance.")
    shares = _with_no_share_below_minimum(shares, balance.room)
    legs = [Leg.objects.create(refund=refund, payment=payment, amount_paise=paise) for payment, paise in shares]
    for leg in legs:
        _add_to_held(refund, leg, leg.amount_paise)
    return legs


def release_hold(refund: Refund) -> None:
    if refund.sent_at:
        raise ValueError(f"{refund} has been sent, so its legs are frozen.")
    for leg in refund.live_legs() if refund.confirmed_at else ():
        _add_to_held(refund, leg, -leg.amount_paise)
        leg.delete()


def cancel(refund: Refund, leg: Leg) -> None:
    """Free the money of a leg that is known to have paid nothing. The row stays, to match any late report of it."""
    _add_to_held(refund, leg, -leg.amount_paise)
    leg.status = Leg.Status.CANCELLED
    leg.save()


def replace(refund: Refund, leg: Leg, **fields: object) -> Leg:
    """Move an unpaid leg's hold to a new leg, which has a reference and a key of its own."""
    cancel(refund, leg)
    _add_to_held(refund, leg, leg.amount_paise)
    return refund.legs.create(payment_id=leg.payment_id, amount_paise=leg.amount_paise, is_replacement=True, **fields)


def make_rehearsal(refund: Refund) -> None:
    """Give a sandbox refund's money back to its payments, for good."""
    legs = refund.live_legs()
    for leg in legs:
        _add_to_held(refund, leg, -leg.amount_paise)
    if refund.status in HOLDING_MONEY:
        parts.free(refund)
    refund.is_rehearsal = True
    refund.save(update_fields=["is_rehearsal"])
    for leg in legs:
        record_reported_refunds(leg.payment, 0)


def record_reported_refunds(payment: Payment, reported_paise: int) -> None:
    """Take in the shop's running total. Whatever our own refunds can't explain was refunded elsewhere."""
    before_paise = payment.reported_refunded_paise
    payment.reported_refunded_paise = max(before_paise, reported_paise)
    if not payment.reported_refunded_paise:
        return
    if payment.reported_refunded_paise > before_paise:
        payment.earlier_totals = _totals(payment) or None
        payment.total_rose_at = timezone.now()
    if payment.pk is None:  # it is about to be inserted, so none of its refunds can be ours
        payment.refunded_elsewhere_paise = payment.reported_refunded_paise
        return
    overruled = Overruling.objects.filter(payment=payment).values_list("amount_paise", flat=True).first() or 0
    standing, bounced = _sent_by_us(payment)
    # A bounced refund explains only what the shop had counted already: a rise since may be the shop paying it by hand.
    counted = max(before_paise - payment.refunded_elsewhere_paise - overruled - standing, 0)
    unexplained = payment.reported_refunded_paise - overruled - standing - min(bounced, counted)
    payment.refunded_elsewhere_paise = max(payment.refunded_elsewhere_paise, unexplained)
    payment.save(
        update_fields=["reported_refunded_paise", "refunded_elsewhere_paise", "total_rose_at", "earlier_totals"]
    )


def unconfirmed_paise(payment: Payment) -> int:
    """What the shop says was refunded elsewhere, beyond all that the gateway has shown us."""
    if not payment.refunded_elsewhere_paise:
        return 0
    return max(payment.refunded_elsewhere_paise - sum(_refunded_outside_at_gateway([payment])[payment.pk].values()), 0)


def overlap_of(payment: Payment) -> Overlap:
    if not payment.refunded_elsewhere_paise:
        return Overlap(0, [])
    return _overlap(payment, _refunded_outside_at_gateway([payment])[payment.pk])


def count_once(overlap: Overlap) -> None:
    """On a person's word, and only for the refunds that they were shown."""
    GatewayRefund.objects.filter(pk__in=[refund.pk for refund in overlap.refunds]).update(was_reported_ahead=True)


def overrule_the_shop(payment: Payment) -> None:
    """Give back what is unconfirmed, on a person's word. Anything that the shop adds later still counts."""
    paise = unconfirmed_paise(payment)
    overruling, _ = Overruling.objects.get_or_create(payment=payment, defaults={"amount_paise": 0})
    overruling.amount_paise += paise
    overruling.save()
    payment.refunded_elsewhere_paise -= paise
    payment.earlier_totals = [[at, then - paise] for at, then in payment.earlier_totals or [] if then > paise] or None
    payment.save(update_fields=["refunded_elsewhere_paise", "earlier_totals"])


def _counted_once(payment: Payment, at_gateway: dict[GatewayRefund, int]) -> int:
    """A running total includes the refunds that were made before it, so the two figures are not added up."""
    return max(payment.refunded_elsewhere_paise, sum(at_gateway.values()))


def _overlap(payment: Payment, at_gateway: dict[GatewayRefund, int]) -> Overlap:
    """A refund made after a total may be a further one, so it is added to that total.

    Every total is tried, not only the last: a small rise can't account for a large refund that came before it.
    """
    once_paise, most_paise, doubted = _counted_once(payment, at_gateway), 0, set()
    for at, elsewhere_paise in _totals(payment):
        later = [refund for refund, paise in at_gateway.items() if paise and _may_be_further(refund, at)]
        paise = elsewhere_paise + sum(at_gateway[refund] for refund in later) - once_paise
        if paise > 0:
            most_paise = max(most_paise, paise)
            doubted.update(later)
    return Overlap(most_paise, list(doubted))


def _totals(payment: Payment) -> list[tuple[str, int]]:
    """When each of the shop's totals came, and what it showed as refunded elsewhere."""
    if not payment.refunded_elsewhere_paise:
        return []
    at = payment.total_rose_at or payment.captured_at  # one that was stored with no time may be that old
    return [*(payment.earlier_totals or []), (at.isoformat(), payment.refunded_elsewhere_paise)]


def _may_be_further(refund: GatewayRefund, total_came_at: str) -> bool:
    is_release = refund.captured_paise is not None
    if is_release or refund.was_reported_ahead or refund.made_at is None:
        return False
    return refund.made_at > datetime.fromisoformat(total_came_at)


def _sent_by_us(payment: Payment) -> tuple[int, int]:
    """The paise that we may have paid, and those that a gateway took and then failed to pay."""
    if not payment.legs.exists():  # as for nearly every row of a file that is imported again
        return 0, 0
    # A transfer has left the bank by the time it is recorded, though a second person has yet to approve it.
    waiting = Settlement.objects.filter(kind=Settlement.Kind.TRANSFER, state=Settlement.State.WAITING)
    at_the_bank = BatchLine.objects.filter(is_live=True, batch__downloaded_at__isnull=False)
    being_transferred = Q(status__in=[Leg.Status.FAILED, Leg.Status.MANUAL]) & (
        Q(refund__in=waiting.values("refund")) | Q(refund__in=at_the_bank.values("refund"))
    )
    may_have_been_paid = (
        Q(status=Leg.Status.UNKNOWN) | ~Q(gateway_refund_id="") | Q(is_transfer=True) | being_transferred
    )
    legs = payment.legs.filter(may_have_been_paid, refund__is_rehearsal=False)
    came_back = Q(status__in=[Leg.Status.FAILED, Leg.Status.CANCELLED], is_transfer=False) & ~being_transferred
    sums = legs.aggregate(sent=Sum("amount_paise", default=0), bounced=Sum("amount_paise", filter=came_back, default=0))
    return sums["sent"] - sums["bounced"], sums["bounced"]


def _refunded_outside_at_gateway(payments: list[Payment]) -> dict[int, dict[GatewayRefund, int]]:
    """Worked out afresh each time, so it does not matter whether a refund or its claim to be ours arrives first."""
    return _not_ours(payments, *_seen_at_gateway(payments))


def _seen_at_gateway(payments: list[Payment]) -> tuple[list[GatewayRefund], dict[str, int]]:
    """The gateway's refunds of these payments, and by its id how much of each is ours."""
    if not (seen := list(GatewayRefund.objects.filter(_naming(payments), has_failed=False))):
        return [], {}
    legs = Leg.objects.filter(gateway_refund_id__in=[refund.gateway_refund_id for refund in seen], payment__in=payments)
    return seen, dict(legs.exclude(status=Leg.Status.CANCELLED).values_list("gateway_refund_id", "amount_paise"))


def _not_ours(
    payments: list[Payment], seen: list[GatewayRefund], ours: dict[str, int]
) -> dict[int, dict[GatewayRefund, int]]:
    by_reference = {reference: payment for payment in payments for reference in payment.references}
    outside: dict[int, dict[GatewayRefund, int]] = {payment.pk: {} for payment in payments}
    for refund in seen:
        payment = by_reference.get(refund.payment_reference) or by_reference[refund.payment_alias]
        if refund.captured_paise is None:
            outside[payment.pk][refund] = max(refund.amount_paise - ours.get(refund.gateway_refund_id, 0), 0)
        else:  # a release counts only so far as the shop took the uncaptured part for paid
            outside[payment.pk][refund] = max(payment.paid_paise - refund.captured_paise, 0)
    for its_refunds in outside.values():
        its_refunds.update(dict.fromkeys(mirrors.originals_of(its_refunds), 0))
    return outside


def _naming(payments: list[Payment]) -> Q:
    references = [reference for payment in payments for reference in payment.references]
    return Q(payment_reference__in=references) | Q(payment_alias__in=references)


def _add_to_held(refund: Refund, leg: Leg, paise: int) -> None:
    if not refund.is_rehearsal:
        Payment.objects.filter(pk=leg.payment_id).update(held_paise=F("held_paise") + paise)


def _spread(paise: int, payments: list[Payment], room: dict[int, int]) -> list[tuple[Payment, int]]:
    shares = []
    for payment in payments:
        if share := min(paise, room[payment.pk]):
            shares.append((payment, share))
            paise -= share
    return shares


def _with_no_share_below_minimum(shares: list[tuple[Payment, int]], room: dict[int, int]) -> list[tuple[Payment, int]]:
    """Gateways refuse a refund below ₹1, so the last share borrows from the one before it if it can."""
    if len(shares) < 2:
        return shares
    *others, (lender, lender_paise), (last, last_paise) = shares
    short = max(Refund.SMALLEST_PAISE - last_paise, 0)
    if room[last.pk] < Refund.SMALLEST_PAISE or lender_paise - short < Refund.SMALLEST_PAISE:
        return shares
    return [*others, (lender, lender_paise - short), (last, last_paise + short)]


def _matching(disputes: list[Dispute], kind: Dispute.Kind, status: Dispute.Status) -> list[Dispute]:
    return [dispute for dispute in disputes if (dispute.kind, dispute.status) == (kind, status)]
