"""What came of a conversation. The widget resumes one chat for ever, so it is judged by its latest visit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, cast

from django.db.models import BooleanField, Exists, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from agent.inbox import handoffs
from agent.models import Message, Session
from refunds.models import Refund, Status, Wait

VISIT_ENDS_AFTER = timedelta(minutes=30)

_CONFIRMED_OR_DECLINED = Q(confirmed_at__isnull=False) | Q(status=Status.DENIED)


@dataclass(frozen=True)
class Outcomes:
    """Each list is newest first, and each row says whether it `is_of_latest_visit`."""

    refunds: list[Any]
    cases: list[Any]
    cancellations: list[Any]
    offers: list[Any]  # proposals that were never confirmed, and so are no outcome

    def __bool__(self) -> bool:
        return bool(self.refunds or self.cases or self.cancellations)

    @property
    def of_latest_visit(self) -> "Outcomes":
        lists = (self.refunds, self.cases, self.cancellations, self.offers)
        return Outcomes(*([row for row in rows if row.is_of_latest_visit] for rows in lists))


def of(chats: Sequence[Session]) -> dict[str, Outcomes]:
    ids, customers = [chat.pk for chat in chats], [chat.customer_id for chat in chats]
    refunds = _refunds().annotate(is_outcome=_CONFIRMED_OR_DECLINED).select_related("order").order_by("-created_at")
    cancellations = _cancellations().filter(order__customer__in=customers).select_related("order")
    refunds_of = _by_chat(refunds, ids)
    cases_of = _by_chat(_cases().order_by("-opened_at"), ids)
    cancellations_of = _by_chat(cancellations.order_by("-started_at"), ids)
    return {
        pk: Outcomes(
            refunds=[refund for refund in refunds_of[pk] if refund.is_outcome],
            cases=cases_of[pk],
            cancellations=cancellations_of[pk],
            offers=[refund for refund in refunds_of[pk] if not refund.is_outcome],
        )
        for pk in ids
    }


def came_to_nothing(chats: QuerySet[Session]) -> QuerySet[Session]:
    outcomes: list[QuerySet[Any]] = [
        _refunds().filter(_CONFIRMED_OR_DECLINED),
        _cases(),
        _cancellations().filter(order__customer=OuterRef("customer")),  # no index holds a wait's conversation
    ]
    latest = (any_of(rows.filter(chat_id=OuterRef("pk"), is_of_latest_visit=True)) for rows in outcomes)
    return chats.exclude(Coalesce(*latest, False))


def any_of(rows: QuerySet[Any]) -> Subquery:
    """True or null. Given `Exists`, PostgreSQL may work out every chat's answer before it returns the newest fifty."""
    return Subquery(rows.order_by().values(found=Value(True))[:1], output_field=BooleanField())


def visit_openings() -> QuerySet[Message]:
    """Customers' messages that follow a silence. The agent's own do not break one, since the ledger writes unasked."""
    just_before = Message.objects.exclude(role=Message.Role.AGENT).filter(
        session=OuterRef("session"), pk__lt=OuterRef("pk"), created_at__gt=OuterRef("created_at") - VISIT_ENDS_AFTER
    )
    return Message.objects.filter(~Exists(just_before), role=Message.Role.CUSTOMER)


def _refunds() -> QuerySet[Any]:
    """A visit that gave a refund what it waited for came to something too."""
    given = Wait.objects.filter(refund=OuterRef("pk"), ended_by=OuterRef("customer")).order_by("-ended_at")
    at = Coalesce(Subquery(given.values("ended_at")[:1]), "confirmed_at", "updated_at")
    return _placed(Refund.objects.all(), chat="origin__session", at=at)


def _cases() -> QuerySet[Any]:
    """A case belongs to every visit until it is closed: a second request for a person only adds to it."""
    return _placed(handoffs.all_cases(), chat="subject_id", at=F("closed_at"))


def _cancellations() -> QuerySet[Any]:
    return _placed(Wait.objects.filter(refund=None), chat="conversation_id", at=F("started_at"))


def _placed(rows: QuerySet[Any], *, chat: str, at: F | Coalesce) -> QuerySet[Any]:
    """Adds each row's `chat_id`, and `is_of_latest_visit`: that no visit has begun since `at`."""
    later_visits = visit_openings().filter(session=OuterRef("chat_id"), created_at__gt=OuterRef("at"))
    rows = rows.annotate(chat_id=F(chat), at=at)
    return cast(QuerySet[Any], rows.annotate(is_of_latest_visit=~Coalesce(any_of(later_visits), False)))


def _by_chat(rows: QuerySet[Any], ids: list[str]) -> dict[str, list[Any]]:
    found = defaultdict(list)
    for row in rows.filter(chat_id__in=ids):
        found[row.chat_id].append(row)
    return found
