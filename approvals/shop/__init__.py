"""A shop's own helpdesk does the talking, and Nimbus decides: quotes, and refunds that its server raises."""
