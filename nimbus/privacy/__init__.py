"""Exporting and erasing what every package holds of one customer."""
