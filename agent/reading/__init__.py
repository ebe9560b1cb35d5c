"""Reads a customer's message in English, Hindi, Hinglish or Tamil. See docs/reading.md."""

from agent.reading.reader import read
from agent.reading.result import Act, Intent, Reading

__all__ = ["Act", "Intent", "Reading", "read"]
