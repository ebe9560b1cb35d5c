"""What a writer must know of a conversation, in one statement: who has it, and what it has yet to answer or show."""

from dataclasses import dataclass
from typing import Any

from agent.models import Session
from refunds.models import Notice
from tenants.errors import NotFound

# Of the `chat` in a query that is written by hand.
UNANSWERED = "SELECT COUNT(*) FROM agent_turn WHERE session_id = chat.id AND finished_at IS NULL"
IS_WITH_PERSON = """EXISTS (
    SELECT 1 FROM agent_takeover JOIN tenants_workitem item ON item.id = case_id
    WHERE session_id = chat.id AND item.closed_at IS NULL
)"""

# By hand, since every write to a chat runs it. A row for each notice that is not yet a message, or else one with none.
_STATUS = f"""
    SELECT notice.*, customer.language, customer.erased_at, ({UNANSWERED}) AS unanswered, {IS_WITH_PERSON} AS is_taken
    FROM agent_session chat
    JOIN refunds_customer customer ON customer.id = chat.customer_id
    LEFT JOIN refunds_notice notice ON notice.id IN (
        SELECT id FROM (
            SELECT id FROM refunds_notice JOIN agent_refundorigin USING (refund_id) WHERE session_id = %(chat)s
            UNION ALL SELECT id FROM refunds_notice WHERE refund_id IS NULL AND conversation_id = %(chat)s
        ) its WHERE NOT EXISTS (SELECT 1 FROM agent_message WHERE notice_id = its.id)
    )
    WHERE chat.id = %(chat)s ORDER BY notice.id
"""


@dataclass(frozen=True)
class ChatStatus:
    """It stays true only under the conversation's lock, which whoever changes any of it holds."""

    is_erased: bool
    is_with_person: bool
    unanswered_turns: int
    language: str
    pending_notices: list[Notice]

    def check_not_erased(self) -> None:
        """Since the request began."""
        if self.is_erased:
            raise NotFound("not_found", "There is no such conversation.")


def read(session: Session) -> ChatStatus:
    rows: list[Any] = list(Notice.objects.raw(_STATUS, {"chat": session.pk}))
    chat, pending = rows[0], [notice for notice in rows if notice.pk]
    return ChatStatus(chat.erased_at is not None, bool(chat.is_taken), chat.unanswered, chat.language, pending)
