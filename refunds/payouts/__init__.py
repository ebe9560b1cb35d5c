"""Sends released refunds to a gateway, and records what the gateway says became of them."""

from refunds.payouts.send import pay

__all__ = ["pay"]
