"""What the frame around every console page shows."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from django.conf import settings
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest
from django.urls import resolve, reverse

from nimbus.console import landing
from refunds.models import PayoutDetails, Refund, Status, Wait, WaitingFor
from tenants.access.staff import Permission, Staff
from tenants.jobs import switches
from tenants.models import WorkItem

Kind = WorkItem.Kind


def _waiting() -> dict[str, int]:
    """The count beside each section that has one."""
    cases = Counter(dict(WorkItem.objects.filter(closed_at=None).values_list("kind").annotate(Count("pk"))))
    has_details = Exists(PayoutDetails.objects.filter(refund=OuterRef("pk"), is_current=True))
    refunds = Refund.objects.filter(status__in=[Status.AWAITING_APPROVAL, Status.QUEUED]).aggregate(
        under_review=Count("pk", filter=Q(status=Status.AWAITING_APPROVAL)),
        cash=Count("pk", filter=Q(has_details, status=Status.QUEUED)),
    )
    to_stop = Wait.objects.filter(kind=WaitingFor.CANCELLATION, ending="")  # the other waits are on someone else
    return {
        "approvals:queue": refunds["under_review"],
        "refunds:batches": refunds["cash"],
        "agent:inbox": cases[Kind.HANDOFF],
        "approvals:waits": cases[Kind.ORDER_ATTENTION] + to_stop.count(),
        "refunds:exceptions": cases.total() - cases[Kind.HANDOFF] - cases[Kind.BUDGET] - cases[Kind.ORDER_ATTENTION],
        "console:overview": cases[Kind.BUDGET],
    }


@dataclass
class Link:
    label: str
    url: str
    icon: str
    count: int
    is_current: bool = False


SECTIONS = [
    [
        ("Approvals", "approvals:queue", "check"),
        ("Inbox", "agent:inbox", "chat"),
        ("Waiting", "approvals:waits", "clock"),
        ("Cash refunds", "refunds:batches", "bank"),
        ("Exceptions", "refunds:exceptions", "alert"),
    ],
    [
        ("Overview", "console:overview", "chart"),
        ("Orders", "console:orders", "box"),
        ("Refunds", "console:refunds", "return"),
        ("Conversations", "console:chats", "lines"),
        ("Reconciliation", "refunds:reconciliation", "compare"),
        ("Mail", "console:mail", "mail"),
        ("Audit", "console:audit", "shield"),
    ],
    [
        ("Import orders", "imports:upload", "upload"),
        ("Policy", "policy:index", "book"),
        ("Chat widget", "agent:embedding", "code"),
        ("Controls", "console:controls", "sliders"),
        ("Privacy", "privacy:index", "lock"),
        ("Settings", "onboarding:checklist", "gear"),
    ],
]


def page_frame(request: HttpRequest) -> dict[str, Any]:
    staff: Staff | None = getattr(request, "staff", None)
    if staff is None:
        return {"demo_tenants": landing.demo_tenants}
    # Templates call these only when they draw the frame, so a fragment pays for neither.
    return {
        "staff": staff,
        "slug": staff.tenant.slug,
        "is_demo": settings.NIMBUS_DEMO,
        "navigation": partial(_navigation, staff, request.path),
        "switches_in_force": switches.in_force,
    }


def _navigation(staff: Staff, path: str) -> list[list[Link]]:
    """The sections that this person may open. The current one is that whose address best matches `path`."""
    waiting = _waiting()
    groups = [
        [Link(label, url, icon, waiting.get(name, 0)) for label, name, icon in group if (url := _url_for(staff, name))]
        for group in SECTIONS
    ]
    above = [link for group in groups for link in group if path.startswith(link.url)]
    if above:
        max(above, key=lambda link: len(link.url)).is_current = True
    return [group for group in groups if group]


def _url_for(staff: Staff, name: str) -> str | None:
    url, permission = _url_and_permission(name, staff.tenant.slug)
    return url if staff.may(permission) else None


@lru_cache(maxsize=4096)
def _url_and_permission(name: str, slug: str) -> tuple[str, Permission]:
    url = reverse(name, args=[slug])
    return url, vars(resolve(url).func)["permission"]
