"""Orders, as a merchant's server sends them and reads them back."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from refunds import orders
from refunds.claims.goods import SHIPMENT_STATUSES, Item, Shipment
from refunds.ledger import balances
from refunds.models import Dispute, Order, Payment, Region
from refunds.orders.details import MOST_ITEMS, MOST_PER_ORDER, MOST_TAGS, MOST_UNITS
from tenants import audit
from tenants.api.base import MerchantView
from tenants.api.fields import MomentField, PaiseField, ShopIdField, TextField, TrueOrFalseField, WholeNumberField

MOST_WARNINGS = 100


class CurrencyField(TextField):
    def __init__(self) -> None:
        super().__init__(required=False, allow_null=True, allow_blank=True, help_text="INR, in any case.")

    def to_internal_value(self, data: Any) -> str:
        if super().to_internal_value(data).upper() != "INR":
            raise serializers.ValidationError("Only INR can be refunded. Leave out orders in other currencies.")
        return "INR"


class InRupees(serializers.Serializer):
    currency = CurrencyField()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs.pop("currency", None)
        return attrs


class DayField(serializers.DateField):
    def to_internal_value(self, value: Any) -> Any:
        """Shops send a day both as a date and as a moment."""
        is_moment = isinstance(value, str) and "T" in value
        return MomentField().to_internal_value(value).date() if is_moment else super().to_internal_value(value)


class CustomerInput(serializers.Serializer):
    email = serializers.EmailField(max_length=254)
    name = TextField(max_length=200, required=False, allow_blank=True, allow_null=True)
    region = serializers.ChoiceField([r for r in Region.values if r != Region.ANY], required=False)
    tier = serializers.SlugField(max_length=30, required=False)
    since = DayField(required=False, allow_null=True)
    always_review = TrueOrFalseField(required=False)


class PaymentInput(InRupees):
    id = ShopIdField(help_text="The payment's id at the gateway.")
    amount_paise = PaiseField(help_text="What was captured.")
    captured_at = MomentField(required=False, allow_null=True)
    refunded_paise = PaiseField(min_value=0, required=False, help_text="A running total, Nimbus's included.")
    method = serializers.ChoiceField(
        Payment.Method.choices, required=False, allow_blank=True, help_text="Blank for a payment through the gateway."
    )


class DisputeInput(InRupees):
    id = ShopIdField(required=False)
    kind = serializers.ChoiceField(Dispute.Kind.choices, required=False)
    status = serializers.ChoiceField(Dispute.Status.choices, required=False)
    payment_id = ShopIdField(required=False)
    amount_paise = PaiseField(required=False)
    note = TextField(max_length=500, required=False, allow_blank=True)


def _optional_text(max_length: int) -> TextField:
    return TextField(max_length=max_length, required=False, allow_blank=True, allow_null=True)


def _given(attrs: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in attrs.items() if value is not None}


class ItemInput(serializers.Serializer):
    id = ShopIdField(help_text="The line's id, which must stay the same in every update.")
    name = TextField(max_length=300)
    variant = _optional_text(200)
    sku = _optional_text(100)
    quantity = WholeNumberField(min_value=1, max_value=MOST_UNITS)
    paid_paise = PaiseField(min_value=0, help_text="For the whole line, after every discount, tax included.")
    tax_paise = PaiseField(min_value=0, required=False, allow_null=True, help_text="The tax within paid_paise.")
    tags = serializers.ListField(
        child=TextField(max_length=100),
        max_length=MOST_TAGS,
        required=False,
        allow_null=True,
        help_text="Left out, they are unknown. An empty list says that the item has none.",
    )


class ShipmentInput(serializers.Serializer):
    id = ShopIdField()
    status = serializers.ChoiceField(SHIPMENT_STATUSES)
    item_ids = serializers.ListField(
        child=ShopIdField(),
        max_length=MOST_ITEMS,
        required=False,
        allow_null=True,
        help_text="With none, the shipment holds everything.",
    )
    carrier = _optional_text(100)
    tracking_number = _optional_text(100)
    tracking_url = _optional_text(1000)
    shipped_at = MomentField(required=False, allow_null=True)
    delivered_at = MomentField(required=False, allow_null=True)


class OrderInput(InRupees):
    order_id = ShopIdField()
    placed_at = MomentField()
    status = TextField(max_length=40)
    total_paise = PaiseField(required=False, allow_null=True)
    customer = CustomerInput()
    payments = serializers.ListField(child=PaymentInput(), max_length=MOST_PER_ORDER)
    disputes = serializers.ListField(child=DisputeInput(), max_length=MOST_PER_ORDER, required=False)
    invoice_number = ShopIdField(required=False, allow_blank=True, allow_null=True)
    shipping_paise = PaiseField(min_value=0, required=False, allow_null=True, help_text="Shipping and other fees paid.")
    promised_by = DayField(required=False, allow_null=True)
    items = serializers.ListField(
        child=ItemInput(),
        max_length=MOST_ITEMS,
        required=False,
        allow_null=True,
        help_text="Replaces the stored list. Left out, that list stays.",
    )
    shipments = serializers.ListField(
        child=ShipmentInput(),
        max_length=MOST_PER_ORDER,
        required=False,
        allow_null=True,
        help_text="Replaces the stored list. Left out, that list stays. Empty, it says that nothing is dispatched.",
    )


class OrderSerializer(serializers.ModelSerializer):
    order_id = serializers.CharField(source="number")
    customer_id = serializers.CharField()
    balance_paise = serializers.SerializerMethodField()
    warnings = serializers.SerializerMethodField(help_text="Names each field that was ignored.")

    class Meta:
        model = Order
        fields = ["order_id", "customer_id", "placed_at", "status", "total_paise", "balance_paise", "warnings"]

    def get_balance_paise(self, order: Order) -> int:
        return balances.of(order).paise

    def get_warnings(self, order: Order) -> list[str]:
        unknown = islice(_unknown_fields(OrderInput(), self.context["sent"]), MOST_WARNINGS)
        return [f"{path} is not a field that Nimbus knows, and was ignored." for path in unknown]


def _unknown_fields(field: serializers.Field, sent: Any, path: str = "") -> Iterator[str]:
    if isinstance(field, serializers.ListField):
        for index, item in enumerate(sent or ()):
            yield from _unknown_fields(field.child, item, f"{path}[{index}]")
    elif isinstance(field, serializers.Serializer):
        for name, value in sent.items():
            shown = "".join(c if c.isprintable() else "�" for c in name[:100])
            inner = f"{path}.{shown}" if path else shown
            yield from _unknown_fields(field.fields[name], value, inner) if name in field.fields else [inner]


class Orders(MerchantView):
    @extend_schema(
        summary="Create or update an order",
        tags=["merchant"],
        request=OrderInput,
        responses={200: OrderSerializer, 201: OrderSerializer},
    )
    def post(self, request: Request) -> Response:
        data = self.read(OrderInput, request.data)
        data["customer"] = orders.CustomerDetails(**data["customer"])
        data["payments"] = [orders.PaymentDetails(**payment) for payment in data["payments"]]
        data["disputes"] = [orders.DisputeDetails(**dispute) for dispute in data.get("disputes", [])]
        if data.get("items") is not None:
            data["items"] = [Item(**_given(item)) for item in data["items"]]
        if data.get("shipments") is not None:
            data["shipments"] = [Shipment(**_given(shipment)) for shipment in data["shipments"]]
        order, is_new = orders.record(orders.OrderDetails(**data), actor=audit.SYSTEM)
        reply = OrderSerializer(order, context={"sent": request.data}).data
        return Response(reply, status.HTTP_201_CREATED if is_new else status.HTTP_200_OK)
