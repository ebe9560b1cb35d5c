"""How fast the chat may be used. Each is far above real use; docs/widget.md states them."""

from tenants.access.rate_limits import Rate

CUSTOMER_MESSAGES = Rate("messages from one customer", limit=300)
CUSTOMER_CONVERSATIONS = Rate("new conversations for one customer", limit=300)
CUSTOMER_PHOTOS = Rate("photos from one customer", limit=60, window_s=3600)
CUSTOMER_PAYOUT_DETAILS = Rate("payout details from one customer", limit=60, window_s=3600)
CUSTOMER_RATINGS = Rate("ratings from one customer", limit=300)
TENANT_MESSAGES = Rate("messages to this shop", limit=12_000)

# Guests have allowances of their own, so that a flood of them can't shut customers out.
VISITOR_QUESTIONS = Rate("questions from one network address", limit=120)
TENANT_QUESTIONS = Rate("questions from this shop's guests", limit=3_000)

ADDRESS_CODES = Rate("codes for one email address", limit=5, window_s=3600)
VISITOR_CODES = Rate("codes asked for from one network address", limit=60, window_s=3600)
TENANT_CODES = Rate("codes for this shop's guests", limit=5_000, window_s=3600)
