"""Creating a tenant, and the pages on which its owner sets it up."""
