"""Multiplies the seed's rows into a year of history, in PostgreSQL.

A copy has its own customer, order number, ids and time, and the amounts and words of its story. Turns are given
made-up durations, and each customer a second order with no refund. Steps, idempotency records and the
sandbox's book are not copied: the timed pages read them by one parent's id, or not at all.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import connection, models, transaction

from agent.models import Message, RefundOrigin, Session, Turn
from approvals.models import ApprovalPacket, Decision, Revision
from benchmarks.pages import copies, returns, seed
from benchmarks.pages.copies import Copy, with_blanks
from nimbus.console.chats import stored_endings
from refunds.models import Assessment, Customer, Dispute, Leg, Notice, Order, Payment, Refund
from tenants import audit
from tenants.models import AuditEvent, AuditHead, Email, WorkItem
from tenants.scope import current_tenant

EVENTS_A_REFUND = 10
IDS_A_COPY = 10_000  # more than any table of the seed has rows

# How a row finds its story: by its customer or its order's number.
OWNERS: dict[Any, str] = {
    Customer: "pk",
    Order: "customer",
    Payment: "order__customer",
    Dispute: "order__customer",
    Refund: "customer",
    Leg: "refund__customer",
    Assessment: "refund__customer",
    Notice: "refund__customer",
    ApprovalPacket: "refund__customer",
    Revision: "packet__refund__customer",
    Decision: "revision__packet__refund__customer",
    Session: "customer",
    Message: "session__customer",
    Turn: "session__customer",
    RefundOrigin: "session__customer",
    Email: "order_number",
    WorkItem: "customer_id",
}
FINISHING_TOUCHES = [
    """UPDATE agent_turn SET finished_at = created_at + interval '1 s' * (0.3 + 6 * random() ^ 3)
       WHERE created_at > now() - interval '91 days'""",
    """INSERT INTO refunds_order (id, tenant_id, source, number, customer_id, placed_at, status, total_paise,
                                  reported_refunded_paise)
       SELECT id + 5000, tenant_id, source, (number::int + 3)::text, customer_id, placed_at - interval '20 days',
              status, total_paise, 0
       FROM refunds_order WHERE id > 10000""",
    """UPDATE tenants_workitem SET closed_at = NULL, closed_by = ''
       WHERE id IN (SELECT id FROM tenants_workitem ORDER BY opened_at DESC LIMIT 20)""",
    """UPDATE refunds_refund SET status = 'pending' WHERE id IN (
         SELECT id FROM refunds_refund WHERE status = 'processed' AND sent_at < now() - interval '11 days'
         ORDER BY sent_at DESC LIMIT 10)""",
]


def grow(refunds: int, say: Callable[[str], None]) -> None:
    """Bring the tenant in scope, which holds the seed, to this many refunds."""
    stories = seed.stories()
    planned = copies.plan(stories, refunds)
    by_owner = {key: story for story in stories for key in (story.customer.pk, story.order_number)}
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # no triggers, and so no checks of keys
        cursor.execute("SET LOCAL maintenance_work_mem = '256MB'; SET LOCAL work_mem = '64MB'; SET LOCAL jit = off")
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        _write_plan(cursor, planned)
        for model in OWNERS:
            say(str(model._meta.verbose_name_plural))
            _multiply(cursor, model, by_owner)
        say("audit events")
        _rewrite_chain(cursor, planned, by_owner, at_least=refunds * EVENTS_A_REFUND)
        say("returns")
        returns.write()
        for statement in FINISHING_TOUCHES:
            cursor.execute(statement)
    say("endings")
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    stored_endings.store(models.Q())  # as its task has, in an install of any age
    say("statistics")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


def _write_plan(cursor: Any, planned: list[Copy]) -> None:
    cursor.execute(
        """CREATE TEMP TABLE plan (n bigint, story text, shift interval, tag text, number text, email text, name text)
           ON COMMIT DROP"""
    )
    with cursor.copy("COPY plan FROM STDIN") as rows:
        for copy in planned:
            rows.write_row([copy.n, copy.story.customer.pk, copy.shift, *copy.blanks.values()])


def _multiply(cursor: Any, model: Any, by_owner: dict[str, seed.Story]) -> None:
    table, fields = model._meta.db_table, model._meta.concrete_fields
    as_text = ", ".join(f'"{field.column}"::text AS "{field.column}"' for field in fields)
    cursor.execute(f"CREATE TEMP TABLE pattern AS SELECT ''::text AS story, {as_text} FROM {table} LIMIT 0")
    patterns = []
    for pk, owner in model.objects.values_list("pk", OWNERS[model]):
        if story := by_owner.get(owner):
            cursor.execute(f"SELECT {as_text} FROM {table} WHERE {model._meta.pk.column} = %s", [pk])
            patterns.append([story.customer.pk, *(text and with_blanks(text, story) for text in cursor.fetchone())])
    with cursor.copy("COPY pattern FROM STDIN") as rows:
        for pattern in patterns:
            rows.write_row(pattern)
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join(_copied(field, str([row[i] for row in patterns])) for i, field in enumerate(fields, start=1))
    with _indexed_afterwards(cursor, table):
        cursor.execute(
            f"INSERT INTO {table} ({columns}) SELECT {values} FROM plan JOIN pattern USING (story) ORDER BY plan.n"
        )
    cursor.execute("DROP TABLE pattern")


def _copied(field: Any, seen: str) -> str:
    """The SQL for one column of a copy."""
    value = f'pattern."{field.column}"'
    for blank, column in {"<tag>": "tag", "<order>": "number", "<email>": "email", "<name>": "name"}.items():
        if blank in seen:
            value = f"replace({value}, '{blank}', plan.{column})"
    value = f"{value}::{field.cast_db_type(connection)}"
    key = field.target_field if field.is_relation else field
    if isinstance(key, models.AutoField) and key.model in OWNERS:
        return f"{value} + plan.n * {IDS_A_COPY}"
    return f"{value} + plan.shift" if isinstance(field, models.DateTimeField) else value


@contextmanager
def _indexed_afterwards(cursor: Any, table: str) -> Iterator[None]:
    cursor.execute(
        """SELECT indexname, indexdef FROM pg_indexes
           WHERE tablename = %s AND indexname NOT IN (SELECT conname FROM pg_constraint)""",
        [table],
    )
    indexes = cursor.fetchall()
    for name, _ in indexes:
        cursor.execute(f'DROP INDEX "{name}"')
    yield
    for _, definition in indexes:
        cursor.execute(definition)


def _rewrite_chain(cursor: Any, planned: list[Copy], by_owner: dict[str, seed.Story], *, at_least: int) -> None:
    """One true chain, in order of time. It is made up to size with changes to orders."""
    tenant, originals = current_tenant(), list(AuditEvent.objects.order_by("seq"))
    lines: list[tuple[datetime, str, dict[str, str]]] = [(event.at, _line(event), {}) for event in originals]
    patterns: dict[str, list[tuple[datetime, str]]] = {}
    for event in originals:
        if story := by_owner.get(event.order_number):
            patterns.setdefault(story.order_number, []).append((event.at, with_blanks(_line(event), story)))
    for copy in planned:
        blanks = copy.blanks
        lines += [(at + copy.shift, line, blanks) for at, line in patterns.get(copy.story.order_number, [])]
    missing = at_least - len(lines)
    change = {"before": {"status": "shipped"}, "after": {"status": "delivered"}}
    filler = _line(AuditEvent(action="order.changed", actor="api", order_number="<order>", data=change))
    for place in range(missing):
        copy = planned[place * len(planned) // missing]
        lines.append((copy.story.began + copy.shift - timedelta(minutes=place % 600), filler, copy.blanks))
    lines.sort(key=lambda line: line[0])

    AuditEvent.objects.all().delete()
    AuditHead.objects.filter(chain=audit.chain_name(tenant)).delete()
    head = audit.lock_head(tenant)
    columns = "tenant_id, seq, at, hash, action, actor, order_number, data"
    with (
        _indexed_afterwards(cursor, "tenants_auditevent"),
        cursor.copy(f"COPY tenants_auditevent ({columns}) FROM STDIN") as rows,
    ):
        for moment, line, blanks in lines:
            if blanks:
                line = line.replace("<tag>", blanks["<tag>"]).replace("<order>", blanks["<order>"])
            action, actor, order, data = line.split("\t")
            head.seq, at_text = head.seq + 1, moment.astimezone(UTC).isoformat(timespec="microseconds")
            # `audit.canonical`, spelt out for speed. The audit page's own check shows that it is the same.
            hashed = f'"action":"{action}","actor":"{actor}","at":"{at_text}","data":{data},"order_id":"{order}"'
            head.hash = hashlib.sha256(f'{head.hash}{{{hashed},"seq":{head.seq}}}'.encode()).hexdigest()
            rows.write_row([tenant.pk, head.seq, at_text, head.hash, action, actor, order, data])
    head.save()


def _line(event: AuditEvent) -> str:
    return "\t".join([event.action, event.actor, event.order_number, audit.canonical(event.data)])
