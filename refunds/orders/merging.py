"""Merges one order's details into the stored rows. An update never removes a payment or reassigns an order.

Every refusal comes before the first change, so a refused order leaves the rest of its batch sound.
"""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from refunds.models import Customer, Order, Payment
from refunds.models.orders import Source, is_undone
from refunds.orders import contents, matching, store_payments
from refunds.orders.details import OrderDetails, PaymentDetails
from refunds.orders.stored import Entry, StoredOrders
from tenants import rupees
from tenants.errors import Conflict, Refused
from tenants.scope import current_tenant

# Which source wins, weakest first. A shop knows its orders better, and a gateway its payments.
ON_ORDERS = [Source.GATEWAY_FILE, Source.SHOP_FILE, Source.API]
ON_PAYMENTS = [Source.SHOP_FILE, Source.GATEWAY_FILE, Source.API]


class Change(StrEnum):
    NEW = "new"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


@dataclass(frozen=True)
class Outcome:
    """The order as it is stored afterwards, which may not be what the details said."""

    entry: Entry
    change: Change
    notes: list[str]  # whatever was inferred or set aside

    @property
    def order(self) -> Order:
        return self.entry.order


def merge(stored: StoredOrders, details: OrderDetails) -> Outcome:
    details.check()
    notes = []
    entry = matching.find_order(stored, details)
    if details.refusal_if_unknown and not (entry and details.email):
        raise Refused("order_unknown", details.refusal_if_unknown)
    if entry is None and (entry := matching.find_look_alike(stored, details)):
        notes.append(f"{details.order_id} and {entry.order} are taken as one order: same customer, amount and day.")
    contents.check(entry.order if entry else None, details)
    if entry is None:
        return Outcome(_add(stored, details), Change.NEW, notes)

    order, before = entry.order, _facts(entry)
    pairs = matching.pair_payments(order, entry.payments, details)
    is_renumbered = order.number != details.order_id and _outranks(details, order, ON_ORDERS)
    if is_renumbered and details.store_id:  # nobody can give a store's order another number to settle a refusal
        is_renumbered = not order.refunds.exists()
    _check_against_refunds(order, pairs, details, is_renumbered=is_renumbered)

    customer, is_newer = _merge_customer(stored, details), _is_newer(details, entry)
    if is_renumbered:
        del stored.by_number[order.number]
        order.number = details.order_id
    order.shop_id = _alias(details.shop_id, order.shop_id, details)
    order.shop_payment_id = _alias(details.shop_payment_id, order.shop_payment_id, details)
    order.store_id = details.store_id or order.store_id
    for given, known in pairs:
        notes += _merge_payment(entry, given, known, details)
    notes += _merge_order(entry, details, is_newer=is_newer)
    notes += contents.merge(order, details, is_newer=is_newer, is_erased=bool(customer.erased_at))
    _share_out_refunds(entry, details)
    entry.is_spoken_for = True
    stored.file(entry)
    return Outcome(entry, Change.UNCHANGED if _facts(entry) == before else Change.UPDATED, notes)


def _add(stored: StoredOrders, details: OrderDetails) -> Entry:
    customer = _merge_customer(stored, details)
    order = Order(
        tenant_id=stored.tenant_id,
        number=details.order_id,
        customer_id=customer.pk,
        placed_at=details.placed_at,
        status=details.status,
        total_paise=details.total_paise or details.paid_paise,
        source=details.source,
        as_of=details.as_of,
        shop_id=details.shop_id,
        shop_payment_id=details.shop_payment_id,
        store_id=details.store_id,
    )
    contents.merge(order, details, is_newer=True, is_erased=bool(customer.erased_at))
    entry = Entry(order, details.email)
    for given in details.payments:
        _merge_payment(entry, given, None, details)
    _share_out_refunds(entry, details)
    stored.file(entry)
    return entry


def _alias(given: str | None, known: str | None, details: OrderDetails) -> str | None:
    """A gateway only repeats one of the shop's ids, and does not say which."""
    return known or given if details.source == Source.GATEWAY_FILE else given or known


