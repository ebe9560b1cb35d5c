"""Orders, as a merchant's server sends them and reads them back."""

from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from refunds import orders
from refunds.claims import goods
from refunds.claims.goods import SHIPMENT_STATUSES, Item, Shipment
from refunds.ledger import balances
from refunds.ledger.balances import Balance
from refunds.models import Dispute, Order, Payment, Region, Wait, WaitingFor
from refunds.orders import contents
from refunds.orders.details import LONGEST_ITEM_NAME, LONGEST_SKU, MOST_ITEMS, MOST_PER_ORDER, MOST_TAGS, MOST_UNITS
from tenants import audit, rupees
from tenants.api.audit import OrderFilter
from tenants.api.base import MerchantView, Pages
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
    payment_id = ShopIdField(required=False, allow_null=True)
    amount_paise = PaiseField(required=False)
    note = TextField(max_length=500, required=False, allow_blank=True)


def _optional_text(max_length: int) -> TextField:
    return TextField(max_length=max_length, required=False, allow_blank=True, allow_null=True)


def _given(attrs: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in attrs.items() if value is not None}


class ItemInput(serializers.Serializer):
    id = ShopIdField(help_text="The line's id, which must stay the same in every update.")
    name = TextField(max_length=LONGEST_ITEM_NAME)
    variant = _optional_text(200)
    sku = _optional_text(LONGEST_SKU)
    quantity = WholeNumberField(min_value=1, max_value=MOST_UNITS)
    paid_paise = PaiseField(min_value=0, help_text="For the whole line, after every discount, tax included.")
    tax_paise = PaiseField(min_value=0, required=False, allow_null=True, help_text="The tax within paid_paise.")
    tags = serializers.ListField(
        child=TextField(max_length=255, allow_blank=True),
        max_length=MOST_TAGS,
        required=False,
        allow_null=True,
        help_text="Left out, they are unknown. An empty list says that the item has none.",
    )

    def validate_tags(self, tags: list[str] | None) -> list[str] | None:
        """Shopify gives them joined by commas, and no rule could match that."""
        return tags and [tag.strip() for joined in tags for tag in joined.split(",")]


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

    def validate_promised_by(self, day: date | None) -> date | None:
        if day and not 1970 <= day.year <= 2999:
            raise serializers.ValidationError(MomentField.default_error_messages["range"])
        return day


class OrderSerializer(serializers.ModelSerializer):
    order_id = serializers.CharField(source="number")
    customer_id = serializers.CharField()
    balance_paise = serializers.SerializerMethodField()
    warnings = serializers.SerializerMethodField(
        help_text="Names each field that was ignored, and sums that don't fit."
    )

    class Meta:
        model = Order
        fields = ["order_id", "customer_id", "placed_at", "status", "total_paise", "balance_paise", "warnings"]

    def get_balance_paise(self, order: Order) -> int:
        return balances.of(order).paise

    def get_warnings(self, order: Order) -> list[str]:
        unknown = islice(_unknown_fields(OrderInput(), self.context["sent"]), MOST_WARNINGS)
        warnings = [f"{path} is not a field that Nimbus knows, and was ignored." for path in unknown]
        if (listed_paise := contents.listed_paise(order)) > order.total_paise:
            warnings.append(
                f"items and shipping_paise add up to {rupees.display(listed_paise)}, which is more than the total of "
                f"{rupees.display(order.total_paise)}. Refunds scale them all down alike."
            )
        elif order.items and order.shipping_paise is not None and listed_paise < order.total_paise:
            warnings.append(
                f"items and shipping_paise add up to only {rupees.display(listed_paise)} of "
                f"{rupees.display(order.total_paise)}. Give each in paise, and paid_paise for the whole line."
            )
        if order.promised_by and order.promised_by < timezone.localdate(order.placed_at):
            warnings.append("promised_by is before placed_at, so it is taken to be unknown.")
        return warnings


