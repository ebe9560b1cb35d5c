"""The cases and rupees under each clause, summed by the database from the clause that each decision stored."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, OuterRef, Q, Subquery, Sum

from nimbus.policy_editor.coverage import clauses
from refunds.models import Assessment, PolicyDocument, Refund, Status
from refunds.policy import versions as policy_versions

# Which refunds each counts, and by which of their moments. They are the filters of the list of refunds.
COLUMNS = {
    "Paid": (Q(status=Status.PROCESSED), "sent_at"),
    "Reviewed": (Q(packet__isnull=False), "created_at"),
    "Declined": (Q(status=Status.DENIED), "created_at"),
}


@dataclass(frozen=True)
class Total:
    count: int = 0
    paise: int = 0

    def __add__(self, other: "Total") -> "Total":
        return Total(self.count + other.count, self.paise + other.paise)


@dataclass(frozen=True)
class Row:
    number: str
    clause: clauses.Clause | None  # None if the text lacks it
    totals: Mapping[str, Total]  # by column


@dataclass(frozen=True)
class Table:
    """One version of one document, since the next may give the same number to another clause."""

    document: PolicyDocument
    is_cited: bool  # by a policy in force
    rows: list[Row]


def by_clause(since: datetime | None, until: datetime | None) -> list[Table]:
    """For each document that a policy in force cites, and then each older one that has cases in the period."""
    counted, in_force = _counted(since, until), policy_versions.in_force()
    documents = PolicyDocument.objects.filter(pk__in={*counted, *(policy.document_id for policy in in_force)})
    tables = []
    for document in documents.order_by("doc_id", "-pk"):
        citing, totals = [policy for policy in in_force if policy.document_id == document.pk], counted[document.pk]
        written = {clause.number: clause for clause in clauses.of(document.markdown, citing) if clause.number}
        numbers = [*(number for number in written if citing or number in totals), *sorted(totals.keys() - written)]
        rows = [Row(number, written.get(number), totals[number]) for number in numbers]
        tables.append(Table(document, bool(citing), rows))
    return sorted(tables, key=lambda table: not table.is_cited)


def overall(tables: list[Table]) -> dict[str, Total]:
    return {name: sum((row.totals[name] for table in tables for row in table.rows), Total()) for name in COLUMNS}


def _counted(since: datetime | None, until: datetime | None) -> dict[int, dict[str, dict[str, Total]]]:
    """By document, clause and column."""
    counted: dict[int, dict[str, dict[str, Total]]] = defaultdict(
        lambda: defaultdict(lambda: dict.fromkeys(COLUMNS, Total()))
    )
    newest_first = Assessment.objects.filter(refund=OuterRef("pk")).order_by("-pk")
    for name, (which, moment) in COLUMNS.items():
        # A refund that was reviewed under one clause can then be declined under another, as for a chargeback.
        decisions = newest_first if name == "Declined" else newest_first.filter(denial="")
        period = {lookup: at for lookup, at in [(f"{moment}__gte", since), (f"{moment}__lte", until)] if at}
        refunds = Refund.objects.filter(which, is_rehearsal=False, **period)
        groups = refunds.annotate(clause=Subquery(decisions.values("clause")[:1])).values_list(
            "policy__document", "clause"
        )
        for document_id, clause, count, paise in groups.annotate(Count("pk"), Sum("amount_paise")).order_by():
            counted[document_id][clause][name] = Total(count, paise)
    return counted