def _check_against_refunds(
    order: Order, pairs: list[matching.Pair], details: OrderDetails, *, is_renumbered: bool
) -> None:
    # A refund's key, emails and audit trail all carry the order's number.
    if is_renumbered and order.pk and order.refunds.exists():
        raise Conflict(
            "order_has_refunds",
            f"This order was imported as {order}, and has had a refund request since. Give it that order id.",
        )
    for given, known in pairs:
        if not known or given.amount_paise >= known.held_paise or not _overrules_payment(details, given, known):
            continue
        # Nobody answers a file's refusal at once, so what is left of the balance is taken away instead.
        if details.source == Source.API or known.held_paise == known.captured_paise:
            raise Conflict(
                "payment_below_refunds",
                f"Payment {given.id or known.reference} can't be less than the {rupees.display(known.held_paise)} "
                "that is refunded or being refunded against it.",
            )


def _merge_customer(stored: StoredOrders, details: OrderDetails) -> Customer:
    first_seen = current_tenant().local_date(details.placed_at)
    if details.email not in stored.customers:
        stored.customers[details.email] = Customer(tenant_id=stored.tenant_id, email=details.email, since=first_seen)
    customer = stored.customers[details.email]
    customer.since = min(customer.since, first_seen)
    for name in ("name", "region", "tier", "since", "always_review"):
        value = getattr(details.customer, name)
        # A file only fills gaps: the name on one old order does not update the customer.
        if value is not None and (details.source == Source.API or not getattr(customer, name)):
            setattr(customer, name, value)
    return customer


def _merge_payment(entry: Entry, given: PaymentDetails, known: Payment | None, details: OrderDetails) -> list[str]:
    notes = []
    if known and given.id not in (None, *known.references) and not known.reference_is_ours:
        notes.append(f"{given.id} and {known.reference} are taken as one payment: same order and amount.")
    payment = known or Payment(tenant_id=entry.order.tenant_id, captured_at=details.placed_at)
    if known is None:
        entry.payments.append(payment)
    if known and store_payments.are_of_two_sides(given, known):
        store_payments.join(known, given)
    elif known is None or _overrules_payment(details, given, known):
        if given.method is not None or payment.reference_is_ours:
            payment.method = given.method or ""
        payment.reference = given.id or payment.reference or _made_up_id(details.order_id)
        payment.reference_is_ours = given.id is None
        payment.captured_paise = max(given.amount_paise, payment.held_paise)
        if payment.captured_paise > given.amount_paise:
            held = rupees.display(payment.held_paise)
            notes.append(f"Order {entry.order} is lowered only to the {held} that is refunded or being refunded.")
        payment.captured_at = given.captured_at or payment.captured_at
        # A correction from an old file leaves the row as recent as it was.
        if payment.source != details.source or _overrules(details, payment, ON_PAYMENTS):
            payment.source, payment.as_of = details.source, details.as_of
    elif given.method and payment.reference_is_ours:
        payment.method = given.method
    elif given.id == payment.reference and _api_and_gateway_differ(details, given, payment):
        notes.append(f"Payment {given.id} stays at {rupees.display(payment.captured_paise)}: the lower figure holds.")
    entry.refunded_paise[payment.reference] = max(given.refunded_paise, payment.reported_refunded_paise)
    return notes


def _merge_order(entry: Entry, details: OrderDetails, *, is_newer: bool) -> list[str]:
    order, captured_paise = entry.order, sum(payment.captured_paise for payment in entry.payments)
    # Only a gateway or the API can show a surplus: what a shop's own file lists, the shop has asked for.
    billed_paise = sum(payment.captured_paise for payment in entry.payments if payment.source == Source.SHOP_FILE)
    is_cancellation = details.source == Source.SHOP_FILE and details.total_paise is None
    total_paise = order.total_paise if is_cancellation else details.total_paise or captured_paise or order.total_paise
    if details.source != Source.API:
        total_paise = max(total_paise, billed_paise)
    placed_at = details.placed_at
    if details.source == order.source == Source.GATEWAY_FILE:
        # All that a gateway knows of an order is its payments, however many files they came in.
        order.total_paise = total_paise
        order.placed_at = placed_at = min(payment.captured_at for payment in entry.payments)

    if is_newer:
        order.placed_at, order.status, order.total_paise = placed_at, details.status, total_paise
        order.source, order.as_of = details.source, details.as_of
        return []
    order.total_paise = max(order.total_paise, billed_paise if order.source == Source.SHOP_FILE else 0)
    if details.source == Source.SHOP_FILE and is_undone(details.status):  # it can only bring a reviewer
        order.status = details.status
    if details.source == order.source:
        # Nothing shows that this file is the newer, so the word that leaves less to refund holds.
        order.total_paise = min(order.total_paise, max(total_paise, captured_paise))
        if (order.placed_at, order.status, order.total_paise) != (placed_at, details.status, total_paise):
            return [f"{_kept(order)}: nothing shows that this file is newer than the one that said so."]
    elif details.source == Source.SHOP_FILE and total_paise != order.total_paise:
        return [f"{_kept(order)}: a file never overrules the API."]
    return []


