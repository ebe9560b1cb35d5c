"""Takes in what a shop says about an order. An update adds and corrects; it never removes or reassigns."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from refunds import balances, locks
from refunds.models import Customer, Dispute, Order, Payment
from tenants import audit, rupees
from tenants.errors import Conflict, Refused
from tenants.scope import current_tenant

CLOCK_SLACK = timedelta(days=1)


@dataclass(frozen=True)
class CustomerDetails:
    """A field that is None is left as it is."""

    email: str
    name: str | None = None
    region: str | None = None
    tier: str | None = None
    since: date | None = None
    always_review: bool | None = None


@dataclass(frozen=True)
class PaymentDetails:
    id: str
    amount_paise: int
    captured_at: datetime | None = None
    refunded_paise: int = 0
    method: str | None = None  # None leaves it as it is


@dataclass(frozen=True)
class DisputeDetails:
    kind: Dispute.Kind = Dispute.Kind.CHARGEBACK
    status: Dispute.Status = Dispute.Status.OPEN
    id: str | None = None
    payment_id: str | None = None
    amount_paise: int | None = None
    note: str = ""


@dataclass(frozen=True)
class OrderDetails:
    order_id: str
    placed_at: datetime
    status: str
    customer: CustomerDetails
    payments: list[PaymentDetails]
    total_paise: int | None = None
    disputes: list[DisputeDetails] = field(default_factory=list)


@transaction.atomic
def record(details: OrderDetails, *, actor: str) -> tuple[Order, bool]:
    """Create or update an order, and say whether it is new."""
    _check(details)
    customer = _record_customer(details)
    order, is_new = Order.objects.select_for_update(no_key=True).get_or_create(
        number=details.order_id,
        defaults={"customer": customer, "placed_at": details.placed_at, "total_paise": 0},
    )
    if order.customer_id != customer.pk:
        raise Conflict("customer_differs", f"Order {order} belongs to another customer, and that can't change.")
    before = None if is_new else _money_facts(order)

    for payment in details.payments:
        _record_payment(order, payment)
    order.placed_at, order.status = details.placed_at, details.status
    order.total_paise = details.total_paise or sum(p.captured_paise for p in order.payments.all())
    order.save()
    seen: Counter[str] = Counter()
    for dispute in details.disputes:
        seen[dispute.kind] += 1
        _record_dispute(order, dispute, reference=dispute.id or f"{dispute.kind}-{seen[dispute.kind]}")

    _update_customer(customer, details.customer, actor=actor)
    if before and (after := _money_facts(order)) != before:
        audit.record("order.changed", actor=actor, order_number=order.number, before=before, after=after)
    return order, is_new


def _check(details: OrderDetails) -> None:
    if details.placed_at > timezone.now() + CLOCK_SLACK:
        raise Refused("invalid", "placed_at is in the future.")
    if len({payment.id for payment in details.payments}) < len(details.payments):
        raise Refused("invalid", "Two payments have the same id. A second charge needs its own.")
    for payment in details.payments:
        if payment.refunded_paise > payment.amount_paise:
            raise Refused("invalid", f"refunded_paise of payment {payment.id} is more than its amount_paise.")
    for dispute in details.disputes:
        if dispute.status not in (statuses := Dispute.STATUSES_OF[dispute.kind]):
            raise Refused("invalid", f"The status of a {dispute.kind} is one of: {', '.join(statuses)}.")
        if dispute.kind == Dispute.Kind.DOUBLE_CHARGE and dispute.amount_paise is None:
            raise Refused("invalid", "A double_charge needs its amount_paise.")


def _record_customer(details: OrderDetails) -> Customer:
    first_seen = current_tenant().local_date(details.placed_at)
    customer, _ = Customer.objects.get_or_create(email=details.customer.email.lower(), defaults={"since": first_seen})
    customer = locks.customer(customer.pk)
    customer.since = min(customer.since, first_seen)
    return customer


def _update_customer(customer: Customer, details: CustomerDetails, *, actor: str) -> None:
    was_marked = customer.always_review
    for name, value in vars(details).items():
        if name != "email" and value is not None:
            setattr(customer, name, value)
    customer.save()
    if customer.always_review != was_marked:
        audit.record(
            "customer.changed",
            actor=actor,
            customer_id=customer.pk,
            before={"always_review": was_marked},
            after={"always_review": customer.always_review},
        )


def _record_payment(order: Order, details: PaymentDetails) -> None:
    payment, is_new = Payment.objects.get_or_create(
        reference=details.id,
        defaults={
            "order": order,
            "captured_paise": details.amount_paise,
            "captured_at": details.captured_at or order.placed_at,
            "method": details.method or "",
        },
    )
    if payment.order_id != order.pk:
        raise Conflict("payment_taken", f"Payment {details.id} already belongs to order {payment.order}.")
    if details.amount_paise < payment.held_paise:
        raise Conflict(
            "payment_below_refunds",
            f"Payment {details.id} can't be less than the {rupees.display(payment.held_paise)} "
            "that is refunded or being refunded against it.",
        )
    if not is_new:
        payment.captured_paise = details.amount_paise
        payment.captured_at = details.captured_at or payment.captured_at
        payment.method = payment.method if details.method is None else details.method
        payment.save(update_fields=["captured_paise", "captured_at", "method"])
    balances.note_reported_refunds(payment, details.refunded_paise)


def _record_dispute(order: Order, details: DisputeDetails, *, reference: str) -> None:
    payment = order.payments.filter(reference=details.payment_id).first() if details.payment_id else None
    if details.payment_id and payment is None:
        raise Refused("invalid", f"A dispute names payment {details.payment_id}, which order {order} lacks.")
    dispute = order.disputes.filter(reference=reference).first() or Dispute(
        order=order,
        reference=reference,
        amount_paise=payment.captured_paise if payment else order.total_paise,
    )
    dispute.kind, dispute.status = details.kind, details.status
    dispute.payment = payment or dispute.payment
    dispute.amount_paise = details.amount_paise or dispute.amount_paise
    dispute.note = details.note or dispute.note
    dispute.save()


def _money_facts(order: Order) -> dict[str, Any]:
    return {
        "placed_at": order.placed_at,
        "total_paise": order.total_paise,
        "payments": list(order.payments.values("reference", "captured_paise", "refunded_elsewhere_paise")),
        "disputes": list(order.disputes.values("reference", "kind", "status", "amount_paise")),
    }
