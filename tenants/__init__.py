"""Tenants and their staff, and what every other package is built on: scope, audit, the vault and jobs."""
