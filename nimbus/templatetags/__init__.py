"""Template tags for the console."""
