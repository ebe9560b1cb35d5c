"""A clothing shop, whose policy has a rule for each claim, and one customer to whom everything has happened."""

from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from nimbus.demo import cast
from refunds import orders
from refunds.claims.goods import Item, Progress, Shipment
from refunds.models import Payment, Region
from refunds.orders import CustomerDetails, OrderDetails, PaymentDetails
from tenants import audit
from tenants.models import Tenant
from tenants.scope import current_tenant, tenant_scope

SLUG = "loom"
SHIPPING_PAISE = 79_00
PROMISED_WITHIN_DAYS = 5

_WITHIN_A_WEEK: dict[str, Any] = {"window_days": 7, "from": "delivery"}
_NOT_AS_ORDERED = _WITHIN_A_WEEK | {"trust_up_to_inr": 1000, "clause": "2"}
RULES = {
    "late": {"pays": "shipping", "clause": "1"},
    "damaged": _NOT_AS_ORDERED | {"needs": ["photo"]},
    "wrong_item": _NOT_AS_ORDERED,
    "missing_item": _NOT_AS_ORDERED,
    "unwanted": _WITHIN_A_WEEK | {"needs": ["return"], "fee_inr": 50, "except_tags": ["innerwear"], "clause": "3"},
    "cancel": {"pays": "order", "clause": "4"},
    "not_received": {"pays": "order", "clause": "5"},
    "other": {"route": "person", "clause": "9"},
}

# Name, variant, SKU, price in paise, and tags.
_KURTA = ("Indigo kurta", "M", "KUR-IND-M", 1_299_00, ("kurtas",))
_DUPATTA = ("Block-print dupatta", "", "DUP-BLK", 599_00, ("dupattas",))
_SHIRT = ("Linen shirt", "L", "SHI-LIN-L", 899_00, ("shirts",))
_VEST = ("Cotton vest", "L", "INN-VES-L", 249_00, ("innerwear",))
_SAREE = ("Chanderi saree", "", "SAR-CHA", 2_499_00, ("sarees",))

Product = tuple[str, str, str, int, tuple[str, ...]]


def create() -> Tenant:
    tenant = cast.open_tenant(SLUG, "Loom", Tenant.Plan.SMALL_BUSINESS, budget_paise=1_00_000_00)
    tenant.return_instructions = "Post them, with their tags and your order number, to Loom Returns, Jaipur 302001."
    tenant.save(update_fields=["return_instructions"])
    with tenant_scope(tenant):
        document = cast.publish_document("returns-and-refunds", "2026", Region.IN, "loom-2026.md")
        limits = {"review_above_paise": 10_000_00, "courtesy_cap_paise": 2_000_00}
        cast.publish_figures(document, 14, clauses=("1", "6", "7", "8"), rules=RULES, **limits)

        _place("5001", {_KURTA: 1, _DUPATTA: 1}, days_ago=10, parcel=Progress.DELIVERED, days_taken=8)  # late
        _place("5002", {_SHIRT: 1, _VEST: 2}, days_ago=6, parcel=Progress.DELIVERED)  # its shirt is torn
        _place("5003", {_SAREE: 1}, days_ago=1, parcel=None)
        _place("5004", {_KURTA: 1, _SHIRT: 1}, days_ago=12, parcel=Progress.LOST)
        _place("5005", {_DUPATTA: 1}, days_ago=5, parcel=Progress.DELIVERED, method=Payment.Method.COD)
    return tenant


def _place(
    number: str,
    bought: dict[Product, int],
    *,
    days_ago: int,
    parcel: Progress | None,
    days_taken: int = 3,
    method: str = "",
) -> None:
    placed_at = timezone.now() - timedelta(days=days_ago)
    items = [_item(product, quantity) for product, quantity in bought.items()]
    total_paise = sum(item.paid_paise for item in items) + SHIPPING_PAISE
    details = OrderDetails(
        order_id=number,
        placed_at=placed_at,
        status="paid",
        customer=CustomerDetails("ananya@example.com", name="Ananya"),
        payments=[PaymentDetails(f"{method or 'pay'}_{number}", total_paise, method=method)],
        invoice_number=f"LM-{number}",
        items=items,
        shipping_paise=SHIPPING_PAISE,
        promised_by=current_tenant().local_date(placed_at) + timedelta(days=PROMISED_WITHIN_DAYS),
        shipments=[_shipment(number, parcel, placed_at, days_taken)] if parcel else [],
    )
    orders.record(details, actor=audit.SYSTEM)


def _item(product: Product, quantity: int) -> Item:
    name, variant, sku, price_paise, tags = product
    paid_paise = price_paise * quantity
    details = {"name": name, "variant": variant, "sku": sku, "tags": tags, "quantity": quantity}
    return Item.model_validate(details | {"id": sku, "paid_paise": paid_paise, "tax_paise": paid_paise * 5 // 105})


def _shipment(number: str, status: Progress, placed_at: datetime, days_taken: int) -> Shipment:
    return Shipment(
        id=f"{number}-1",
        status=status,
        carrier="Example Express",
        tracking_number=f"EX{number}IN",
        tracking_url=f"https://track.example.com/EX{number}IN",
        shipped_at=placed_at + timedelta(days=1),
        delivered_at=placed_at + timedelta(days=days_taken) if status == Progress.DELIVERED else None,
    )
