"""Reads a message against the customer's own orders, with no model call."""

from agent.dialogue.local_reader.reader import understand

__all__ = ["understand"]
