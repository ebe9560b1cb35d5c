"""The list of conversations, and what came of each."""
