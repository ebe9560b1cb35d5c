"""The pages that are timed, each with what it must show. That is worked out here, without the pages' own queries."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import chain
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum
from django.urls import reverse
from django.utils import timezone

from agent.models import Session, Turn
from approvals.models import ApprovalPacket
from benchmarks.pages.copies import WAITING
from benchmarks.pages.seed import SECOND_VISIT
from refunds.models import Refund, Status, WaitingFor
from tenants import rupees
from tenants.console import PAGE_SIZE
from tenants.models import AuditEvent, Email, WorkItem
from tenants.scope import current_tenant

DEEP = 15  # a page that every list still fills at the smaller size


@dataclass(frozen=True)
class Visit:
    name: str
    url: str
    query: dict[str, Any] = field(default_factory=dict)
    says: list[str] = field(default_factory=list)
    lists: list[str] | None = None  # the ids of its rows, in order
    has_goal: bool = True

    def fault_in(self, page: str) -> str | None:
        words = " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())
        if missing := [text for text in self.says if text not in words]:
            return f"does not say {missing}"
        rows = re.findall(r'class="row-link" href="[^"]*/(\w+)/"|&quot;hash&quot;: &quot;(\w+)', page)
        listed = [link or digest for link, digest in rows]
        return None if self.lists in (None, listed) else f"lists {listed}, not {self.lists}"


def of_every_page() -> Iterator[Visit]:
    """Each is worked out when its turn comes, since some add to the audit log."""
    return chain(_queue(), _refunds(), _orders(), _chats(), _overview(), _audit(), _others(), _waits())


def _url(name: str, *args: str) -> str:
    return reverse(name, args=[current_tenant().slug, *args])


def _ids(rows: QuerySet[Any], page: int = 1, key: str = "pk") -> list[str]:
    if not (ids := list(rows.values_list(key, flat=True)[(page - 1) * PAGE_SIZE : page * PAGE_SIZE])):
        raise ValueError(f"The history is too short to have page {page} of {rows.model._meta.verbose_name_plural}.")
    return ids


def _old_refund() -> Refund:
    reviewed = Refund.objects.filter(status=Status.PROCESSED, packet__isnull=False)
    return reviewed.filter(created_at__lt=timezone.now() - timedelta(days=200)).latest("created_at")


def _queue() -> Iterator[Visit]:
    url, old, is_waiting = _url("approvals:queue"), _old_refund(), Q(refund__status=Status.AWAITING_APPROVAL)
    waiting = ApprovalPacket.objects.filter(is_waiting).order_by("deadline", "pk")
    decided = ApprovalPacket.objects.exclude(is_waiting).order_by("-created_at", "pk")
    not_yet_mine = waiting.exclude(revisions__decisions__reviewer__email__startswith="finance_director")
    yield Visit("Queue", url, says=[f"Approvals {WAITING}"], lists=_ids(not_yet_mine))
    yield Visit("Queue, decided", url, {"tab": "decided"}, lists=_ids(decided))
    yield Visit(f"Queue, decided, page {DEEP}", url, {"tab": "decided", "page": DEEP}, lists=_ids(decided, DEEP))
    yield Visit("Queue, one order", url, {"tab": "decided", "q": old.customer.email}, lists=[old.packet.pk])
    packet = waiting[0]
    says = [packet.refund.order.number, packet.refund.customer.name, rupees.display(packet.refund.amount_paise)]
    yield Visit("Packet", _url("approvals:packet", packet.pk), says=says)


def _refunds() -> Iterator[Visit]:
    url, old, refunds = _url("console:refunds"), _old_refund(), Refund.objects.order_by("-created_at", "pk")
    day, number, name = timezone.localdate(old.created_at), old.order.number, old.customer.name
    yield Visit("Refunds", url, lists=_ids(refunds))
    yield Visit("Refunds, page 100", url, {"page": 100}, lists=_ids(refunds, 100))
    for what, text, matches in [
        ("an order", number, Q(order__number__contains=number)),
        ("an address", old.customer.email, Q(customer=old.customer)),
        ("a full name", name.lower(), Q(customer__name=name)),
        ("a common name", name.split()[0], Q(customer__name__startswith=name.split()[0])),
        ("an amount", rupees.display(old.amount_paise), Q(amount_paise=old.amount_paise)),
    ]:
        yield Visit(f"Search, {what}", url, {"q": text}, lists=_ids(refunds.filter(matches)))
    yield Visit("Search, a miss", url, {"q": "Quentin"}, says=["No refund matches"], lists=[])
    yield Visit("Search, a miss of two letters", url, {"q": "qz"}, says=["No refund matches"], lists=[])
    yield Visit("Refunds, rejected", url, {"status": "rejected"}, lists=_ids(refunds.filter(status=Status.REJECTED)))
    yield Visit("Refunds, by hand", url, {"route": "by_hand"}, lists=_ids(refunds.filter(consent="exception")))
    until = refunds.filter(reason="duplicate", created_at__date__lte=day)
    yield Visit("Refunds, reason and date", url, {"reason": "duplicate", "until": day}, lists=_ids(until))


def _orders() -> Iterator[Visit]:
    old = _old_refund()
    says = [f"{old.order.number} {old.customer.name}"]
    yield Visit("Orders, a number", _url("console:orders"), {"q": old.order.number}, says=says)


def _chats() -> Iterator[Visit]:
    url, old, chats = _url("console:chats"), _old_refund(), Session.objects.order_by("-last_active_at", "pk")
    number, first_name = old.order.number, old.customer.name.split()[0]
    came_back = chats.filter(messages__text=SECOND_VISIT)
    for what, query, rows in [
        ("all", {}, chats),
        ("an address", {"q": old.customer.email}, chats.filter(customer=old.customer)),
        ("a common name", {"q": first_name}, chats.filter(customer__name__startswith=first_name)),
        ("an order", {"q": number}, chats.filter(customer=old.customer)),
        ("rare words", {"q": f"{number} order"}, chats.filter(customer=old.customer)),
        ("common words", {"q": "wrap gift"}, came_back),
        ("came to nothing", {"show": "nothing"}, came_back),
    ]:
        yield Visit(f"Conversations, {what}", url, query, lists=_ids(rows))
    yield Visit("Conversations, a miss", url, {"q": "Quentin"}, says=["No conversation matches"], lists=[])


def _waits() -> Iterator[Visit]:
    number = Refund.objects.filter(waiting_for=WaitingFor.RETURN).earliest("created_at").order.number
    yield Visit("Waits, an order", _url("approvals:waits"), {"q": number}, says=[number])


def _overview() -> Iterator[Visit]:
    def figures(days: int) -> list[str]:
        first = timezone.localdate() - timedelta(days=days - 1)
        paid = Refund.objects.filter(status=Status.PROCESSED, sent_at__date__gte=first)
        count, paise = paid.aggregate(count=Count("pk"), paise=Sum("amount_paise")).values()
        turns = Turn.objects.filter(traffic_class="faq", created_at__date__gte=first).count()
        return [f"Paid {rupees.display(paise)} {count:,} refunds", f"FAQ {turns:,} turns"]

    def endings(days: int) -> list[str]:
        chats = Session.objects.filter(last_active_at__date__gte=timezone.localdate() - timedelta(days=days - 1))
        came_back = chats.filter(messages__text=SECOND_VISIT)
        good = chats.filter(rating="good").count() - came_back.filter(rating="good").count()
        return [f"of {chats.count():,} chats", f"% {came_back.count():,} chats Rated good", f"% {good:,} good,"]

    url = _url("console:overview")
    yield Visit("Overview", url, says=figures(30))
    yield Visit("Overview, 90 days", url, {"days": 90}, says=figures(90))
    yield Visit("Endings", _url("console:endings"), says=endings(30))
    yield Visit("Endings, 90 days", _url("console:endings"), {"days": 90}, says=endings(90))


def _audit() -> Iterator[Visit]:
    url, old, events = _url("console:audit"), _old_refund(), AuditEvent.objects.order_by("-seq")
    day = timezone.localdate(old.created_at)
    yield Visit("Audit", url, lists=_ids(events, key="hash"))
    yield Visit("Audit, page 100", url, {"page": 100}, lists=_ids(events, 100, "hash"))
    for what, query, matches in [
        ("an order", {"order": old.order.number}, Q(order_number=old.order.number)),
        ("an actor", {"actor": "Finance_lead"}, Q(actor__startswith="finance_lead")),
        ("an action", {"action": "approval"}, Q(action__startswith="approval")),
        ("a rare action", {"action": "role"}, Q(action__startswith="role")),
        ("a date", {"until": day}, Q(at__date__lte=day)),
        ("a report", {"report": "just_under"}, Q(data__just_under_the_threshold=True)),
    ]:
        yield Visit(f"Audit, {what}", url, query, lists=_ids(events.filter(matches), key="hash"))
    yield Visit("Audit, a miss", url, {"actor": "nobody"}, says=["No event matches"], lists=[])
    yield Visit("Audit, chain check", _url("console:chain"), says=["events are verified"])


def _others() -> Iterator[Visit]:
    old, cases, emails = _old_refund(), WorkItem.objects.all(), Email.objects.order_by("-created_at", "pk")
    still_open = cases.filter(closed_at=None).order_by("opened_at", "pk")
    closed = cases.exclude(closed_at=None).order_by("-closed_at", "pk")
    slow, address = Refund.objects.filter(status=Status.PENDING).order_by("confirmed_at", "pk"), old.customer.email
    for name, url, query, rows in [
        ("Inbox", "agent:inbox", {}, still_open),
        ("Inbox, closed", "agent:inbox", {"show": "closed"}, closed),
        ("Exceptions", "refunds:exceptions", {}, slow),
        ("Mail", "console:mail", {}, emails),
        ("Mail, a search", "console:mail", {"q": address}, emails.filter(to=address)),
    ]:
        yield Visit(name, _url(url), query, lists=_ids(rows), has_goal=False)
    yield Visit("One refund", _url("console:refund", old.pk), says=["Stopped for review", "Paid"], has_goal=False)
