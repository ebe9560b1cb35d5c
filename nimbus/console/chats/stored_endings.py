"""Keeps each chat's ending on its row once nothing can change it, so that a year of chats can be counted quickly.

Only a chat that is still live is judged each time it is looked at.
"""

from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from agent.chat import visits
from agent.models import RefundOrigin, Session, Turn
from nimbus.console.chats import outcomes
from nimbus.console.chats.outcomes import Ending, Visit
from refunds.models import UNFINISHED, Status
from tenants.scope import current_tenant

BATCH_SIZE = 200

_HAS_OPEN_CARD = Exists(
    RefundOrigin._base_manager.filter(session=OuterRef("pk"), refund__status=Status.AWAITING_CUSTOMER)
)
_HAS_OPEN_TURN = Exists(Turn._base_manager.filter(session=OuterRef("pk"), finished_at=None))
# `bulk_update` would take ten times as long to build.
_STORE = """UPDATE agent_session SET ending = %s, visit_topic = %s, visit_language = %s, visit_rating = %s
WHERE id = %s AND tenant_id = %s"""


class Summary(NamedTuple):
    ending: str
    visit_topic: str
    visit_language: str
    visit_rating: str


def store(chats: Q) -> None:
    """Of the tenant in scope. A task does this every few minutes, and a page first catches up on what is left."""
    quiet = _unstored().filter(chats, last_active_at__lt=timezone.now() - visits.ENDS_AFTER)
    settled = quiet.exclude(_HAS_OPEN_CARD).exclude(_HAS_OPEN_TURN)
    ids = list(settled.order_by("-last_active_at").values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH_SIZE):
        with transaction.atomic(), connection.cursor() as cursor:
            # Whoever takes a chat up again holds its lock, so no ending is stored over their clearing of it.
            batch = settled.filter(pk__in=ids[start : start + BATCH_SIZE])
            found = _judged(batch.select_for_update(no_key=True, skip_locked=True, of=["self"]))
            final = [(*_summary(visit), pk, current_tenant().pk) for pk, visit in found.items() if _is_final(visit)]
            cursor.executemany(_STORE, final)


def live(chats: Q) -> dict[str, Summary]:
    """Those of the chats that have no stored ending, as they stand now."""
    store(chats)
    return {pk: _summary(visit) for pk, visit in _judged(_unstored().filter(chats)).items()}


def forget(session_id: str) -> None:
    """Once this transaction is over, since a chat's lock comes before the ledger's."""
    transaction.on_commit(lambda: Session.objects.filter(pk=session_id).update(ending=""))


def came_to_nothing() -> Q:
    so_far = [pk for pk, summary in live(Q()).items() if summary.ending == Ending.NOTHING]
    return Q(ending=Ending.NOTHING) | Q(pk__in=so_far)


def _unstored() -> QuerySet[Session]:
    return Session.objects.filter(ending="", last_active_at__isnull=False)


def _judged(chats: QuerySet[Session]) -> dict[str, Visit]:
    found = list(chats.select_related("customer").only("ending", "rating", "rated_at", "customer__language"))
    return outcomes.latest_visits(found) if found else {}


def _is_final(visit: Visit) -> bool:
    """Without writing again, the customer may yet give an earlier refund what it waits for."""
    return visit.ending != Ending.NOTHING or not any(refund.status in UNFINISHED for refund in visit.ever.refunds)


def _summary(visit: Visit) -> Summary:
    return Summary(visit.ending.value, visit.topic, visit.language, visit.rating)
