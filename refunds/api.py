"""The routes for a merchant's server."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from refunds import orders
from refunds.ledger import balances
from refunds.models import Dispute, Order, Payment, Refund, Region, SandboxPayout
from refunds.orders.details import MOST_PER_ORDER
from tenants import audit
from tenants.api.audit import OrderFilter
from tenants.api.base import MerchantView
from tenants.api.fields import MomentField, PaiseField, ShopIdField, TextField, TrueOrFalseField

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
        """Shops send a customer's first day both as a date and as a moment."""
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


class OrderInput(InRupees):
    order_id = ShopIdField()
    placed_at = MomentField()
    status = TextField(max_length=40)
    total_paise = PaiseField(required=False, allow_null=True)
    customer = CustomerInput()
    payments = serializers.ListField(child=PaymentInput(), max_length=MOST_PER_ORDER)
    disputes = serializers.ListField(child=DisputeInput(), max_length=MOST_PER_ORDER, required=False)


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
        for index, item in enumerate(sent):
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
        order, is_new = orders.record(orders.OrderDetails(**data), actor=audit.SYSTEM)
        reply = OrderSerializer(order, context={"sent": request.data}).data
        return Response(reply, status.HTTP_201_CREATED if is_new else status.HTTP_200_OK)


class RefundFilter(OrderFilter):
    updated_since = MomentField(required=False)


class RefundSerializer(serializers.ModelSerializer):
    order_id = serializers.CharField(source="order.number")
    idempotency_key = serializers.SerializerMethodField()
    gateway_refund_id = serializers.CharField(allow_null=True)

    class Meta:
        model = Refund
        fields = [
            "id",
            "order_id",
            "amount_paise",
            "reason",
            "status",
            "idempotency_key",
            "gateway_refund_id",
            "created_at",
            "updated_at",
        ]

    def get_idempotency_key(self, refund: Refund) -> str | None:
        return refund.idempotency_key or None


@extend_schema(summary="List refunds, oldest first", tags=["merchant"], parameters=[RefundFilter])
class Refunds(MerchantView, generics.ListAPIView):
    serializer_class = RefundSerializer

    def get_queryset(self) -> QuerySet[Refund]:
        wanted = self.read(RefundFilter, self.request.query_params)
        refunds = Refund.objects.select_related("order").prefetch_related("legs")
        if "order_id" in wanted:
            refunds = refunds.filter(order__number=wanted["order_id"])
        if "updated_since" in wanted:
            refunds = refunds.filter(updated_at__gte=wanted["updated_since"])
        return refunds


class SandboxPayoutSerializer(serializers.ModelSerializer):
    order_id = serializers.CharField(source="order_number")
    payment_id = serializers.CharField(source="payment_reference")

    class Meta:
        model = SandboxPayout
        fields = ["id", "order_id", "payment_id", "amount_paise", "key", "status", "created_at"]


@extend_schema(summary="Read the sandbox gateway's own book", tags=["merchant"], parameters=[OrderFilter])
class SandboxPayouts(MerchantView, generics.ListAPIView):
    serializer_class = SandboxPayoutSerializer

    def get_queryset(self) -> QuerySet[SandboxPayout]:
        number = self.read(OrderFilter, self.request.query_params).get("order_id")
        return SandboxPayout.objects.filter(order_number=number) if number else SandboxPayout.objects.all()
