from django.utils.timezone import now

from integrations.models import Endpoint
from tests.access.table import OWNER, MerchantApi, Page, Public


def an_endpoint(world):
    return {"endpoint_id": Endpoint.objects.create(kind="webhook", url="http://127.0.0.1/", turned_off_at=now()).pk}


RULES = [
    Public("shopify_webhook", method="post"),
    Public("shopify_token"),
    *(Page(f"integrations:{name}", OWNER, method) for name in ("webhooks", "shopify") for method in ("get", "post")),
    Page("integrations:act_on_store", OWNER, "post"),
    *(Page("integrations:endpoint", OWNER, method, an_endpoint) for method in ("get", "post")),
    *(MerchantApi("api/v1/webhook_endpoints", method=method) for method in ("get", "post")),
    MerchantApi("api/v1/webhook_endpoints/<str:endpoint_id>", method="delete", args=an_endpoint),
]
