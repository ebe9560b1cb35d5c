"""Webhook endpoints for a merchant's server, and the events in the OpenAPI description."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiCallback, OpenApiParameter, OpenApiResponse, extend_schema, inline_serializer
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from integrations.models import Endpoint
from integrations.webhooks import bodies, endpoints
from tenants import audit
from tenants.access import api_keys
from tenants.api.base import MerchantView
from tenants.events import Event
from tenants.models import ApiKey


class WebhookEndpointInput(serializers.Serializer):
    url = serializers.CharField(max_length=Endpoint.LONGEST_URL, help_text="A public https:// address.")


class WebhookEndpointSerializer(serializers.ModelSerializer):
    class Meta:
        model = Endpoint
        fields = ["id", "url", "created_at", "turned_off_at"]


class NewWebhookEndpointSerializer(WebhookEndpointSerializer):
    secret = serializers.SerializerMethodField(help_text="Signs each event. It is never shown again.")

    class Meta(WebhookEndpointSerializer.Meta):
        fields = [*WebhookEndpointSerializer.Meta.fields, "secret"]

    def get_secret(self, endpoint: Endpoint) -> str:
        return str(self.context["secret"])


def _callback(event: Event) -> OpenApiCallback:
    fields: dict[str, serializers.Field] = {
        "type": serializers.RegexField(f"^{event.replace('.', '[.]')}$"),
        "timestamp": serializers.DateTimeField(),
        "data": bodies.SERIALIZERS[event](),
    }
    headers = ("webhook-id", "webhook-timestamp", "webhook-signature")
    operation = extend_schema(
        summary=str(event.label),
        parameters=[OpenApiParameter(name, location="header", required=True) for name in headers],
        request=inline_serializer(f"{event.name.title().replace('_', '')}Event", fields),
        responses={200: OpenApiResponse(description="Any 2xx. After anything else, the event is sent again.")},
    )
    return OpenApiCallback(event.value, "{$request.body#/url}", operation)


class _ManagingWebhooks(MerchantView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        api_keys.require(self.key, ApiKey.Permission.MANAGE_WEBHOOKS)

    def get_queryset(self) -> QuerySet[Endpoint]:
        return Endpoint.objects.filter(kind=Endpoint.Kind.WEBHOOK)


@extend_schema(summary="List webhook endpoints", tags=["merchant"])
class WebhookEndpoints(_ManagingWebhooks, generics.ListAPIView):
    serializer_class = WebhookEndpointSerializer

    @extend_schema(
        summary="Add a webhook endpoint",
        description="It gets every event, signed by Standard Webhooks. The key must be allowed to manage webhooks.",
        request=WebhookEndpointInput,
        responses={201: NewWebhookEndpointSerializer},
        callbacks=[_callback(event) for event in Event],
    )
    def post(self, request: Request) -> Response:
        endpoint, secret = endpoints.add_webhook(
            self.read(WebhookEndpointInput, request.data)["url"], actor=audit.SYSTEM
        )
        return Response(
            NewWebhookEndpointSerializer(endpoint, context={"secret": secret}).data, status.HTTP_201_CREATED
        )


class WebhookEndpoint(_ManagingWebhooks):
    @extend_schema(summary="Remove a webhook endpoint, with its log", tags=["merchant"], responses={204: None})
    def delete(self, request: Request, endpoint_id: str) -> Response:
        endpoints.remove(get_object_or_404(self.get_queryset(), pk=endpoint_id), actor=audit.SYSTEM)
        return Response(status=status.HTTP_204_NO_CONTENT)
