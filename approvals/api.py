"""The routes for signed-in staff."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from approvals import decisions
from approvals.models import ApprovalPacket, Decision
from approvals.outcomes import Outcome
from refunds.api.refunds import RefundedItemSerializer, refunded_items
from refunds.claims.kinds import Claim
from refunds.models import Wait
from tenants.access.staff import Permission
from tenants.api.base import StaffView
from tenants.api.fields import PaiseField, TextField, WholeNumberField


class ApprovalSerializer(serializers.ModelSerializer):
    refund_id = serializers.CharField()
    order_id = serializers.CharField(source="refund.order.number")
    amount_paise = serializers.IntegerField(source="refund.amount_paise")
    status = serializers.ChoiceField(ApprovalPacket.State.choices, source="state")
    refund_status = serializers.CharField(source="refund.status")
    claim = serializers.SerializerMethodField()
    items = serializers.SerializerMethodField()

    class Meta:
        model = ApprovalPacket
        fields = [
            "id",
            "refund_id",
            "order_id",
            "amount_paise",
            "claim",
            "items",
            "revision",
            "status",
            "refund_status",
            "reviewer_role",
            "deadline",
            "escalated_at",
        ]

    def get_claim(self, packet: ApprovalPacket) -> str:
        return Claim.of(packet.refund).name

    @extend_schema_field(RefundedItemSerializer(many=True))
    def get_items(self, packet: ApprovalPacket) -> Any:
        return refunded_items(packet.refund)


class ApprovalFilter(serializers.Serializer):
    status = serializers.ChoiceField(ApprovalPacket.State.choices, required=False)


@extend_schema(summary="List approvals, oldest first", tags=["staff"], parameters=[ApprovalFilter])
class Approvals(StaffView, generics.ListAPIView):
    serializer_class = ApprovalSerializer

    def get_queryset(self) -> QuerySet[ApprovalPacket]:
        state = self.read(ApprovalFilter, self.request.query_params).get("status")
        packets = ApprovalPacket.objects.select_related("refund__order")
        return packets.filter(ApprovalPacket.IN_STATE[state]) if state else packets


class DecisionInput(serializers.Serializer):
    decision = serializers.ChoiceField(["approve", "edit", "reject", "ask"])
    revision = WholeNumberField(min_value=0, max_value=10**6)
    note = TextField(max_length=Decision.LONGEST_TEXT, allow_blank=True, allow_null=True, default="")
    amount_paise = PaiseField(required=False, help_text="To edit.")
    customer_reason = TextField(max_length=Decision.LONGEST_TEXT, allow_blank=True, default="", help_text="To reject.")
    question = TextField(max_length=Wait.LONGEST_TEXT, allow_blank=True, default="", help_text="To ask the customer.")
    expected_outcome = serializers.ChoiceField(
        [outcome.value for outcome in Outcome if outcome != Outcome.REVIEWED],
        required=False,
        help_text="To approve or edit. If anything else would follow, nothing is done and the answer is 409.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if unknown := sorted(set(self.initial_data) - set(self.fields)):
            raise serializers.ValidationError(f"A decision can change only the amount, not {', '.join(unknown)}.")
        if (attrs["decision"] == Decision.Kind.EDIT) != ("amount_paise" in attrs):
            raise serializers.ValidationError("amount_paise goes with an edit, and with no other decision.")
        if attrs["question"] and attrs["decision"] != "ask":
            raise serializers.ValidationError("question goes with ask, and with no other decision.")
        if attrs["decision"] in (Decision.Kind.REJECT, "ask") and "expected_outcome" in attrs:
            raise serializers.ValidationError("expected_outcome goes with an approval or an edit.")
        return attrs


class Decisions(StaffView):
    permission = Permission.DECIDE

    @extend_schema(
        summary="Approve, edit, reject or ask", tags=["staff"], request=DecisionInput, responses=ApprovalSerializer
    )
    def post(self, request: Request, slug: str, packet_id: str) -> Response:
        packet = get_object_or_404(ApprovalPacket, pk=packet_id)
        data = self.read(DecisionInput, request.data)
        common = {"reviewer": self.staff, "revision": data["revision"], "note": data["note"] or ""}
        foretold = data.get("expected_outcome")
        match data["decision"]:
            case Decision.Kind.APPROVE:
                packet = decisions.approve(packet, foretold=foretold, **common)
            case Decision.Kind.EDIT:
                packet = decisions.edit(packet, amount_paise=data["amount_paise"], foretold=foretold, **common)
            case Decision.Kind.REJECT:
                packet = decisions.reject(packet, customer_reason=data["customer_reason"], **common)
            case "ask":
                with transaction.atomic():
                    asked = {"revision": data["revision"], "question": data["question"]}
                    packet = decisions.ask(packet, reviewer=self.staff, **asked)
                    if data["note"]:
                        decisions.add_note(packet, author=self.staff, text=data["note"])
        return Response(ApprovalSerializer(packet).data)
