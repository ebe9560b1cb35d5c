from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers

from tenants.api.base import MerchantView, Pages
from tenants.api.fields import ShopIdField
from tenants.models import AuditEvent


class OrderFilter(serializers.Serializer):
    order_id = ShopIdField(required=False)


class AuditEventSerializer(serializers.ModelSerializer):
    order_id = serializers.CharField(source="order_number")

    class Meta:
        model = AuditEvent
        fields = ["seq", "at", "action", "actor", "order_id", "data", "hash"]


class BySeq(Pages):
    ordering = ("seq",)


@extend_schema(summary="List audit events, oldest first", tags=["merchant"], parameters=[OrderFilter])
class AuditEvents(MerchantView, generics.ListAPIView):
    serializer_class = AuditEventSerializer
    pagination_class = BySeq

    def get_queryset(self) -> QuerySet[AuditEvent]:
        number = self.read(OrderFilter, self.request.query_params).get("order_id")
        return AuditEvent.objects.filter(order_number=number) if number else AuditEvent.objects.all()
