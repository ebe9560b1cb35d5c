"""Conversations that are handed to a person, and the pages on which staff answer them."""
