"""Tells in one query whether a conversation has changed, for a widget that polls and for its stream of events."""

import hashlib
import json
from dataclasses import dataclass

from django.db import connection

from refunds.ledger.waits import FOR_THE_CUSTOMER
from refunds.models import UNFINISHED, Status
from tenants.errors import NotFound

HOLD = "nimbus.hold"  # in an ASGI scope: takes a `Subscription`, and keeps the response open for it

_UNFINISHED = ", ".join(f"'{status}'" for status in UNFINISHED)
# By hand, because building these subqueries would cost Django several times what running them costs the database.
# A row for each of the conversation's refunds. A notice counts as it is written, and not again as it is shown.
_STATE = f"""
    SELECT
        (SELECT COUNT(*) FROM agent_message WHERE session_id = chat.id AND notice_id IS NOT NULL),
        EXISTS (SELECT 1 FROM refunds_refund WHERE customer_id = chat.customer_id AND status IN ({_UNFINISHED})),
        EXISTS (SELECT 1 FROM agent_turn WHERE session_id = chat.id AND finished_at IS NULL),
        EXISTS (
            SELECT 1 FROM agent_takeover JOIN tenants_workitem item ON item.id = case_id
            WHERE session_id = chat.id AND item.closed_at IS NULL
        ),
        (SELECT COUNT(*) FROM refunds_notice WHERE refund_id IS NULL AND conversation_id = chat.id),
        (SELECT COUNT(*) FROM refunds_notice WHERE refund_id = refund.id),
        refund.status,
        refund.waiting_for,
        refund.amount_paise,
        (SELECT COUNT(*) FROM refunds_batchline WHERE refund_id = refund.id AND is_live),
        (SELECT COUNT(*) FROM agent_message WHERE session_id = chat.id AND notice_id IS NULL),
        (SELECT language FROM refunds_customer WHERE id = chat.customer_id),
        chat.purged_at,
        chat.rating,
        chat.rated_at
    FROM agent_session chat
    LEFT JOIN agent_refundorigin origin ON origin.session_id = chat.id
    LEFT JOIN refunds_refund refund ON refund.id = origin.refund_id
    WHERE chat.id = %s AND chat.customer_id = %s AND chat.tenant_id = %s
    ORDER BY refund.id
"""


@dataclass(frozen=True)
class Version:
    tag: str
    is_busy: bool
    is_with_person: bool
    waits_for_the_customer: bool  # a card or a refund does
    # These only spare a reader its queries, and are no part of the tag.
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
    with connection.cursor() as cursor:
        cursor.execute(_STATE, [session_id, customer_id, tenant_id])
        rows = cursor.fetchall()
    if not rows:
        raise NotFound("not_found", "Not found.")
    shown, has_unfinished, is_busy, is_with_person, notices, *_ = rows[0]
    refunds = [row[5:8] for row in rows]
    return Version(
        hashlib.sha256(repr([session_id, [row[2:] for row in rows], is_read]).encode()).hexdigest()[:16],
        bool(is_busy),
        bool(is_with_person),
        any(status == Status.AWAITING_CUSTOMER or awaited in FOR_THE_CUSTOMER for _, status, awaited in refunds),
        has_unshown_notices=shown != notices + sum(its_notices for its_notices, *_ in refunds),
        has_unfinished_refunds=bool(has_unfinished),
    )
