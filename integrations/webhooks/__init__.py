"""Tells a shop's server, by Standard Webhooks, and its Slack what has happened."""
