"""The doors into a conversation: the widget and its API, who may come in, and staff's inbox."""
