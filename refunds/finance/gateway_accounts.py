"""Choosing a tenant's gateway. A refund stays with the account that it was confirmed on, whatever is chosen later."""

from django.conf import settings
from django.db import transaction

from refunds import gateways, notices
from refunds.finance import reconciliation
from refunds.gateways import OutcomeUnknown, RealGateway, credentials
from refunds.gateways.base import KeysRefused, NoSuchThing
from refunds.gateways.credentials import Credentials
from refunds.ledger import balances, locks, transitions, waits
from refunds.models import ACCEPTED, UNFINISHED, DailyTotal, GatewayAccount, Leg, Refund, Settlement, Status
from refunds.payouts import leg_status
from tenants import audit
from tenants.access import staff, tenant_settings
from tenants.errors import Refused
from tenants.models import FINANCE_ROLES
from tenants.scope import current_tenant

Kind = GatewayAccount.Kind


def use_real(kind: str, keys: Credentials, *, actor: str) -> list[str]:
    """Store a gateway's keys and send new refunds to it. Returns the connection test's warnings."""
    _require_reviewer(kind)
    warnings = test_connection(kind, keys)
    with transaction.atomic():
        account = go_live(kind, actor=actor)
        credentials.store(account, keys, actor=actor)
        gateways.record_call(account, GatewayAccount.Call.FAILED if warnings else GatewayAccount.Call.ANSWERED)
    return warnings


@transaction.atomic
def go_live(kind: str, *, actor: str) -> GatewayAccount:
    tenant_settings.lock()
    _require_reviewer(kind)
    today = locks.daily_total()  # every confirmation takes this first, so none straddles the change
    rehearsals = _end_the_rehearsal(today)
    account, _ = GatewayAccount.objects.get_or_create(kind=kind, defaults={"is_current": False})
    _make_current(account, actor=actor, rehearsals=len(rehearsals))
    for refund in rehearsals:
        leg_status.close_cases(refund)
        if was_waiting := refund.status == Status.WAITING:  # or they would send goods back for no money
            _end_wait(refund, actor=actor)
        if was_waiting or refund.status in ACCEPTED:  # the rest are told as they end
            notices.notify(refund, "rehearsed")
    reconciliation.schedule_daily_run()
    return account


@transaction.atomic
def use_sandbox(*, actor: str) -> None:
    locks.daily_total()
    _make_current(gateways.open_sandbox(), actor=actor)


def test_connection(kind: str, keys: Credentials) -> list[str]:
    """Only a definite refusal of the keys is an error: a gateway that is down must not stop a key being replaced."""
    doubtful = Leg.objects.filter(refund__gateway_account__kind=kind, status=Leg.Status.UNKNOWN)
    unknown = doubtful.values_list("payment__reference", flat=True).first()
    try:
        with gateways.calling():
            gateway = gateways.real_adapter(kind, keys)
            gateway.test_connection()
            if unknown and not _can_see(gateway, unknown):
                return [
                    f"These keys can't see payment {unknown}, on which a refund's outcome is unknown. "
                    "If they belong to another account, set the old keys again until that refund is settled."
                ]
    except KeysRefused as refusal:
        raise Refused("keys_refused", f"{refusal} Nothing was changed: check its dashboard.") from None
    except OutcomeUnknown as error:
        return [f"The connection could not be confirmed. {error}"]
    return []


def webhook_url(kind: str) -> str:
    return f"{settings.NIMBUS_BASE_URL}/webhooks/{kind}/{current_tenant().slug}"


def open_refunds_elsewhere() -> int:
    """How many open refunds are bound to a gateway other than the current one."""
    return Refund.objects.filter(status__in=UNFINISHED, gateway_account__is_current=False).count()


def _require_reviewer(kind: str) -> None:
    if gateways.current_account().kind != kind and not staff.holding(*FINANCE_ROLES).exists():
        raise Refused(
            "no_reviewer",
            f"{current_tenant().slug} has no active finance reviewer: give someone a finance role, then try again.",
        )


def _can_see(gateway: RealGateway, payment_reference: str) -> bool:
    try:
        gateway.refunds_of(payment_reference)
    except NoSuchThing:
        return False
    return True


def _make_current(account: GatewayAccount, *, actor: str, rehearsals: int = 0) -> None:
    others = GatewayAccount.objects.filter(is_current=True).exclude(pk=account.pk)
    before = others.values_list("kind", flat=True).first()
    if not account.is_current:
        others.update(is_current=False)
        GatewayAccount.objects.filter(pk=account.pk).update(is_current=True)
        audit.record("gateway.changed", actor=actor, before=before, after=account.kind, rehearsals=rehearsals)


def _end_the_rehearsal(today: DailyTotal) -> list[Refund]:
    """Stop the sandbox's refunds counting against balances, evidence and the gate's totals."""
    made_there = Refund.objects.filter(gateway_account__kind=Kind.SANDBOX, is_rehearsal=False)
    in_lock_order = made_there.order_by("customer__email", "order_id")  # as an import locks its customers
    locked = [locks.refund(pk) for pk in in_lock_order.values_list("pk", flat=True)]
    rehearsals = [refund for refund in locked if not _may_involve_real_money(refund)]
    for refund in rehearsals:
        balances.make_rehearsal(refund)
        assert refund.confirmed_at
        was_counted = refund.released_by == audit.SYSTEM and refund.status != Status.WAITING
        if was_counted and current_tenant().local_date(refund.confirmed_at) == today.day:
            today.automatic_paise = max(today.automatic_paise - refund.amount_paise, 0)
    today.save(update_fields=["automatic_paise"])
    return rehearsals


def _end_wait(refund: Refund, *, actor: str) -> None:
    if refund.waits.filter(kind__in=waits.OF_GOODS).exists():
        summary = "Its refund was a rehearsal, and is closed. The goods may be on their way back, or stopped."
        transitions.open_order_case(refund.order, subject_id=refund.pk, summary=summary)
    transitions.close(refund, Status.WITHDRAWN, actor=actor, cause="rehearsal")


def _may_involve_real_money(refund: Refund) -> bool:
    """A bank transfer is real whichever gateway is set, and finance may have made one that it has yet to record."""
    transfers = refund.settlements.filter(kind=Settlement.Kind.TRANSFER).exclude(state=Settlement.State.DISCARDED)
    return transfers.exists() or refund.legs.filter(status=Leg.Status.MANUAL).exists() or waits.owes_cash(refund)
