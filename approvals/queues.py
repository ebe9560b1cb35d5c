"""The reviewer's queue."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Prefetch, QuerySet

from approvals import controls, packets
from approvals.models import ApprovalPacket, Decision, Revision
from refunds.models import Refund
from tenants.errors import Refused
from tenants.staff import Staff

_PENDING = ApprovalPacket.IN_STATE[ApprovalPacket.State.PENDING]


@dataclass(frozen=True)
class Queue:
    """What waits is sorted in Python, by the very rule that a decision will meet."""

    mine: list[ApprovalPacket]
    others: list[ApprovalPacket]
    escalated: list[ApprovalPacket]
    decided: QuerySet[ApprovalPacket]


@dataclass(frozen=True)
class Row:
    packet: ApprovalPacket
    viewer: Staff

    @cached_property
    def warnings(self) -> list[str]:
        return packets.contents_of(self.packet.latest).warnings

    @cached_property
    def last_decision(self) -> Decision | None:
        made = [decision for revision in self.packet.revisions.all() for decision in revision.decisions.all()]
        return made[-1] if made else None

    @cached_property
    def objection(self) -> Refused | None:
        return controls.objection(self.viewer, self.packet.latest)


def of(viewer: Staff, refunds: QuerySet[Refund]) -> Queue:
    found = with_history().filter(refund__in=refunds)
    waiting = list(found.filter(_PENDING).order_by("deadline", "pk"))
    is_mine = {packet: controls.objection(viewer, packet.latest) is None for packet in waiting}
    return Queue(
        mine=[packet for packet in waiting if is_mine[packet]],
        others=[packet for packet in waiting if not is_mine[packet]],
        escalated=[packet for packet in waiting if packet.escalated_at],
        decided=found.exclude(_PENDING).order_by("-created_at", "pk"),
    )


def with_history() -> QuerySet[ApprovalPacket]:
    return ApprovalPacket.objects.select_related("refund__order", "refund__customer").prefetch_related(
        Prefetch("revisions", Revision.objects.select_related("editor")),
        Prefetch("revisions__decisions", Decision.objects.select_related("reviewer")),
    )
