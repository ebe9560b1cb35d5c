"""Who may act for a tenant, and how often: staff, sign-in, invitations, API keys and rate limits."""
