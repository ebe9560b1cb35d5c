import pytest

from benchmarks.retrieval import POLICY
from refunds.search.clauses import split
from refunds.search.embeddings import embedder


def model_or_skip():
    return embedder() or pytest.skip("the embedding model is turned off, or could not be downloaded")


def demo_clauses(*names):
    documents = [POLICY.with_name(f"{name}.md").read_text(encoding="utf-8") for name in names]
    return [clause for document in documents for clause in split(document)]
