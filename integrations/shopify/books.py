"""The payments and refunds of a Shopify order, under the ids that Nimbus gives them."""

import re

from integrations.shopify.shapes import Books, Transaction
from refunds.gateways import Instruction, Report
from refunds.gateways.base import NoSuchThing
from refunds.models import Leg
from refunds.models.orders import STORE_PREFIX

OUR_NOTE = "Nimbus refund"

# After ERROR or UNKNOWN nobody can say that no money moved, so those stay pending, and finance is told.
_STATUSES = {
    "SUCCESS": Leg.Status.PROCESSED,
    "PENDING": Leg.Status.PENDING,
    "AWAITING_RESPONSE": Leg.Status.PENDING,
    "FAILURE": Leg.Status.FAILED,
}


def reference_of(books: Books, payment: Transaction) -> str:
    """It holds the order's id too, since Shopify finds a transaction only by way of its order."""
    return f"{STORE_PREFIX}{books.id}_{payment.id}"


def order_id_in(payment_reference: str) -> str:
    if found := re.fullmatch(rf"{STORE_PREFIX}([0-9]+)_[0-9]+", payment_reference):
        return found[1]
    raise NoSuchThing(f"Payment {payment_reference} did not come from Shopify.")


def note_for(instruction: Instruction) -> str:
    """A refund has no field for a reference, so ours goes in its note."""
    return f"{OUR_NOTE} {instruction.refund_id} ({instruction.reference})"


def refunds_in(books: Books) -> list[Report]:
    """By transaction, since a refund's record does not prove that money moved."""
    if not books.payments:
        return []
    notes = {each.id: refund.note or "" for refund in books.refunds for each in refund.transactions.nodes}
    return [_report(books, each, notes.get(each.id, "")) for each in books.transactions if each.kind == "REFUND"]


def _report(books: Books, refund: Transaction, note: str) -> Report:
    parent_id = refund.parent_transaction and refund.parent_transaction.id
    # Store credit need not name a payment, and still leaves less to refund.
    payment = max(books.payments, key=lambda each: (each.id == parent_id, each.amount_set.paise))
    ours = re.match(rf"{OUR_NOTE} \w+ \((leg_\w{{1,40}})\)", note)
    return Report(
        _STATUSES.get(refund.status, Leg.Status.PENDING),
        f"{STORE_PREFIX}{refund.id}",
        failure="Shopify reports that the refund failed." if refund.status == "FAILURE" else "",
        reference=ours[1] if ours else "",
        payment_references=(reference_of(books, payment),),
        amount_paise=refund.amount_set.paise,
        currency=books.currency,
        holdup=None if refund.status in _STATUSES else Leg.Holdup.STATUS,
        made_at=refund.created_at,
        is_passed_on=refund.gateway == payment.gateway and not refund.manual_payment_gateway,
    )
