"""Orders, policy and the ledger: what may be refunded, and what has been."""
