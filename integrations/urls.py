from django.urls import path

from integrations.shopify import endpoints
from integrations.shopify import pages as shopify
from integrations.webhooks import pages as webhooks
from integrations.webhooks.api import WebhookEndpoint, WebhookEndpoints

api = [
    path("webhook_endpoints", WebhookEndpoints.as_view()),
    path("webhook_endpoints/<str:endpoint_id>", WebhookEndpoint.as_view()),
]
pages = [
    path("settings/webhooks/", webhooks.index, name="webhooks"),
    path("settings/webhooks/<str:endpoint_id>/", webhooks.detail, name="endpoint"),
    path("settings/shopify/", shopify.show, name="shopify"),
    path("settings/shopify/act/", shopify.act, name="act_on_store"),
]
public = [
    path("webhooks/shopify/<slug:slug>", endpoints.webhook, name="shopify_webhook"),
    path("shopify/<slug:slug>/token", endpoints.token, name="shopify_token"),
]
