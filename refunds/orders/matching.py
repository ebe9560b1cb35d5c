"""Which order and which payments, of those that we know, some details are about.

A shop and its gateway describe the same money under different names. Taking them for two things would double the
balance, and the surplus would pass for evidence of a double charge.
"""

from refunds.ledger.twins import SAME_CHECKOUT
from refunds.models import Order, Payment
from refunds.models.orders import GATEWAY_ID, Source, is_a_stores
from refunds.orders import store_payments
from refunds.orders.details import OrderDetails, PaymentDetails
from refunds.orders.stored import LOOK_ALIKE_WINDOW, Entry, StoredOrders, spellings
from tenants import rupees
from tenants.errors import Conflict

Pair = tuple[PaymentDetails, Payment | None]


def find_order(stored: StoredOrders, details: OrderDetails) -> Entry | None:
    """By its number, by Shopify's other ids for it, or else by a payment's id."""
    entry = stored.by_number.get(details.order_id) or _spelt_otherwise(stored, details) or _by_alias(stored, details)
    for payment in details.payments:
        owner = stored.by_payment.get(payment.id or "")
        if owner is None or owner is entry:
            continue
        # A gateway's name for an order is only as good as what the shop passed it.
        if entry or Source.GATEWAY_FILE not in (details.source, owner.order.source):
            raise Conflict("payment_taken", f"Payment {payment.id} already belongs to order {owner.order}.")
        entry = owner
    if entry and details.store_id and entry.order.store_id not in (None, details.store_id):
        raise Conflict("order_taken", f"Another order in the store is called {entry.order} already.")
    if entry and details.email not in ("", entry.email):
        raise Conflict("customer_differs", f"Order {entry.order} belongs to another customer, and that can't change.")
    return entry


def find_look_alike(stored: StoredOrders, details: OrderDetails) -> Entry | None:
    """The order of the same customer, amount and day, where the shop's and the gateway's files share no id."""
    alike = [
        entry
        for entry in stored.by_customer_and_total.get((details.email, details.paid_paise), ())
        if not entry.is_spoken_for
        and abs(entry.order.placed_at - details.placed_at) <= LOOK_ALIKE_WINDOW
        and _may_be_paid_alike(entry, details)
    ]
    alike = [entry for entry in alike if abs(entry.order.placed_at - details.placed_at) <= SAME_CHECKOUT] or alike
    if not alike:
        return None
    gateways: OrderDetails | Entry = details if details.source == Source.GATEWAY_FILE else alike[0]
    gateways_number = details.order_id if gateways is details else alike[0].order.number
    if len(alike) > 1 or not (GATEWAY_ID.fullmatch(gateways_number) or gateways_number in gateways.aliases):
        numbers = " or ".join(entry.order.number for entry in alike[:3])
        raise Conflict(
            "order_unclear",
            f"This may be order {numbers} again: the customer, amount and day are the same. "
            "Give the payment's id with the shop's order, or the shop's order id with the payment.",
        )
    return alike[0]


def pair_payments(order: Order, known: list[Payment], details: OrderDetails) -> list[Pair]:
    """Each payment of the details, with the known one that it is, or None if it is more money."""
    by_id = {reference: payment for payment in known for reference in payment.references}
    pairs: list[Pair] = [(given, by_id[given.id]) for given in details.payments if given.id in by_id]
    paired = {given.id for given, _ in pairs}
    rest = [payment for payment in known if paired.isdisjoint(payment.references)]
    unclaimed = [payment for payment in rest if _may_go_by_another_id(payment, details)]
    room = (details.total_paise or order.total_paise) - sum(payment.captured_paise for payment in rest)
    room -= sum(given.amount_paise for given, _ in pairs)

    for given in sorted(details.payments, key=lambda payment: -payment.amount_paise):
        if given.id in paired:
            continue
        same = next((payment for payment in unclaimed if payment.reference_is_ours), None)
        if not same and given.id is None and known:
            continue  # the payments that we know say more than "it was paid"
        possible = [payment for payment in unclaimed if store_payments.may_be_one(given, payment, details)]
        same = same or store_payments.counterpart(given, possible)
        if not same and possible and given.amount_paise > room:
            same = _under_another_id(given, possible, order)
        if same:
            unclaimed.remove(same)
        else:
            room -= given.amount_paise
        pairs.append((given, same))
    return pairs


def _may_go_by_another_id(payment: Payment, details: OrderDetails) -> bool:
    """The API, a store and a gateway each keep to one id for a payment, so a new id from the same one is new money."""
    is_same_source = payment.source == details.source and is_a_stores(payment.reference) == bool(details.store_id)
    return not is_same_source or payment.source == Source.SHOP_FILE


def _is_same_source(order: Order, details: OrderDetails) -> bool:
    return order.source == details.source and bool(order.store_id) == bool(details.store_id)


def _spelt_otherwise(stored: StoredOrders, details: OrderDetails) -> Entry | None:
    entry = stored.by_number.get(spellings(details.order_id)[1])
    if entry is None or (details.source == Source.API and _is_same_source(entry.order, details)):
        return None
    sources = {entry.order.source, details.source}
    return entry if entry.email == details.email or Source.GATEWAY_FILE in sources else None


def _by_alias(stored: StoredOrders, details: OrderDetails) -> Entry | None:
    named = [stored.by_alias.get(details.order_id)]
    named += [index.get(alias) for alias in details.aliases for index in (stored.by_alias, stored.by_number)]
    for entry in filter(None, named):
        sources = {entry.order.source, details.source}
        # A shop keeps to one number for an order, so two of its numbers from one source are two orders.
        if Source.GATEWAY_FILE in sources or (
            not _is_same_source(entry.order, details) and entry.email == details.email
        ):
            return entry
    return None


def _may_be_paid_alike(entry: Entry, details: OrderDetails) -> bool:
    """Not if either was paid in cash, nor if both have ids of one kind (`pay_…`), which would then be equal."""
    if entry.order.shop_id and details.shop_id:
        return False
    if Payment.Method.COD in [p.method for p in entry.payments] + [p.method for p in details.payments]:
        return False
    if entry.order.source == Source.SHOP_FILE and not entry.payments:  # its cash is still to be collected
        return False
    kinds = {payment.reference.partition("_")[0] for payment in entry.payments}
    return not any(payment.id and payment.id.partition("_")[0] in kinds for payment in details.payments)


def _under_another_id(given: PaymentDetails, unclaimed: list[Payment], order: Order) -> Payment:
    for payment in unclaimed:
        if payment.captured_paise == given.amount_paise:
            return payment
    raise Conflict(
        "payment_unclear",
        f"Order {order} is already paid by {unclaimed[0].reference} ({rupees.display(unclaimed[0].captured_paise)}), "
        f"and {given.id} may be the same money. If it is not, list both payments together.",
    )
