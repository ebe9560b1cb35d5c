"""The shop's own systems: its webhooks, its Slack and its Shopify store."""
