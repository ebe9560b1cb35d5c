"""What came of a conversation. The widget resumes one chat for ever, so it is judged by its latest visit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from django.db.models import BooleanField, Case, F, OuterRef, Q, QuerySet, Subquery, TextChoices, Value, When
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact

from agent.chat import visits
from agent.inbox import handoffs
from agent.models import Message, Session, Turn
from refunds.models import Refund, Status, Wait

QUESTIONS = ("where_is_order", "refund_status", "policy_question")  # the topics for which an answer is enough

_CONFIRMED_OR_DECLINED = Q(confirmed_at__isnull=False) | Q(status=Status.DENIED)


class Ending(TextChoices):
    RESOLVED = "resolved"
    PERSON = "person", "With a person"
    NOTHING = "nothing", "Came to nothing"


@dataclass(frozen=True)
class Outcomes:
    """Each list is newest first, and each row says whether it `is_of_latest_visit`."""

    ending: Ending
    refunds: list[Any]
    cases: list[Any]
    cancellations: list[Any]
    offers: list[Any]  # proposals that were never confirmed, and so are no outcome

    def __bool__(self) -> bool:
        return bool(self.refunds or self.cases or self.cancellations)

    @property
    def of_latest_visit(self) -> "Outcomes":
        lists = (self.refunds, self.cases, self.cancellations, self.offers)
        return Outcomes(self.ending, *([row for row in rows if row.is_of_latest_visit] for rows in lists))


def of(chats: Sequence[Session]) -> dict[str, Outcomes]:
    ids, customers = [chat.pk for chat in chats], [chat.customer_id for chat in chats]
    refunds = _refunds().annotate(is_outcome=_CONFIRMED_OR_DECLINED).select_related("order").order_by("-created_at")
    cancellations = _cancellations().filter(order__customer__in=customers).select_related("order")
    refunds_of = _by_chat(refunds, ids)
    cases_of = _by_chat(_cases().order_by("-opened_at"), ids)
    cancellations_of = _by_chat(cancellations.order_by("-started_at"), ids)
    endings = dict(Session.objects.filter(pk__in=ids).values_list("pk", ending()))
    return {
        pk: Outcomes(
            ending=Ending(endings[pk]),
            refunds=[refund for refund in refunds_of[pk] if refund.is_outcome],
            cases=cases_of[pk],
            cancellations=cancellations_of[pk],
            offers=[refund for refund in refunds_of[pk] if not refund.is_outcome],
        )
        for pk in ids
    }


def ending() -> Case:
    """A chat's `Ending`, as an expression. The list, a chat's page and the overview all judge by this."""
    refunds = _refunds().filter(_CONFIRMED_OR_DECLINED)
    cancellations = _cancellations().filter(order__customer=OuterRef("customer"))  # no index holds a wait's chat
    left_open = visits.last_replies().filter(visits.MISS_OR_QUESTION | Q(proposal__isnull=False))
    return Case(
        When(_in_latest_visit(_cases()), then=Value(Ending.PERSON)),
        When(_in_latest_visit(refunds), then=Value(Ending.RESOLVED)),
        When(_in_latest_visit(cancellations), then=Value(Ending.RESOLVED)),
        When(any_of(left_open.filter(session=OuterRef("pk"))), then=Value(Ending.NOTHING)),
        When(_in_latest_visit(_understood_questions()), then=Value(Ending.RESOLVED)),
        default=Value(Ending.NOTHING),
    )


def came_to_nothing(chats: QuerySet[Session]) -> QuerySet[Session]:
    return chats.alias(ending=ending()).filter(ending=Ending.NOTHING)


def topic() -> Coalesce:
    """What the customer came for: the first of the latest visit, since so many end in asking for a person."""
    turns = _turns().filter(chat_id=OuterRef("pk"), is_of_latest_visit=True).exclude(topic="")
    return Coalesce(Subquery(turns.order_by("created_at").values("topic")[:1]), Value(""))


def language() -> Coalesce:
    """Of the latest reply. Turns from before it was recorded have none."""
    turns = Turn.objects.filter(session=OuterRef("pk")).exclude(language="")
    return Coalesce(Subquery(turns.order_by("-created_at").values("language")[:1]), "customer__language")


def rating() -> Case:
    """Empty unless it was given on the latest visit."""
    later_visits = visits.openings().filter(session=OuterRef("pk"), created_at__gt=OuterRef("rated_at"))
    return Case(When(rating="", then=Value("")), When(any_of(later_visits), then=Value("")), default="rating")


def any_of(rows: QuerySet[Any]) -> Subquery:
    """True or null. Given `Exists`, PostgreSQL may work out every chat's answer before it returns the newest fifty."""
    return Subquery(rows.order_by().values(found=Value(True))[:1], output_field=BooleanField())


def _in_latest_visit(rows: QuerySet[Any]) -> Subquery:
    return any_of(rows.filter(chat_id=OuterRef("pk"), is_of_latest_visit=True))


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


def _turns() -> QuerySet[Any]:
    return _placed(Turn.objects.all(), chat="session_id", at=F("created_at"))


def _understood_questions() -> QuerySet[Any]:
    """Or a miss would count as an answer as soon as the customer said "ok"."""
    replies = Message.objects.filter(session=OuterRef("session"), role=Message.Role.AGENT, pk__gt=OuterRef("message"))
    was_missed = Subquery(replies.order_by("created_at").values("is_a_miss")[:1])
    return _turns().filter(Exact(was_missed, False), topic__in=QUESTIONS)


def _placed(rows: QuerySet[Any], *, chat: str, at: F | Coalesce) -> QuerySet[Any]:
    """Adds each row's `chat_id`, and `is_of_latest_visit`: that no visit has begun since `at`."""
    later_visits = visits.openings().filter(session=OuterRef("chat_id"), created_at__gt=OuterRef("at"))
    rows = rows.annotate(chat_id=F(chat), at=at)
    return cast(QuerySet[Any], rows.annotate(is_of_latest_visit=~Coalesce(any_of(later_visits), False)))


def _by_chat(rows: QuerySet[Any], ids: list[str]) -> dict[str, list[Any]]:
    found = defaultdict(list)
    for row in rows.filter(chat_id__in=ids):
        found[row.chat_id].append(row)
    return found
