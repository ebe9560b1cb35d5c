"""What a webhook says: ids, amounts and statuses, and never a customer's name or words."""

import json
from typing import Any

from django.db.models import Model
from django.utils import timezone
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from refunds.api.refunds import RefundSerializer
from refunds.models import Wait
from tenants.events import Event
from tenants.models import WorkItem


class StoppedItemSerializer(serializers.Serializer):
    id = serializers.CharField()
    quantity = serializers.IntegerField()


class CancellationSerializer(serializers.Serializer):
    order_id = serializers.CharField(source="order.number")
    refund_id = serializers.CharField(allow_null=True, help_text="Null if the order is unpaid.")
    items = serializers.SerializerMethodField(help_text="With none, the whole order.")

    @extend_schema_field(StoppedItemSerializer(many=True))
    def get_items(self, wait: Wait) -> Any:
        return [{"id": item_id, "quantity": units} for item_id, units in wait.units.items()]


class KeptOrderSerializer(serializers.Serializer):
    order_id = serializers.CharField(source="number")


class OpenedCaseSerializer(serializers.Serializer):
    id = serializers.CharField()
    kind = serializers.ChoiceField(WorkItem.Kind.choices)
    order_id = serializers.SerializerMethodField()
    opened_at = serializers.DateTimeField()

    def get_order_id(self, case: WorkItem) -> str | None:
        return case.order_number or None


class TestedEndpointSerializer(serializers.Serializer):
    endpoint_id = serializers.CharField(source="pk")


SERIALIZERS: dict[Event, type[serializers.Serializer]] = {
    **{event: RefundSerializer for event in Event if event.startswith("refund.")},
    Event.CANCELLATION_REQUESTED: CancellationSerializer,
    Event.CANCELLATION_WITHDRAWN: KeptOrderSerializer,
    Event.CASE_OPENED: OpenedCaseSerializer,
    Event.TEST: TestedEndpointSerializer,
}


def body_of(event: Event, subject: Model) -> str:
    return json.dumps(
        {"type": event, "timestamp": timezone.now().isoformat(), "data": SERIALIZERS[event](subject).data}
    )
