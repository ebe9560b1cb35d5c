"""Wiring, commands, demo data, and the console pages that span packages."""
