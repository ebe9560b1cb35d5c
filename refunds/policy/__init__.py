"""Published policy: the versions that decide, and the documents that explain."""
