"""A connected Shopify store: the source of a tenant's orders, and the gateway that refunds them."""
