"""Failed, unknown and stuck refunds, undelivered email and mismatches, each with its next action."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from refunds.finance import batches, manual_settlement, needs_attention, payout_details
from refunds.ledger import balances
from refunds.models import Refund, Status
from refunds.payouts import shop_totals
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view, page_of
from tenants.console.paging import sum_of
from tenants.errors import Refused
from tenants.jobs import switches
from tenants.models import Switch, WorkItem

_CASE_TABS = {"email": WorkItem.Kind.EMAIL_UNDELIVERED, "mismatches": WorkItem.Kind.REFUND_MISMATCH}


@console_view()
@require_safe
def index(request: ConsoleRequest) -> HttpResponse:
    lists = {
        "refunds": needs_attention.refunds(),
        **{tab: needs_attention.open_cases(kind) for tab, kind in _CASE_TABS.items()},
    }
    counts = {tab: rows.count() for tab, rows in lists.items()}
    tab = request.GET.get("show", "")
    if tab not in lists:
        tab = next((tab for tab, count in counts.items() if count), "refunds")
    page = page_of(request, lists[tab])
    are_held = switches.is_set(Switch.Kind.PAYOUTS)
    rows = (
        [(refund, needs_attention.problem_of(refund, payouts_are_held=are_held)) for refund in page]
        if tab == "refunds"
        else []
    )
    cases = [] if tab == "refunds" else [(case, shop_totals.restorable_paise(case)) for case in page]
    page_sum = sum_of(page, lists[tab], "amount_paise") if tab == "refunds" else None
    context = {"tab": tab, "counts": counts, "page": page, "page_sum": page_sum, "rows": rows, "cases": cases}
    return render(request, "refunds/exceptions.html", context)


@console_view()
@require_safe
def detail(request: ConsoleRequest, refund_id: str) -> HttpResponse:
    return _detail(request, refund_id)


@console_view(Permission.SETTLE)
@require_http_methods(["GET", "POST"])
def settle(request: ConsoleRequest, refund_id: str) -> HttpResponse:
    """A refusal is shown at this address, so a reload may come back to it as a GET."""
    refund = get_object_or_404(needs_attention.with_details(), pk=refund_id)
    try:
        if request.method == "POST":
            messages.success(request, _act(request, refund))
    except Refused as refusal:
        return _detail(request, refund_id, refusal)
    return redirect("refunds:exception", request.staff.tenant.slug, refund_id)


@console_view(Permission.HANDLE_CASES)
@require_http_methods(["GET", "POST"])
def handle_case(request: ConsoleRequest, case_id: str) -> HttpResponse:
    case = get_object_or_404(WorkItem.objects.filter(kind__in=_CASE_TABS.values()), pk=case_id)
    match request.POST.get("action"):
        case "send_again":
            needs_attention.send_email_again(case, by=request.staff)
            messages.success(request, "The email is being sent again.")
        case "close":
            needs_attention.close_case(case, by=request.staff)
            messages.success(request, f"Case {case.pk} is closed.")
        case "restore":
            shop_totals.restore(case, by=request.staff, shown_paise=_shown_paise(request))
            messages.success(request, f"The balance of order {case.order_number} is restored.")
        case _ if request.method == "POST":
            raise Refused("invalid", "Choose what to do with this case.")
    return redirect("refunds:exceptions", request.staff.tenant.slug)


def _shown_paise(request: ConsoleRequest) -> int:
    try:
        return int(request.POST["shown_paise"])
    except (KeyError, ValueError):
        raise Refused("invalid", "This page is out of date. Look again before you decide.") from None


def _act(request: ConsoleRequest, refund: Refund) -> str:
    staff, form = request.staff, request.POST
    reference, note = form.get("bank_reference", ""), form.get("note", "")
    match form.get("action"):
        case "transfer":
            manual_settlement.record_transfer(
                refund, by=staff, bank_reference=reference, shown_paise=_shown_paise(request)
            )
            return "The transfer is recorded. The customer is told once someone else in finance approves it."
        case "cancel":
            manual_settlement.record_cancellation(refund, by=staff, note=note, shown_paise=_shown_paise(request))
            return "Recorded. The refund closes once someone else in finance approves."
        case "approve" | "discard" as decision:
            seen = refund.settlements.filter(pk=form.get("settlement", "").replace("\0", "")).first()
            if seen is None:
                raise Refused("invalid", "This page is out of date. Look again before you decide.")
            (manual_settlement.approve if decision == "approve" else manual_settlement.discard)(seen, by=staff)
            return "Approved." if decision == "approve" else "Discarded. The refund stands as it did."
        case "send_again":
            shown_doubts = form.getlist("shown_doubt")
            manual_settlement.send_again(refund, by=staff, shown_paise=_shown_paise(request), shown_doubts=shown_doubts)
            is_held = switches.is_set(Switch.Kind.PAYOUTS)
            return "Payouts are held. It will be sent when they resume." if is_held else "It is queued for the gateway."
        case "check":
            manual_settlement.check_before_paying(refund, by=staff)
            return "It is still owed, and still fits the payment’s balance."
        case "clear_for_a_batch":
            manual_settlement.clear_for_a_batch(refund, by=staff, shown_doubts=form.getlist("shown_doubt"))
            return "It can now go in a batch, under Cash refunds."
        case "ask_for_details":
            batches.ask_for_details(refund, by=staff)
            return "The customer has been asked for payout details, by chat and email."
        case "look":
            manual_settlement.check_gateway_now(refund, by=staff)
            return "Nimbus is asking the gateway now. Reload in a moment."
        case "give_up":
            manual_settlement.give_up(refund, by=staff)
            return "The gateway has answered, and this is where the refund now stands."
    raise Refused("invalid", "Choose what to do with this refund.")


def _detail(request: ConsoleRequest, refund_id: str, refusal: Refused | None = None) -> HttpResponse:
    refund = get_object_or_404(needs_attention.with_details(), pk=refund_id)
    balance = balances.of(refund.order, apart_from=refund)
    waiting = needs_attention.waiting_settlement(refund)
    has_problem = needs_attention.refunds().filter(pk=refund.pk).exists()
    are_held = switches.is_set(Switch.Kind.PAYOUTS)
    unpaid_paise = 0 if refund.status == Status.UNKNOWN else needs_attention.unpaid_paise(refund)
    context = {
        "refund": refund,
        "problem": needs_attention.problem_of(refund, payouts_are_held=are_held) if has_problem else None,
        "refusal": refusal,
        "typed": request.POST,
        "balance": balance,
        "elsewhere_paise": sum(balance.elsewhere.values()),
        "unpaid_paise": unpaid_paise,
        "doubts": manual_settlement.doubts(refund) if unpaid_paise else [],
        "waiting": waiting,
        "objection": waiting and manual_settlement.objection(waiting, request.staff),
        "resendable_paise": needs_attention.resendable_paise(refund),
        "mismatches": needs_attention.open_mismatches(refund),
        "is_held": are_held and refund.status == Status.QUEUED,
        "batch_line": refund.batch_lines.filter(is_live=True).first() if unpaid_paise else None,
        "may_ask_for_details": unpaid_paise and not refund.waiting_for and payout_details.can_be_given(refund),
        "may_give_up": manual_settlement.may_give_up(refund),
    }
    return render(request, "refunds/exception.html", context, status=refusal.status if refusal else 200)
