"""One message, from stored to answered. Start at `turns`."""
