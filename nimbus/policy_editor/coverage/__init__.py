"""What becomes of each clause of a document: who acts on it, and the cases and rupees that it accounts for."""
