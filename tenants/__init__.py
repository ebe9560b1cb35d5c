"""Tenants, their staff, and the machinery that every other package shares."""
