"""Plays scenarios through the real chat, and judges how each ends. See docs/evaluation.md."""