def _share_out_refunds(entry: Entry, details: OrderDetails) -> None:
    """Put the order's refunded total on its payments: first where our own refunds explain it, then oldest first."""
    order, shares = entry.order, entry.refunded_paise
    order.reported_refunded_paise = max(order.reported_refunded_paise, details.all_refunded_paise)
    if not order.reported_refunded_paise:
        return
    for payment in entry.payments:
        reported_paise = max(shares.get(payment.reference, 0), payment.reported_refunded_paise)
        shares[payment.reference] = min(reported_paise, payment.captured_paise)
    left = order.reported_refunded_paise - sum(shares[payment.reference] for payment in entry.payments)
    explained = [(p, min(p.held_paise + p.refunded_elsewhere_paise, p.captured_paise)) for p in entry.payments]
    for payment, most in [*explained, *((p, p.captured_paise) for p in entry.payments)]:
        share = max(min(left, most - shares[payment.reference]), 0)
        shares[payment.reference] += share
        left -= share


def _is_newer(details: OrderDetails, entry: Entry) -> bool:
    """Of two files that look equally old, the later has more refunds, or the payment of an order that was unpaid."""
    order = entry.order
    has_more_refunds = details.all_refunded_paise > order.reported_refunded_paise
    has_first_payment = bool(details.payments) and not entry.payments
    is_tie = (details.source, details.as_of) == (order.source, order.as_of)
    return _overrules(details, order, ON_ORDERS) or (is_tie and (has_more_refunds or has_first_payment))


def _outranks(details: OrderDetails, row: Order | Payment, ranks: list[Source]) -> bool:
    return ranks.index(details.source) > ranks.index(Source(row.source))


def _overrules(details: OrderDetails, row: Order | Payment, ranks: list[Source]) -> bool:
    if details.source != row.source:
        return _outranks(details, row, ranks)
    return details.as_of is None or row.as_of is None or details.as_of > row.as_of


def _overrules_payment(details: OrderDetails, given: PaymentDetails, known: Payment) -> bool:
    if store_payments.are_of_two_sides(given, known):
        return False
    if given.id in (None, known.reference):
        if _api_and_gateway_differ(details, given, known):
            return given.amount_paise < known.captured_paise  # after an offer, the shop shows more than was taken
        is_correction = details.source == known.source and given.amount_paise < known.captured_paise
        return is_correction or _overrules(details, known, ON_PAYMENTS)
    if known.reference_is_ours:
        return True
    # A refund that was sent under one id must be looked for under that id.
    return known.source == Source.SHOP_FILE and not known.held_paise and _overrules(details, known, ON_PAYMENTS)


def _api_and_gateway_differ(details: OrderDetails, given: PaymentDetails, known: Payment) -> bool:
    sources = {details.source, known.source}
    return given.amount_paise != known.captured_paise and sources == {Source.API, Source.GATEWAY_FILE}


def _made_up_id(order_id: str) -> str:
    return f"unknown_{hashlib.sha256(order_id.encode()).hexdigest()[:20]}"


def _kept(order: Order) -> str:
    day = current_tenant().local_date(order.placed_at)
    return f"Order {order} stays at {rupees.display(order.total_paise)}, {day:%d %b %Y}, “{order.status}”"


def _facts(entry: Entry) -> tuple[Any, ...]:
    order, refunded = entry.order, entry.refunded_paise
    payments = [
        (p.reference, p.method, p.captured_paise, max(p.reported_refunded_paise, refunded.get(p.reference, 0)))
        for p in entry.payments
    ]
    of_goods = order.items, order.shipments, order.shipping_paise, order.promised_by, order.invoice_number
    return order.number, order.placed_at, order.status, order.total_paise, payments, of_goods
