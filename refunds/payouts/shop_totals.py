"""Refunds that the shop reports and the gateway does not list.

They may have been paid another way, such as by UPI, so the shop's figure stands until a person says that it is wrong.
"""

from django.db import transaction

from refunds import notices
from refunds.ledger import balances, locks
from refunds.models import GatewayAccount, Payment
from tenants import audit, cases, rupees
from tenants.access import release_limits
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict
from tenants.models import WorkItem

_KIND = WorkItem.Kind.REFUND_MISMATCH
_SUBJECT = "payment:"


def is_unexamined(payment: Payment) -> bool:
    """Whether there is a difference that no case has named. One that finance has closed is not raised again."""
    paise = balances.unconfirmed_paise(payment)
    earlier = WorkItem.objects.filter(kind=_KIND, subject_id=_subject(payment), details__unconfirmed_paise=paise)
    return paise > 0 and not earlier.exists()


def compare(account: GatewayAccount, payment: Payment) -> None:
    """Call this under the order's lock, once the gateway's whole list for the payment is on record."""
    if not is_unexamined(payment):
        close_case_if_confirmed(payment)
        return
    paise = balances.unconfirmed_paise(payment)
    case = cases.open_case(
        _KIND,
        subject_id=_subject(payment),
        customer_id=payment.order.customer_id,
        order_number=payment.order.number,
        summary=f"The shop reports {rupees.display(paise)} refunded on {payment.reference} that {account} does not "
        "list. It counts as refunded, since it may have been paid another way.",
        details={"unconfirmed_paise": paise},
    )
    notices.email_finance_about(case)


def close_case_if_confirmed(payment: Payment) -> None:
    if payment.refunded_elsewhere_paise and not balances.unconfirmed_paise(payment):
        cases.close_resolved(_KIND, subject_id=_subject(payment))


def restorable_paise(case: WorkItem) -> int:
    payment = _payment_of(case)
    return balances.unconfirmed_paise(payment) if payment else 0


@transaction.atomic
def restore(case: WorkItem, *, by: Staff, shown_paise: int) -> None:
    by.require(Permission.SETTLE)
    if (payment := _payment_of(case)) is None or case.closed_at:
        raise Conflict("nothing_to_restore", "This case has no balance to restore.")
    order = locks.order(payment.order_id, payment.order.customer_id)
    payment.refresh_from_db()
    if not (paise := balances.unconfirmed_paise(payment)) or paise != shown_paise:
        raise Conflict("amount_changed", f"The difference is now {rupees.display(paise)}. Look again.")
    release_limits.require(by, paise)  # or the chat could pay out what this person may not
    before = payment.refunded_elsewhere_paise
    balances.overrule_the_shop(payment)
    audit.record(
        "payment.overruled",
        actor=by.email,
        order_number=order.number,
        payment_id=payment.reference,
        before={"elsewhere_paise": before},
        after={"elsewhere_paise": payment.refunded_elsewhere_paise},
    )
    cases.close_case(case, actor=by.email)


def _subject(payment: Payment) -> str:
    return f"{_SUBJECT}{payment.pk}"


def _payment_of(case: WorkItem) -> Payment | None:
    if not case.subject_id.startswith(_SUBJECT):
        return None
    return Payment.objects.get(pk=int(case.subject_id.removeprefix(_SUBJECT)))