def _unknown_fields(field: serializers.Field, sent: Any, path: str = "") -> Iterator[str]:
    if isinstance(field, serializers.ListField):
        for index, item in enumerate(sent or ()):
            yield from _unknown_fields(field.child, item, f"{path}[{index}]")
    elif isinstance(field, serializers.Serializer):
        for name, value in sent.items():
            shown = "".join(c if c.isprintable() else "�" for c in name[:100])
            inner = f"{path}.{shown}" if path else shown
            yield from _unknown_fields(field.fields[name], value, inner) if name in field.fields else [inner]


class StoredPaymentSerializer(serializers.ModelSerializer):
    id = serializers.SerializerMethodField(help_text="Null if a file said only that the order was paid.")
    amount_paise = serializers.IntegerField(source="captured_paise")
    refunded_paise = serializers.IntegerField(source="reported_refunded_paise", help_text="As the shop reported it.")

    class Meta:
        model = Payment
        fields = ["id", "amount_paise", "captured_at", "refunded_paise", "method"]

    def get_id(self, payment: Payment) -> str | None:
        return None if payment.reference_is_ours else payment.reference


class StoredDisputeSerializer(serializers.ModelSerializer):
    id = serializers.CharField(source="reference")
    payment_id = serializers.CharField(source="payment.reference", allow_null=True)

    class Meta:
        model = Dispute
        fields = ["id", "kind", "status", "payment_id", "amount_paise", "note"]


class StoredOrderSerializer(serializers.Serializer):
    """An order under the keys that it was sent with. Null is unknown."""

    order_id = serializers.CharField(source="order.number")
    customer_id = serializers.CharField(source="order.customer_id")
    placed_at = serializers.DateTimeField(source="order.placed_at")
    status = serializers.CharField(source="order.status")
    currency = serializers.CharField(default="INR")
    total_paise = serializers.IntegerField(source="order.total_paise")
    balance_paise = serializers.IntegerField(source="paise")
    customer = CustomerInput(source="order.customer")
    payments = StoredPaymentSerializer(many=True)
    disputes = StoredDisputeSerializer(many=True)
    invoice_number = serializers.SerializerMethodField()
    shipping_paise = serializers.IntegerField(source="order.shipping_paise", allow_null=True)
    promised_by = serializers.DateField(source="order.promised_by", allow_null=True)
    items = serializers.SerializerMethodField()
    shipments = serializers.SerializerMethodField()

    cancellation_requested = serializers.BooleanField(
        source="order.is_to_be_stopped", help_text="The customer has asked you to stop all or part of it."
    )

    def get_invoice_number(self, balance: Balance) -> str | None:
        return balance.order.invoice_number or None

    @extend_schema_field(ItemInput(many=True))
    def get_items(self, balance: Balance) -> Any:
        return ItemInput(goods.items_of(balance.order), many=True).data

    @extend_schema_field(ShipmentInput(many=True, allow_null=True))
    def get_shipments(self, balance: Balance) -> Any:
        shipments = goods.shipments_of(balance.order)
        return shipments and ShipmentInput(shipments, many=True).data


class AsFirstStored(Pages):
    ordering = ("id",)


class Orders(MerchantView, generics.ListAPIView):
    serializer_class = StoredOrderSerializer
    pagination_class = AsFirstStored

    def get_queryset(self) -> QuerySet[Order]:
        number = self.read(OrderFilter, self.request.query_params).get("order_id")
        found = Order.objects.select_related("customer").prefetch_related("payments", "disputes__payment")
        to_stop = Wait.objects.filter(order=OuterRef("pk"), kind=WaitingFor.CANCELLATION, ending="")
        found = found.annotate(is_to_be_stopped=Exists(to_stop))
        return found.filter(number=number) if number else found

    @extend_schema(
        summary="List orders, in the order they were first stored", tags=["merchant"], parameters=[OrderFilter]
    )
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        page = self.paginate_queryset(self.get_queryset()) or []
        return self.get_paginated_response(StoredOrderSerializer(balances.of_each(page), many=True).data)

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
