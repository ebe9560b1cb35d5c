"""Refunds that the shop reports and the gateway does not list, or made only afterwards.

They may have been paid another way, such as by UPI, so the shop's figure stands until a person says that it is wrong.
For the same reason a later refund at the gateway is added to it, until a person says that the two are one.
"""

from functools import partial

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
_UNCONFIRMED = "payment:"
_OVERLAP = "overlap:"


def needs_comparing(payment: Payment) -> bool:
    """Whether `compare` may have a case to open or to close."""
    if _is_unexamined(payment):
        return True
    overlap = balances.overlap_of(payment)
    its_cases = WorkItem.objects.filter(kind=_KIND, subject_id=_overlap_subject(payment))
    return not _has_had_a_case(payment, overlap) if overlap.paise else its_cases.filter(closed_at=None).exists()


def _is_unexamined(payment: Payment) -> bool:
    """Whether there is a difference that no case has named. One that finance has closed is not raised again."""
    paise = balances.unconfirmed_paise(payment)
    earlier = WorkItem.objects.filter(kind=_KIND, subject_id=_subject(payment), details__unconfirmed_paise=paise)
    return paise > 0 and not earlier.exists()


def compare(account: GatewayAccount, payment: Payment) -> None:
    """Call this under the order's lock, once the gateway's whole list for the payment is on record."""
    check_overlap(account, payment)
    if not _is_unexamined(payment):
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


def check_overlap(account: GatewayAccount, payment: Payment) -> None:
    """Call this under the order's lock. One refund is enough to raise the doubt, so it needs no whole list."""
    if not payment.reported_refunded_paise:
        return
    overlap = balances.overlap_of(payment)
    if not overlap.paise:
        cases.close_resolved(_KIND, subject_id=_overlap_subject(payment))
    elif not _has_had_a_case(payment, overlap):
        case = cases.open_case(
            _KIND,
            subject_id=_overlap_subject(payment),
            customer_id=payment.order.customer_id,
            order_number=payment.order.number,
            summary=f"The shop reported a refund on {payment.reference}, and {account} made {_ids(overlap)} only "
            f"afterwards. They count as separate refunds. If the shop meant the same money, "
            f"{rupees.display(overlap.paise)} is counted twice.",
            details={"overlap_paise": overlap.paise, "gateway_refund_ids": _ids(overlap)},
        )
        notices.email_finance_about(case)


def restorable_paise(case: WorkItem) -> int:
    if (payment := _payment_of(case)) is None:
        return 0
    return balances.overlap_of(payment).paise if _is_overlap(case) else balances.unconfirmed_paise(payment)


@transaction.atomic
def restore(case: WorkItem, *, by: Staff, shown_paise: int) -> None:
    by.require(Permission.SETTLE)
    if (payment := _payment_of(case)) is None or case.closed_at:
        raise Conflict("nothing_to_restore", "This case has no balance to restore.")
    order = locks.order(payment.order_id, payment.order.customer_id)
    payment.refresh_from_db()
    if not (paise := restorable_paise(case)) or paise != shown_paise:
        raise Conflict("amount_changed", f"The difference is now {rupees.display(paise)}. Look again.")
    release_limits.require(by, paise)  # or the chat could pay out what this person may not
    record = partial(audit.record, actor=by.email, order_number=order.number, payment_id=payment.reference)
    if _is_overlap(case):
        balances.count_once(overlap := balances.overlap_of(payment))
        record("payment.refunds_counted_once", amount_paise=paise, gateway_refund_ids=_ids(overlap))
    else:
        before = {"elsewhere_paise": payment.refunded_elsewhere_paise}
        balances.overrule_the_shop(payment)
        record("payment.overruled", before=before, after={"elsewhere_paise": payment.refunded_elsewhere_paise})
    cases.close_case(case, actor=by.email)


def _subject(payment: Payment) -> str:
    return f"{_UNCONFIRMED}{payment.pk}"


def _overlap_subject(payment: Payment) -> str:
    return f"{_OVERLAP}{payment.pk}"


def _is_overlap(case: WorkItem) -> bool:
    return case.subject_id.startswith(_OVERLAP)


def _has_had_a_case(payment: Payment, overlap: balances.Overlap) -> bool:
    """By the refunds and not the amount, so that a second refund of the same size is a new question."""
    its_cases = WorkItem.objects.filter(kind=_KIND, subject_id=_overlap_subject(payment))
    return its_cases.filter(details__gateway_refund_ids=_ids(overlap)).exclude(closed_by=audit.SYSTEM).exists()


def _ids(overlap: balances.Overlap) -> str:
    return ", ".join(sorted(refund.gateway_refund_id for refund in overlap.refunds))


def _payment_of(case: WorkItem) -> Payment | None:
    if not case.subject_id.startswith((_UNCONFIRMED, _OVERLAP)):
        return None
    return Payment.objects.get(pk=int(case.subject_id.partition(":")[2]))
