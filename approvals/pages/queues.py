"""The reviewer's queue."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import F, Prefetch, QuerySet
from django.utils.functional import cached_property

from approvals import authority, packets
from approvals.models import ApprovalPacket, Decision, Revision
from refunds.models import Refund
from tenants.access import staff
from tenants.access.staff import Staff
from tenants.errors import Refused

_PENDING = ApprovalPacket.IN_STATE[ApprovalPacket.State.PENDING]
_ASKED = ApprovalPacket.IN_STATE[ApprovalPacket.State.WAITING]


@dataclass(frozen=True)
class Queue:
    """Packets' ids. What waits is sorted in Python, by the very rule that a decision will meet."""

    mine: list[str]
    others: list[str]
    escalated: list[str]
    decided: QuerySet[ApprovalPacket, str]


@dataclass(frozen=True)
class Row:
    packet: ApprovalPacket
    viewer: Staff
    team: list[Staff]

    @cached_property
    def warnings(self) -> list[str]:
        return packets.contents_of(self.packet.latest).warnings

    @cached_property
    def last_decision(self) -> Decision | None:
        made = [decision for revision in self.packet.revisions.all() for decision in revision.decisions.all()]
        return made[-1] if made else None

    @property
    def has_first_approval(self) -> bool:
        return authority.valid_first_approval(self.packet.latest, self.team) is not None

    @cached_property
    def objection(self) -> Refused | None:
        return authority.objection(self.viewer, self.packet.latest)


def of(viewer: Staff, refunds: QuerySet[Refund]) -> Queue:
    found = ApprovalPacket.objects.filter(refund__in=refunds)
    latest = (
        Revision.objects.filter(packet__in=found.filter(_PENDING), number=F("packet__revision"))
        .select_related("packet__refund")
        .only("amount_paise", "editor", "packet__escalated_at", "packet__refund__raised_by")
        .prefetch_related("decisions")
        .order_by("packet__deadline", "packet")
    )
    is_mine = {seen.packet: authority.objection(viewer, seen) is None for seen in latest}
    asked = found.filter(_ASKED).order_by("deadline", "pk").values_list("pk", flat=True)
    return Queue(
        mine=[packet.pk for packet in is_mine if is_mine[packet]],
        others=[*(packet.pk for packet in is_mine if not is_mine[packet]), *asked],
        escalated=[packet.pk for packet in is_mine if packet.escalated_at],
        decided=found.exclude(_PENDING | _ASKED).order_by("-created_at", "pk").values_list("pk", flat=True),
    )


def rows(viewer: Staff, packet_ids: Sequence[str]) -> list[Row]:
    found = with_history().in_bulk(packet_ids)
    team = staff.everyone() if any(packet.latest.first_approval for packet in found.values()) else []
    return [Row(found[packet_id], viewer, team) for packet_id in packet_ids]


def with_history() -> QuerySet[ApprovalPacket]:
    return ApprovalPacket.objects.select_related("refund__order", "refund__customer").prefetch_related(
        Prefetch("revisions", Revision.objects.select_related("editor")),
        Prefetch("revisions__decisions", Decision.objects.select_related("reviewer")),
    )
