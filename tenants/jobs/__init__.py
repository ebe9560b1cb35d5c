"""Background work: leases, fairness between tenants, idempotency keys, kill switches and the email outbox."""
