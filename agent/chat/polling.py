"""Tells in one query whether a conversation has changed, for a widget that polls and for its stream of events."""

import hashlib
import json
from dataclasses import dataclass

from agent.dialogue import chat_status
from refunds.ledger.waits import FOR_THE_CUSTOMER
from refunds.models import UNFINISHED, Status
from tenants import database
from tenants.errors import NotFound

HOLD = "nimbus.hold"  # in an ASGI scope: takes a `Subscription`, and keeps the response open for it

_UNFINISHED = ", ".join(f"'{status}'" for status in UNFINISHED)
# By hand, because building these subqueries would cost Django several times what running them costs the database.
# A row for each of the conversation's refunds. A notice counts as it is written, and not again as it is shown.
# Given `notice_id IS NULL`, SQLite would take that column's unique index, and read every chat's messages.
_STATE = f"""
    SELECT
        (SELECT COUNT(notice_id) FROM agent_message WHERE session_id = chat.id) AS shown_notices,
        EXISTS (
            SELECT 1 FROM refunds_refund WHERE customer_id = chat.customer_id AND status IN ({_UNFINISHED})
        ) AS has_unfinished,
        ({chat_status.UNANSWERED}) > 0 AS is_busy,
        {chat_status.IS_WITH_PERSON} AS is_with_person,
        (SELECT COUNT(*) FROM refunds_notice WHERE refund_id IS NULL AND conversation_id = chat.id) AS chat_notices,
        (SELECT COUNT(*) FROM refunds_notice WHERE refund_id = refund.id) AS refund_notices,
        (SELECT COUNT(*) FROM refunds_batchline WHERE refund_id = refund.id AND is_live) AS batch_lines,
        (SELECT COUNT(*) - COUNT(notice_id) FROM agent_message WHERE session_id = chat.id) AS messages,
        (SELECT language FROM refunds_customer WHERE id = chat.customer_id) AS language,
        refund.status, refund.waiting_for, refund.amount_paise, chat.purged_at, chat.rating, chat.rated_at
    FROM agent_session chat
    LEFT JOIN agent_refundorigin origin ON origin.session_id = chat.id
    LEFT JOIN refunds_refund refund ON refund.id = origin.refund_id
    WHERE chat.id = %(chat)s AND chat.customer_id = %(customer)s AND chat.tenant_id = %(tenant)s
    ORDER BY refund.id
"""
_UNTAGGED = ("shown_notices", "has_unfinished")


@dataclass(frozen=True)
class Version:
    tag: str
    is_busy: bool
    is_with_person: bool
    waits_for_the_customer: bool  # a card or a refund does
    # These only spare a reader its queries, and are no part of the tag.
    is_empty: bool
    has_unshown_notices: bool
    has_unfinished_refunds: bool  # in any of the customer's conversations


@dataclass(frozen=True)
class Subscription:
    session_id: str
    customer_id: str
    tenant_id: int
    version: Version  # that of the first event
    ends_s: float

    def current_version(self) -> Version:
        return of(self.session_id, self.customer_id, self.tenant_id, is_read=True)


def event(version: Version) -> bytes:
    return f"data: {json.dumps({'version': version.tag, 'busy': version.is_busy})}\n\n".encode()


def of(session_id: str, customer_id: str, tenant_id: int, *, is_read: bool) -> Version:
    """Take this before the messages, so that they are never older than it: whoever sees "not busy" sees the reply.

    A peek's tag is its own, or opening the chat after one would mark nothing as read.
    """
    if not (rows := database.select(_STATE, {"chat": session_id, "customer": customer_id, "tenant": tenant_id})):
        raise NotFound("not_found", "Not found.")
    chat, tagged = rows[0], [value for row in rows for name, value in row.items() if name not in _UNTAGGED]
    notices = chat["chat_notices"] + sum(row["refund_notices"] for row in rows)
    return Version(
        hashlib.sha256(repr([session_id, tagged, is_read]).encode()).hexdigest()[:16],
        bool(chat["is_busy"]),
        bool(chat["is_with_person"]),
        any(row["status"] == Status.AWAITING_CUSTOMER or row["waiting_for"] in FOR_THE_CUSTOMER for row in rows),
        is_empty=not (chat["messages"] or chat["shown_notices"] or notices),
        has_unshown_notices=chat["shown_notices"] != notices,
        has_unfinished_refunds=bool(chat["has_unfinished"]),
    )
