"""Refunds, as a merchant's server sees them."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers

from refunds.claims import amounts
from refunds.claims.amounts import Part
from refunds.claims.kinds import Claim
from refunds.models import Refund, SandboxPayout, WaitingFor
from tenants.api.audit import OrderFilter
from tenants.api.base import MerchantView
from tenants.api.fields import MomentField


class RefundFilter(OrderFilter):
    updated_since = MomentField(required=False)


class RefundedItemSerializer(serializers.Serializer):
    id = serializers.CharField()
    quantity = serializers.IntegerField()
    amount_paise = serializers.IntegerField(help_text="For all these units, before any fee.")


def refunded_items(refund: Refund) -> Any:
    return RefundedItemSerializer([x for x in amounts.lines_of(refund) if x.part == Part.ITEM], many=True).data


class BaseRefundSerializer(serializers.ModelSerializer):
    @extend_schema_field(serializers.ChoiceField(WaitingFor.values, allow_null=True))
    def get_waiting_for(self, refund: Refund) -> str | None:
        return refund.waiting_for or None

    def get_claim(self, refund: Refund) -> str:
        return Claim.of(refund).name


class RefundSerializer(BaseRefundSerializer):
    order_id = serializers.CharField(source="order.number")
    idempotency_key = serializers.SerializerMethodField()
    gateway_refund_id = serializers.CharField(allow_null=True)
    claim = serializers.SerializerMethodField()
    items = serializers.SerializerMethodField()
    shipping_paise = serializers.SerializerMethodField()
    fee_paise = serializers.IntegerField(help_text="Kept back.")
    waiting_for = serializers.SerializerMethodField(help_text="Null on a `waiting` refund that only waits its turn.")

    class Meta:
        model = Refund
        fields = [
            "id",
            "order_id",
            "amount_paise",
            "reason",
            "claim",
            "items",
            "shipping_paise",
            "fee_paise",
            "status",
            "waiting_for",
            "idempotency_key",
            "gateway_refund_id",
            "created_at",
            "updated_at",
        ]

    def get_idempotency_key(self, refund: Refund) -> str | None:
        return refund.idempotency_key or None

    @extend_schema_field(RefundedItemSerializer(many=True))
    def get_items(self, refund: Refund) -> Any:
        return refunded_items(refund)

    def get_shipping_paise(self, refund: Refund) -> int:
        return sum(line.amount_paise for line in amounts.lines_of(refund) if line.part == Part.SHIPPING)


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
