"""Quotes and refunds for a shop's own helpdesk: it does the talking, and Nimbus decides."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from approvals import quotes
from approvals.shop import raising
from approvals.waits import returns
from refunds.api.refunds import RefundedItemSerializer, Refunds, RefundSerializer
from refunds.claims import explanations
from refunds.claims.amounts import Part
from refunds.claims.kinds import CLAIMS, Claim
from refunds.claims.rules import Need, Route
from refunds.ledger import assessments, transitions
from refunds.models import Consent, Order, Refund
from refunds.policy import versions as policy_versions
from tenants import audit
from tenants.access import api_keys
from tenants.api.base import MerchantView
from tenants.api.fields import PaiseField, ShopIdField, TextField, WholeNumberField
from tenants.errors import NotFound, Refused
from tenants.models import ApiKey

MOST_ITEMS = 250
LONGEST_KEY = 255


class Strict(serializers.Serializer):
    def to_internal_value(self, data: Any) -> Any:
        """A misspelt `items` or `amount_paise` must not be taken for all of it."""
        if isinstance(data, dict) and (unknown := [name for name in data if name not in self.fields]):
            raise serializers.ValidationError({unknown[0][:100]: ["This is not a field that Nimbus knows."]})
        return super().to_internal_value(data)


class ClaimedItemInput(Strict):
    id = ShopIdField()
    quantity = WholeNumberField()


class QuoteInput(Strict):
    order_id = ShopIdField()
    claim = serializers.ChoiceField(list(CLAIMS))
    items = serializers.ListField(
        child=ClaimedItemInput(), min_length=1, max_length=MOST_ITEMS, required=False, help_text="All, if left out."
    )

    def validate_items(self, items: list[dict[str, Any]]) -> dict[str, int]:
        return _units(items)


class ReturnInput(Strict):
    items = serializers.ListField(
        child=ClaimedItemInput(),
        max_length=MOST_ITEMS,
        required=False,
        help_text="As received in good order. Leave it out only for the whole of an order that lists no items.",
    )

    def validate_items(self, items: list[dict[str, Any]]) -> dict[str, int]:
        return _units(items)


class RefundInput(QuoteInput):
    amount_paise = PaiseField(
        min_value=Refund.SMALLEST_PAISE, required=False, help_text="Less than is due, if the customer wants less."
    )
    note = TextField(max_length=1000, required=False, allow_blank=True, help_text="For the reviewer.")


class ItemLeftOutSerializer(serializers.Serializer):
    id = serializers.CharField()
    why = serializers.CharField()


class QuoteSerializer(serializers.Serializer):
    route = serializers.ChoiceField(list(map(str, Route)))
    amount_paise = serializers.IntegerField(help_text="0 unless the route is `automatic` or `review`.")
    needs = serializers.ListField(child=serializers.ChoiceField(list(map(str, Need))))
    clause = serializers.CharField(allow_null=True)
    why = serializers.CharField(help_text="For your staff. It may state your limits, so don't show it to a customer.")
    items = RefundedItemSerializer(many=True)
    shipping_paise = serializers.IntegerField()
    fee_paise = serializers.IntegerField(help_text="Kept back.")
    left_out = ItemLeftOutSerializer(many=True)
    refund_in_progress = serializers.CharField(allow_null=True, help_text="No refund can be raised until it ends.")


class Quotes(MerchantView):
    @extend_schema(
        summary="Ask what a claim would come to", tags=["merchant"], request=QuoteInput, responses=QuoteSerializer
    )
    def post(self, request: Request) -> Response:
        order, claim = _subject(self.read(QuoteInput, request.data))
        in_progress = transitions.open_refunds(order).values_list("pk", flat=True).first()
        return Response(QuoteSerializer(_quote(order, claim) | {"refund_in_progress": in_progress}).data)


class RaisingRefunds(Refunds):
    @extend_schema(
        summary="Raise a refund",
        description="Your word counts as the customer's confirmation. The key must be allowed to raise refunds.",
        tags=["merchant"],
        parameters=[OpenApiParameter("Idempotency-Key", location="header", required=True)],
        request=RefundInput,
        responses={201: RefundSerializer},
    )
    def post(self, request: Request) -> Response:
        api_keys.require(self.key, ApiKey.Permission.RAISE_REFUNDS)
        request_key = request.headers.get("Idempotency-Key", "").strip()
        if not 0 < len(request_key) <= LONGEST_KEY:
            raise Refused(
                "idempotency_key_needed", f"Send an Idempotency-Key header of up to {LONGEST_KEY} characters."
            )
        data = self.read(RefundInput, request.data)
        order, claim = _subject(data)
        refund = raising.raise_refund(
            order,
            claim=claim,
            amount_paise=data.get("amount_paise"),
            note=data.get("note", ""),
            request_key=request_key,
            api_key=self.key,
        )
        return Response(RefundSerializer(refund).data, status.HTTP_201_CREATED)


class Returns(MerchantView):
    @extend_schema(
        summary="Record what came back",
        description="All of it is paid. Less goes to a reviewer. The same receipt again changes nothing.",
        tags=["merchant"],
        request=ReturnInput,
        responses=RefundSerializer,
    )
    def post(self, request: Request, refund_id: str) -> Response:
        refund = get_object_or_404(Refund, pk=refund_id)
        refund = returns.receive(refund, self.read(ReturnInput, request.data).get("items"), actor=audit.SYSTEM)
        return Response(RefundSerializer(refund).data)


def _units(items: list[dict[str, Any]]) -> dict[str, int]:
    units = {item["id"]: item["quantity"] for item in items}
    if len(units) < len(items):
        raise serializers.ValidationError("Name each item once.")
    return units


def _subject(data: dict[str, Any]) -> tuple[Order, Claim]:
    order = Order.objects.select_related("customer").filter(number=data["order_id"]).first()
    if order is None:
        raise NotFound("order_not_found", f"There is no order {data['order_id']}.")
    return order, Claim(data["claim"], data.get("items", {}))


def _quote(order: Order, claim: Claim) -> dict[str, Any]:
    try:
        policy = policy_versions.for_customer(order.customer)
    except NotFound as no_policy:
        nothing = {"amount_paise": 0, "needs": [], "items": [], "shipping_paise": 0, "fee_paise": 0, "left_out": []}
        return {"route": Route.PERSON, "clause": None, "why": no_policy.message, **nothing}
    quote = quotes.of(policy, assessments.judge_request(order, policy, claim=claim, consent=Consent.SHOP).facts)
    verdict = quote.verdict
    return {
        "route": quote.route,
        "amount_paise": quote.amount_paise,
        "needs": verdict.needs if quote.amount_paise else [],
        "clause": verdict.clause,
        "why": quote.why,
        "items": [line for line in verdict.lines if line.part == Part.ITEM],
        "shipping_paise": sum(line.amount_paise for line in verdict.lines if line.part == Part.SHIPPING),
        "fee_paise": verdict.fee_paise,
        "left_out": [{"id": id, "why": explanations.of_item_left_out(why)} for id, why in verdict.left_out.items()],
    }
