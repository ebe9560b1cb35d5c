"""Several quick messages get one reply. Nothing waits for more: a turn gives way if another message has come."""

from itertools import groupby, takewhile

from agent import reading
from agent.models import Message, Turn
from agent.reading import Remark

MOST_MESSAGES = 10  # so that someone who never stops typing is still answered


def messages_of(turn: Turn) -> list[Message]:
    """Its own, after those of the turns that gave way to it."""
    earlier = turn.session.turns.filter(pk__lt=turn.pk).order_by("-pk").values_list("outcome", "message_id")
    folded = [id_ for _, id_ in takewhile(lambda each: each[0] == Turn.Outcome.FOLDED, earlier[:MOST_MESSAGES])]
    return [*(Message.objects.filter(pk__in=folded) if folded else ()), turn.message]


def text_of(messages: list[Message]) -> str:
    return "\n".join(text for text, _ in groupby(message.text for message in messages))


def has_grown(turn: Turn) -> bool:
    later = list(turn.session.turns.filter(pk__gt=turn.pk).values_list("message__text", flat=True)[:MOST_MESSAGES])
    if not later:
        return False
    messages = messages_of(turn)
    text = text_of(messages)
    if len(messages) >= MOST_MESSAGES or len(text) + len(later[0]) > Message.LONGEST_TEXT:
        return False
    # A yes is an answer to what they saw. Anything after it but another yes, or thanks, may qualify it.
    adds_nothing = all(reading.read(each).remark in (Remark.YES, Remark.THANKS) for each in later)
    return not (adds_nothing and reading.read(text).remark == Remark.YES)


def was_sent_too_soon(turn: Turn) -> bool:
    """Whether our last reply came after this message, which is then no answer to it."""
    return turn.session.turns.filter(pk__lt=turn.pk, finished_at__gt=turn.message.created_at).exists()
