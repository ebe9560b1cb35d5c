"""A policy as one YAML file: reading it, writing it, and publishing or drafting from it."""
