"""A connected store and the gateway behind it each have an id for the one payment. It is refunded by only one."""

from refunds.models import Payment
from refunds.models.orders import GATEWAY_ID, Source, is_a_stores
from refunds.orders.details import OrderDetails, PaymentDetails


def are_of_two_sides(given: PaymentDetails, known: Payment) -> bool:
    return (
        bool(given.id) and not known.reference_is_ours and is_a_stores(given.id or "") != is_a_stores(known.reference)
    )


def may_be_one(given: PaymentDetails, known: Payment, details: OrderDetails) -> bool:
    """A gateway or a store has one id for a payment. So if that one is known, another from it is a second charge."""
    is_of_its_kind = (known.alias or "").partition("_")[0] == (given.id or "_").partition("_")[0]
    return not (known.alias and is_of_its_kind and (details.store_id or details.source == Source.GATEWAY_FILE))


def counterpart(given: PaymentDetails, unclaimed: list[Payment]) -> Payment | None:
    """The amounts may differ: after an offer, the store shows more than its gateway took."""
    others = [p for p in unclaimed if are_of_two_sides(given, p) and p.method == (given.method or "")]
    equal = [payment for payment in others if payment.captured_paise == given.amount_paise]
    return equal[0] if equal else others[0] if len(others) == 1 else None


def join(payment: Payment, given: PaymentDetails) -> None:
    """The store takes the payment over, unless we have begun to refund it elsewhere. The lower figure holds."""
    assert given.id
    if given.amount_paise != payment.captured_paise:
        payment.gateway_captured_paise = min(given.amount_paise, payment.paid_paise)
    went_round_the_store = given.method and GATEWAY_ID.fullmatch(payment.reference)  # which calls it manual
    if is_a_stores(given.id) and not payment.held_paise and not went_round_the_store:
        payment.reference, payment.alias = given.id, payment.reference
        payment.method, payment.source, payment.as_of = given.method or "", Source.API, None
    elif not GATEWAY_ID.fullmatch(payment.alias or ""):
        payment.alias = given.id
