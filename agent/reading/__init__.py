"""Reads a customer's message in English, Hindi, Hinglish or Tamil. See docs/reading.md."""

from agent.reading.reader import read, read_each
from agent.reading.result import Act, Cue, Intent, Reading

__all__ = ["Act", "Cue", "Intent", "Reading", "read", "read_each"]
