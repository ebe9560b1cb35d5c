"""Finding the policy clause that answers a question. Plain Python: the caller stores chunks and vectors."""
