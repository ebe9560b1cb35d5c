"""The chat: conversations, the loop that answers them, its planners and its tools."""
