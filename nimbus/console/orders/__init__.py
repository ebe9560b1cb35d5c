"""The list of orders, and all that is known of each."""
