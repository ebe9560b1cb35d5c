"""The audit log's page, the check of its chain, and the exports."""
