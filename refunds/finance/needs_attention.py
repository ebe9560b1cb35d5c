"""Which refunds and emails need a person, what that person should do next, and closing their cases."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from refunds.finance import manual_settlement
from refunds.models import Leg, Payment, Refund, Settlement, Status
from refunds.payouts import gateway_sync, send
from tenants import audit, cases
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict
from tenants.jobs import leases
from tenants.models import Email, WorkItem

QUEUED_TOO_LONG = timedelta(minutes=10)
WORKER_IS_LATE_AFTER = timedelta(minutes=1)
PENDING_TOO_LONG = timedelta(days=10)  # gateways promise 5 to 7 working days
PAY_NOTHING = "Payouts are held, so make no transfer until that is cleared."


@dataclass(frozen=True)
class Problem:
    label: str
    tone: str
    cause: str
    next_action: str


def refunds() -> QuerySet[Refund]:
    """Oldest first, with all that `of` reads."""
    now = timezone.now()
    being_settled = Settlement.objects.filter(state=Settlement.State.WAITING).values_list("refund", flat=True)
    has_problem = (
        Q(status__in=[Status.FAILED, Status.UNKNOWN])
        | Q(status=Status.QUEUED) & (~Q(problem="") | Q(updated_at__lt=now - QUEUED_TOO_LONG))
        | Q(Exists(Leg.objects.filter(refund=OuterRef("pk"), status=Leg.Status.MANUAL)), status=Status.QUEUED)
        | Q(status=Status.PENDING, sent_at__lt=now - PENDING_TOO_LONG)
        | Q(Exists(Leg.objects.filter(refund=OuterRef("pk")).exclude(holdup="")), status=Status.PENDING)
        | Q(pk__in=list(being_settled))  # as a subquery, it would keep every other branch from its index
    )
    return with_details().filter(has_problem, is_rehearsal=False).order_by("confirmed_at", "pk")


def with_details() -> QuerySet[Refund]:
    confirmed = Refund.objects.filter(confirmed_at__isnull=False)
    related = ("legs__payment", "settlements", "payout_details")
    return confirmed.select_related("order", "gateway_account").prefetch_related(*related)


def problem_of(refund: Refund, *, payouts_are_held: bool) -> Problem | None:
    unpaid = unpaid_legs(refund)
    if refund.is_rehearsal:
        return None
    if waiting := waiting_settlement(refund):
        cause = f"{waiting.get_kind_display()}, recorded by {waiting.recorded_by}."
        return Problem(
            "Needs approval", "info", cause, "Someone else in finance checks it, and approves or discards it."
        )
    if refund.status == Status.UNKNOWN:
        return _unknown(refund)
    if unpaid:
        problem = _unpaid(refund, unpaid)
        return replace(problem, next_action=PAY_NOTHING) if payouts_are_held else problem
    if holdups := dict.fromkeys(leg.get_holdup_display() for leg in refund.live_legs() if leg.holdup):
        return Problem("Held up", "warn", " ".join(holdups), "Mend the cause at the gateway. Nimbus keeps asking.")
    if refund.status == Status.PENDING:
        cause = f"{refund.gateway_account} accepted it, and has not yet paid it."
        return Problem("Slow", "warn", cause, f"Ask {refund.gateway_account} about {refund.gateway_refund_id}.")
    if refund.status != Status.QUEUED:
        return None
    if payouts_are_held:
        return Problem("Held", "warn", "The payout switch is set.", "Clear the switch when it is safe to pay.")
    if refund.problem:
        return Problem("Stuck", "warn", refund.problem, "Check the gateway and its keys. Nimbus keeps trying.")
    if refund.due_at and refund.due_at > timezone.now() - WORKER_IS_LATE_AFTER:
        return Problem("Waiting", "info", "It is next in line, as after a hold.", "Nothing: look again in a minute.")
    return Problem("Stuck", "warn", "No worker has taken it.", "Check that the workers and the broker are running.")


def unpaid_legs(refund: Refund) -> list[Leg]:
    return [leg for leg in refund.live_legs() if leg.status in manual_settlement.UNPAID]


def unpaid_paise(refund: Refund) -> int:
    return sum(leg.amount_paise for leg in unpaid_legs(refund))


def resendable_paise(refund: Refund) -> int:
    return sum(leg.amount_paise for leg in unpaid_legs(refund) if not send.why_not_by_gateway(refund, leg.payment))


def waiting_settlement(refund: Refund) -> Settlement | None:
    return next((s for s in refund.settlements.all() if s.state == Settlement.State.WAITING), None)


def open_cases(kind: WorkItem.Kind) -> QuerySet[WorkItem]:
    return WorkItem.objects.filter(kind=kind, closed_at=None).order_by("opened_at", "pk")


def open_mismatches(refund: Refund) -> QuerySet[WorkItem]:
    """About the refund, or anything else on its order."""
    return open_cases(WorkItem.Kind.REFUND_MISMATCH).filter(order_number=refund.order.number)


def _unknown(refund: Refund) -> Problem:
    causes = [f"It was sent, and {refund.gateway_account} has not confirmed it.", refund.problem]
    cause = " ".join([*causes, *(leg.failure for leg in refund.live_legs())]).strip()
    if manual_settlement.may_give_up(refund):
        return Problem("Unknown", "bad", cause, "Have Nimbus look once more, and mark it as failed if it is absent.")
    return Problem("Unknown", "warn", cause, "Don’t pay it another way: Nimbus is still asking the gateway.")


def _unpaid(refund: Refund, legs: list[Leg]) -> Problem:
    cause = " ".join(dict.fromkeys(leg.failure for leg in legs))
    if refund.status == Status.FAILED:
        return Problem("Failed", "bad", cause, "Send it again once the cause is mended, or record a bank transfer.")
    if resendable_paise(refund):
        if any(leg.failure == gateway_sync.NO_GATEWAY_ID for leg in legs):
            cause = "The payment’s id at the gateway was missing, and is now known."
        return Problem("Not sent", "warn", cause, "Send it through the gateway, or close it if it is no longer owed.")
    if all(leg.payment.method == Payment.Method.COD for leg in legs):
        return Problem("Cash on delivery", "warn", cause, _next_for_cash(refund))
    if not any(leg.payment.reference_is_ours for leg in legs):
        return Problem("Other gateway", "warn", cause, "Close it unpaid and raise it again, or record a bank transfer.")
    return Problem(
        "No payment id",
        "warn",
        cause,
        "Import or post the order with its payment id, then send it. Or record a bank transfer.",
    )


def _next_for_cash(refund: Refund) -> str:
    if any(details.is_current for details in refund.payout_details.all()):
        return "Pay it in a batch, under Cash refunds."
    if refund.waiting_for:
        return "The customer has been asked for payout details."
    return "Ask the customer for payout details, or pay it yourself and record the transfer."


@transaction.atomic
def send_email_again(case: WorkItem, *, by: Staff) -> None:
    by.require(Permission.HANDLE_CASES)
    undelivered = Email.objects.filter(pk=case.subject_id, status=Email.Status.UNDELIVERED)
    if not undelivered.update(status=Email.Status.QUEUED, attempts=0, due_at=timezone.now()):
        raise Conflict("not_undelivered", "That email is no longer waiting to be sent again.")
    email = Email.objects.get(pk=case.subject_id)
    cases.close_case(case, actor=by.email)
    audit.record("email.requeued", actor=by.email, order_number=email.order_number, key=email.key)
    leases.nudge(email)


def close_case(case: WorkItem, *, by: Staff) -> None:
    by.require(Permission.HANDLE_CASES if case.kind == WorkItem.Kind.EMAIL_UNDELIVERED else Permission.SETTLE)
    cases.close_case(case, actor=by.email)
