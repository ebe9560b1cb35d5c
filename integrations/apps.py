from django.apps import AppConfig


class IntegrationsConfig(AppConfig):
    name = "integrations"

    def ready(self) -> None:
        from integrations.shopify import before_paying, order_updates
        from integrations.webhooks import queueing
        from refunds import gateways
        from refunds.models import GatewayAccount
        from refunds.payouts import gateway_sync
        from tenants import events

        events.happened.connect(queueing.queue_for_every_endpoint)
        events.happened.connect(order_updates.queue_if_called_for)
        gateway_sync.store_order_needed.connect(before_paying.read_afresh)
        gateways.register(GatewayAccount.Kind.SHOPIFY, "integrations.shopify.gateway.Shopify")
