"""The list of refunds, each one's timeline, and raising one by hand."""
