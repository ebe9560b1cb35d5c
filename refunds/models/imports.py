"""Order files that staff have uploaded."""
