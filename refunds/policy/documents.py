"""A tenant's policy documents: published as versions, embedded once, and searched to explain."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

import numpy as np
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from numpy.typing import NDArray

from refunds.models import Chunk, PolicyDocument, Region
from refunds.search import clauses, embeddings, ranking
from tenants import audit

TimeRange = Literal["current", "last_quarter", "all"]


@dataclass(frozen=True)
class Findings:
    matches: list[tuple[Chunk, float]]  # with their confidences, best first, and none below the floor
    best_confidence: float
    floor: float
    method: str
    below_floor: list[tuple[Chunk, float]]  # the rest of the best few, for staff: the agent never gets them


def embed(markdown: str) -> list[bytes | None]:
    """A vector for each clause. This may download the model, so it never runs in a transaction."""
    return _embed([part.passage for part in clauses.split(markdown)])


def publish(
    *, doc_id: str, version: str, region: str, markdown: str, actor: str, vectors: list[bytes | None] | None = None
) -> PolicyDocument:
    """Add a version, which supersedes the one before. A caller in a transaction brings `vectors`, from `embed`."""
    parts = clauses.split(markdown)
    vectors = embed(markdown) if vectors is None else vectors
    title = markdown.strip().partition("\n")[0].lstrip("# ").strip()[:200]
    with transaction.atomic():
        previous = PolicyDocument.objects.filter(doc_id=doc_id, superseded_at=None)
        before = previous.values_list("version", flat=True).first()
        previous.update(superseded_at=timezone.now())
        document = PolicyDocument.objects.create(
            doc_id=doc_id, version=version, region=region, title=title, markdown=markdown
        )
        Chunk.objects.bulk_create(
            Chunk(document=document, clause=part.number, heading=part.heading, text=part.text, vector=vector)
            for part, vector in zip(parts, vectors, strict=True)
        )
        audit.record("policy_document.published", actor=actor, doc_id=doc_id, before=before, after=version)
    return document


def search(query: str, *, region: str, time_range: TimeRange = "current", top_k: int = 3) -> Findings:
    chunks = Chunk.objects.select_related("document").defer("document__markdown")
    chunks = chunks.filter(_IN_FORCE[time_range]())
    if region != Region.ANY:
        chunks = chunks.filter(document__region__in=[region, Region.ANY])
    found = list(chunks)
    ranked = ranking.rank(query, [_passage(chunk) for chunk in found], _vectors(found))
    best_first = sorted(zip(found, ranked.confidences, strict=True), key=lambda match: -match[1])
    return Findings(
        matches=[match for match in best_first[:top_k] if match[1] >= ranked.floor],
        best_confidence=max(ranked.confidences, default=0.0),
        floor=ranked.floor,
        method=ranked.method,
        below_floor=[match for match in best_first[:top_k] if match[1] < ranked.floor],
    )


def _current() -> Q:
    return Q(document__superseded_at=None)


def _last_quarter() -> Q:
    return _current() | Q(document__superseded_at__gte=timezone.now() - timedelta(days=92))


_IN_FORCE = {"current": _current, "last_quarter": _last_quarter, "all": Q}


def _passage(chunk: Chunk) -> str:
    return clauses.Clause(chunk.clause, chunk.heading, chunk.text).passage


def _embed(passages: list[str]) -> list[bytes | None]:
    model = embeddings.embedder() if passages else None
    return [row.tobytes() for row in model.embed(passages)] if model else [None] * len(passages)


def _vectors(chunks: list[Chunk]) -> NDArray[np.float32] | None:
    if not chunks or embeddings.embedder() is None:
        return None
    if missing := [chunk for chunk in chunks if chunk.vector is None]:  # published while the model was absent
        for chunk, vector in zip(missing, _embed([_passage(chunk) for chunk in missing]), strict=True):
            chunk.vector = vector
        Chunk.objects.bulk_update(missing, ["vector"])
    return np.stack([np.frombuffer(chunk.vector or b"", dtype=np.float32) for chunk in chunks])
