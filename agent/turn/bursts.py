"""Several quick messages get one reply. Nothing waits for more: a turn gives way if another message has come."""

from dataclasses import dataclass
from itertools import groupby

from agent import reading
from agent.models import Message, Turn
from agent.reading import Remark

MOST_MESSAGES = 10  # so that someone who never stops typing is still answered

# By hand, since a turn runs it as it begins, and again before it acts on a plan.
_SINCE_THE_LAST_REPLY = """
    SELECT message.id, message.text, message.created_at
    FROM agent_turn turn JOIN agent_message message ON message.id = turn.message_id
    WHERE turn.session_id = %(chat)s AND turn.id > (
        SELECT COALESCE(MAX(id), 0) FROM agent_turn
        WHERE session_id = %(chat)s AND id < %(turn)s AND outcome <> %(folded)s
    )
    ORDER BY turn.id LIMIT %(most)s
"""


@dataclass(frozen=True)
class Burst:
    messages: list[Message]  # the turn's own, after those of the turns that gave way to it
    later: list[str]

    @property
    def text(self) -> str:
        return "\n".join(text for text, _ in groupby(message.text for message in self.messages))

    def has_grown(self) -> bool:
        if not self.later or len(self.messages) >= MOST_MESSAGES:
            return False
        if len(self.text) + len(self.later[0]) > Message.LONGEST_TEXT:
            return False
        # A yes is an answer to what they saw. Anything after it but another yes, or thanks, may qualify it.
        adds_nothing = all(reading.read(each).remark in (Remark.YES, Remark.THANKS) for each in self.later)
        return not (adds_nothing and reading.read(self.text).remark == Remark.YES)


def of(turn: Turn) -> Burst:
    asked = {"chat": turn.session_id, "turn": turn.pk, "folded": Turn.Outcome.FOLDED.value, "most": 2 * MOST_MESSAGES}
    found = list(Message.objects.raw(_SINCE_THE_LAST_REPLY, asked))
    earlier = [message for message in found if message.pk < turn.message_id]
    return Burst([*earlier, turn.message], [message.text for message in found if message.pk > turn.message_id])


def was_sent_too_soon(turn: Turn) -> bool:
    """Whether our last reply came after this message, which is then no answer to it."""
    return turn.session.turns.filter(pk__lt=turn.pk, finished_at__gt=turn.message.created_at).exists()


def last_seen(turn: Turn) -> Message | None:
    """What the customer had in front of them as they typed, not what has been said since."""
    return turn.session.messages.filter(pk__lt=turn.message_id).exclude(role=Message.Role.CUSTOMER).last()


def may_answer_something_else(turn: Turn) -> bool:
    """Whether a notice, or the thanks for a photo, has come between our question and this message."""
    last = last_seen(turn)
    return not last or bool(last.notice_id) or not last.choices
