"""What the frame around every console page shows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import NoReverseMatch, resolve, reverse

from approvals.models import ApprovalPacket
from nimbus.console import entrance
from tenants import switches
from tenants.models import WorkItem
from tenants.staff import Staff

Kind = WorkItem.Kind


def _waiting_packets() -> int:
    return ApprovalPacket.objects.filter(ApprovalPacket.IN_STATE[ApprovalPacket.State.PENDING]).count()


def _open_items(*kinds: Kind) -> Callable[[], int]:
    return lambda: WorkItem.objects.filter(kind__in=kinds, closed_at=None).count()


@dataclass
class Link:
    label: str
    url: str
    icon: str
    count: int
    is_current: bool = False


SECTIONS: list[list[tuple[str, str, str, Callable[[], int] | None]]] = [
    [
        ("Approvals", "approvals:queue", "check", _waiting_packets),
        ("Inbox", "agent:inbox", "chat", _open_items(Kind.HANDOFF)),
        (
            "Exceptions",
            "refunds:exceptions",
            "alert",
            _open_items(*(kind for kind in Kind if kind not in (Kind.HANDOFF, Kind.BUDGET))),
        ),
    ],
    [
        ("Overview", "console:overview", "chart", _open_items(Kind.BUDGET)),
        ("Refunds", "console:refunds", "return", None),
        ("Reconciliation", "refunds:reconciliation", "compare", None),
        ("Mail", "console:mail", "mail", None),
        ("Audit", "console:audit", "shield", None),
    ],
    [
        ("Import orders", "imports:upload", "upload", None),
        ("Policy", "policy:index", "book", None),
        ("Chat widget", "agent:embedding", "code", None),
        ("Controls", "console:controls", "sliders", None),
        ("Privacy", "privacy:index", "lock", None),
        ("Settings", "onboarding:checklist", "gear", None),
    ],
]


def chrome(request: HttpRequest) -> dict[str, Any]:
    staff: Staff | None = getattr(request, "staff", None)
    if staff is None:
        return {"demo_tenants": entrance.demo_tenants}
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
    groups = [
        [
            Link(label, url, icon, count() if count else 0)
            for label, name, icon, count in group
            if (url := _url_for(staff, name))
        ]
        for group in SECTIONS
    ]
    above = [link for group in groups for link in group if path.startswith(link.url)]
    if above:
        max(above, key=lambda link: len(link.url)).is_current = True
    return [group for group in groups if group]


def _url_for(staff: Staff, name: str) -> str | None:
    try:
        url = reverse(name, args=[staff.tenant.slug])
    except NoReverseMatch:
        return None
    return url if staff.may(vars(resolve(url).func)["permission"]) else None
