"""A conversation as the API shows it."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from agent.models import Message, Session
from refunds.api.refunds import BaseRefundSerializer
from refunds.claims.amounts import Part
from refunds.models import Refund, WaitingFor
from refunds.notices import claim_values


class ProposedItemSerializer(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField(help_text="As the shop gave it, with its variant. Show it as text.")
    quantity = serializers.IntegerField()
    amount_paise = serializers.IntegerField(help_text="For all these units, before any fee.")


class ProposalSerializer(BaseRefundSerializer):
    refund_id = serializers.CharField(source="pk")
    order_id = serializers.CharField(source="order.number")
    amount_paise = serializers.IntegerField(source="proposed_paise", help_text="As proposed. It never changes.")
    current_amount_paise = serializers.IntegerField(source="amount_paise", help_text="After any edit by a reviewer.")
    claim = serializers.SerializerMethodField()
    items = serializers.SerializerMethodField()
    shipping_paise = serializers.SerializerMethodField()
    fee_paise = serializers.IntegerField(help_text="Kept back.")
    waiting_for = serializers.SerializerMethodField()

    class Meta:
        model = Refund
        fields = [
            "refund_id",
            "order_id",
            "amount_paise",
            "current_amount_paise",
            "reason",
            "claim",
            "items",
            "shipping_paise",
            "fee_paise",
            "status",
            "waiting_for",
        ]

    @extend_schema_field(ProposedItemSerializer(many=True))
    def get_items(self, refund: Refund) -> Any:
        lines = [line for line in claim_values.itemised(refund) if line["part"] == Part.ITEM]
        return ProposedItemSerializer(lines, many=True).data if lines else []

    def get_shipping_paise(self, refund: Refund) -> int:
        return sum(line["amount_paise"] for line in claim_values.itemised(refund) if line["part"] == Part.SHIPPING)


class ChoiceSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    text = serializers.CharField(help_text="What to send as the customer's message.")


class MessageSerializer(serializers.ModelSerializer):
    proposal = ProposalSerializer(required=False)
    choices = ChoiceSerializer(many=True, help_text="Answers that can be offered as buttons.")
    asks_for = serializers.ChoiceField(Message.AsksFor.choices, required=False, help_text="Only on a question.")
    attachment_id = serializers.CharField(source="photo_id", required=False, help_text="Only on a photo.")
    missed = serializers.BooleanField(
        source="is_a_miss", required=False, help_text="Only on a reply to a message that was not understood."
    )

    class Meta:
        model = Message
        fields = [
            "id",
            "role",
            "text",
            "client_id",
            "proposal",
            "choices",
            "asks_for",
            "attachment_id",
            "missed",
            "created_at",
        ]

    def to_representation(self, instance: Message) -> dict[str, Any]:
        only_if_set = {"asks_for": instance.asks_for or None, "missed": instance.is_a_miss or None}
        shown = super().to_representation(instance) | only_if_set
        return {name: value for name, value in shown.items() if value is not None}


class CashRefundSerializer(serializers.Serializer):
    refund_id = serializers.CharField(source="pk")
    order_id = serializers.CharField(source="order.number")
    amount_paise = serializers.IntegerField()
    is_awaited = serializers.SerializerMethodField()
    given = serializers.SerializerMethodField(help_text="Masked. Null if there are none.")

    def get_is_awaited(self, refund: Refund) -> bool:
        return refund.waiting_for == WaitingFor.PAYOUT_DETAILS

    def get_given(self, refund: Refund) -> str | None:
        return refund.payout_details.filter(is_current=True).values_list("masked", flat=True).first()


class ConversationSerializer(serializers.Serializer):
    id = serializers.CharField()
    busy = serializers.BooleanField(help_text="True while the agent has a message to answer.")
    with_person = serializers.BooleanField(help_text="True while staff have taken over, and the agent is silent.")
    language = serializers.CharField(help_text="The customer's: `en`, `hi`, `hi-latn` or `ta`.")
    messages = MessageSerializer(many=True)
    payout_details = CashRefundSerializer(many=True, help_text="The refunds for which they can be given or changed.")
    may_be_rated = serializers.BooleanField(help_text="True once it has reached an end, with nothing left open.")
    rating = serializers.ChoiceField(Session.Rating.choices, allow_null=True, help_text="Of the latest visit.")
    version = serializers.CharField(help_text="Changes whenever any of the rest does.")
