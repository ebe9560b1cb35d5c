"""Drafting policy, trying it on past cases, and publishing it."""
