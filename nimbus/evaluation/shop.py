"""Sets a scenario up: a sandbox tenant with its policy, and a new customer with its orders."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from agent.chat import identity
from approvals import gate
from nimbus.evaluation.scenario import Order, Scenario, paise
from nimbus.onboarding import create_tenant
from nimbus.policy_editor.files import loading
from nimbus.policy_editor.files.reading import PolicyFile
from refunds import orders
from refunds.claims.goods import Item, Progress, Shipment
from refunds.claims.kinds import Claim
from refunds.models import Consent, Payment
from refunds.models import Order as StoredOrder
from refunds.orders import CustomerDetails, OrderDetails, PaymentDetails
from tenants import audit
from tenants.models import Tenant
from tenants.scope import current_tenant, tenant_scope

EMAIL = "customer@example.com"
# A new tenant's starter reviews everything. A policy file that says nothing of that gets the usual threshold.
_FIGURES = {"review_above_paise": 50_000_00}


def open_for(policy: PolicyFile, *, own_words: bool) -> Tenant:
    tenant = Tenant(slug=f"trial-{secrets.token_hex(6)}", name="Trial shop", shows_own_words=own_words)
    tenant.return_instructions = "Post them to our warehouse, with your order number."
    create_tenant.create(tenant, owner="owner@example.com", actor=audit.SYSTEM)
    with tenant_scope(tenant):
        loading.publish(PolicyFile(text=policy.text, figures=_FIGURES | policy.figures))
        identity.start_rotation(actor=audit.SYSTEM)
    return tenant


def sell(scenario: Scenario) -> None:
    for order in scenario.orders:
        orders.record(_details(order), actor=audit.SYSTEM)
        if earlier := order.earlier_refund:
            stored, claim = StoredOrder.objects.get(number=order.id), Claim(earlier.claim, earlier.items)
            with transaction.atomic():
                gate.request(stored, claim=claim, amount_paise=None, actor=audit.SYSTEM, consent=Consent.SHOP)


def _details(order: Order) -> OrderDetails:
    now = timezone.now()
    items = [
        Item(
            id=item.id,
            name=item.name,
            variant=item.variant,
            quantity=item.quantity,
            paid_paise=paise(item.price) * item.quantity,
            tags=tuple(item.tags),
        )
        for item in order.items
    ]
    total_paise = paise(order.total) if order.total else sum(item.paid_paise for item in items) + paise(order.shipping)
    method, times = (
        Payment.Method.COD if order.payment == "cash" else "",
        {"twice": 2, "unpaid": 0}.get(order.payment, 1),
    )
    refunded = [paise(order.refunded_elsewhere), 0]
    promised = order.promised_days_ago
    return OrderDetails(
        order_id=order.id,
        placed_at=now - timedelta(days=order.days_ago),
        status=order.status or ("delivered" if order.parcel in (None, "delivered") else "paid"),
        customer=CustomerDetails(EMAIL),
        payments=[PaymentDetails(f"pay_{order.id}_{n}", total_paise, None, refunded[n], method) for n in range(times)],
        total_paise=total_paise,
        items=items or None,
        shipping_paise=paise(order.shipping) if items or order.shipping else None,
        promised_by=None if promised is None else current_tenant().local_date(now) - timedelta(days=promised),
        shipments=None if order.parcel is None else [] if order.parcel == "undispatched" else [_shipment(order)],
    )


def _shipment(order: Order) -> Shipment:
    now, is_delivered = timezone.now(), order.parcel == "delivered"
    return Shipment(
        id="1",
        status=Progress(order.parcel or ""),
        tracking_number=f"TRK{order.id}",
        shipped_at=now - timedelta(days=order.days_ago),
        delivered_at=now - timedelta(days=min(order.delivered_days_ago, order.days_ago)) if is_delivered else None,
    )
