"""Orders from a shop's or a gateway's export file."""
