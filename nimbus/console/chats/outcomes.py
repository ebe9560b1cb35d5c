"""What came of a conversation. The widget resumes one chat for ever, so it is judged by its latest visit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery, TextChoices
from django.db.models.functions import Coalesce

from agent.chat import ratings, visits
from agent.inbox import handoffs
from agent.models import Message, Session, Turn
from refunds.models import Refund, Status, Wait

QUESTIONS = ("where_is_order", "refund_status", "policy_question")  # the topics for which an answer is enough

_OF_A_MESSAGE = ("id", "chat_id", "role", "text", "created_at", "is_a_miss", "asks_for", "choices", "proposal_id")
_OF_A_TURN = ("chat_id", "message_id", "created_at", "topic", "language", "is_more_than_small_talk")
_OF_A_REFUND = (
    "id",
    "chat_id",
    "at",
    "status",
    "amount_paise",
    "confirmed_at",
    "created_at",
    "number",
    "claim",
    "reason",
    "claimed_items",
)
# A visit that gave a refund what it waited for came to something too.
_GIVEN = Wait._base_manager.filter(refund=OuterRef("pk"), ended_by=OuterRef("customer")).order_by("-ended_at")
_REFUND_AT = Coalesce(Subquery(_GIVEN.values("ended_at")[:1]), "confirmed_at", "updated_at")


class Ending(TextChoices):
    RESOLVED = "resolved"
    PERSON = "person", "With a person"
    NOTHING = "nothing", "Came to nothing"


@dataclass(frozen=True)
class Outcomes:
    """Each list is newest first, and each row says `at` what time it came about."""

    refunds: list[Any]
    cases: list[Any]
    cancellations: list[Any]
    offers: list[Any]  # proposals that were never confirmed, and so are no outcome

    def __bool__(self) -> bool:
        return bool(self.refunds or self.cases or self.cancellations)

    def since(self, moment: datetime | None) -> "Outcomes":
        """An open case has no time. It belongs to every visit, since a second request for a person only adds to it."""
        lists = (self.refunds, self.cases, self.cancellations, self.offers)
        return Outcomes(*([row for row in rows if not (moment and row.at and row.at < moment)] for rows in lists))


@dataclass(frozen=True)
class Visit:
    """A chat's latest."""

    opening: Message | None
    ending: Ending
    topic: str  # its first, since so many end in asking for a person
    language: str  # of the latest reply
    rating: str
    outcomes: Outcomes
    ever: Outcomes  # of all the chat's visits


def latest_visits(chats: Sequence[Session]) -> dict[str, Visit]:
    """The list, a chat's page and the overview all judge by this. The chats come with their customers."""
    ids, customers = [chat.pk for chat in chats], [chat.customer_id for chat in chats]
    refunds = Refund.objects.annotate(at=_REFUND_AT, number=F("order__number")).order_by("-created_at")
    cases = handoffs.all_cases().annotate(at=F("closed_at")).order_by("-opened_at")
    turns = Turn.objects.annotate(is_more_than_small_talk=visits.IS_MORE_THAN_SMALL_TALK)
    cancellations = Wait.objects.filter(refund=None, order__customer__in=customers)  # no index holds a wait's chat
    cancellations = cancellations.annotate(at=F("started_at")).select_related("order").order_by("-started_at")

    messages_of = _by_chat(Message.objects.all(), "session_id", ids, _OF_A_MESSAGE)
    turns_of = _by_chat(turns, "session_id", ids, _OF_A_TURN)
    refunds_of = _by_chat(refunds, "origin__session", ids, _OF_A_REFUND)
    cases_of, cancellations_of = _by_chat(cases, "subject_id", ids), _by_chat(cancellations, "conversation_id", ids)
    found = {}
    for chat in chats:
        decided = [refund for refund in refunds_of[chat.pk] if refund.confirmed_at or refund.status == Status.DENIED]
        offers = [refund for refund in refunds_of[chat.pk] if refund not in decided]
        ever = Outcomes(decided, cases_of[chat.pk], cancellations_of[chat.pk], offers)
        found[chat.pk] = _latest_visit(chat, messages_of[chat.pk], turns_of[chat.pk], ever)
    return found


def _latest_visit(chat: Session, messages: list[Message], turns: list[Turn], ever: Outcomes) -> Visit:
    opening = _opening(messages, turns, ever)
    outcomes = ever.since(opening.created_at if opening else None)
    its_turns = [turn for turn in turns if not opening or turn.created_at >= opening.created_at]
    return Visit(
        opening,
        Ending(chat.ending or _ending(outcomes, messages, its_turns)),
        topic=next((turn.topic for turn in its_turns if turn.topic), ""),
        language=next((turn.language for turn in reversed(turns) if turn.language), chat.customer.language),
        rating=ratings.of_visit(chat, opening) or "",
        outcomes=outcomes,
        ever=ever,
    )


def _opening(messages: list[Message], turns: list[Any], ever: Outcomes) -> Message | None:
    """Coming back only to say thanks is part of the visit before."""
    opening = visits.latest_opening(messages)
    if not opening or ever.since(opening.created_at) or visits.ends_open(messages):
        return opening
    if any(turn.is_more_than_small_talk for turn in turns if turn.created_at >= opening.created_at):
        return opening
    return _opening(messages[: messages.index(opening)], turns, ever) or opening


def _ending(outcomes: Outcomes, messages: list[Message], turns: list[Turn]) -> Ending:
    if outcomes:
        return Ending.PERSON if outcomes.cases else Ending.RESOLVED
    if visits.ends_open(messages) or any(reply.proposal_id for reply in visits.last_replies(messages)):
        return Ending.NOTHING
    was_answered = any(turn.topic in QUESTIONS and _was_understood(turn, messages) for turn in turns)
    return Ending.RESOLVED if was_answered else Ending.NOTHING


def _was_understood(turn: Turn, messages: list[Message]) -> bool:
    """Or a miss would count as an answer as soon as the customer said "ok"."""
    replies = [message for message in messages if message.role == Message.Role.AGENT and message.id > turn.message_id]
    return bool(replies) and not min(replies, key=lambda reply: reply.created_at).is_a_miss


def _by_chat(rows: QuerySet[Any], chat: str, ids: list[str], fields: Sequence[str] = ()) -> dict[str, list[Any]]:
    """With `fields`, as named tuples, which cost far less than models."""
    rows, found = rows.annotate(chat_id=F(chat)).filter(chat_id__in=ids), defaultdict(list)
    for row in rows.values_list(*fields, named=True) if fields else rows:
        found[row.chat_id].append(row)
    return found
