"""The widget and its API, and who may use them."""
