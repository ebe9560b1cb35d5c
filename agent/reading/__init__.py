"""Reads a customer's message in English, Hindi, Hinglish or Tamil. See docs/reading.md."""

from agent.reading.reader import clauses_of, read, read_each
from agent.reading.result import Act, Cue, Intent, Reading, Remark, Topic

__all__ = ["Act", "Cue", "Intent", "Reading", "Remark", "Topic", "clauses_of", "read", "read_each"]
