"""What the shop, the ledger and the chats hold of one order, arranged for its page."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from agent.models import Message, RefundOrigin, Session
from refunds.claims import explanations, goods
from refunds.claims.amounts import Part, lines_of
from refunds.claims.goods import Item, Progress, Shipment
from refunds.claims.kinds import Claim, Parcel
from refunds.ledger import assessments, balances
from refunds.ledger.balances import Balance
from refunds.models import ACCEPTED, HOLDING_MONEY, Order, Payment, Reason, Refund
from refunds.orders.stored import spellings
from refunds.policy import versions as policy_versions
from tenants.errors import Refused
from tenants.models import WorkItem

MOST_CHATS = 10

_TONES = {Progress.IN_TRANSIT: "info", Progress.DELIVERED: "good", Progress.LOST: "bad", Progress.RETURNED: "warn"}


@dataclass(frozen=True)
class Units:
    refunded: int
    in_progress: int


@dataclass(frozen=True)
class ParcelRow:
    shipment: Shipment
    holds: list[str]  # the items' names. With none, everything

    @property
    def status(self) -> str:
        return explanations.of_parcel(Parcel(progress=self.shipment.status))

    @property
    def tone(self) -> str:
        return _TONES.get(self.shipment.status, "")

    @property
    def link(self) -> str:
        url = self.shipment.tracking_url
        return url if url.lower().startswith(("https://", "http://")) else ""


@dataclass(frozen=True)
class Records:
    items: list[tuple[Item, Units]]
    shipping: Units
    parcels: list[ParcelRow] | None  # None is unknown
    undispatched: list[Item]
    promised_on: date | None
    balance: Balance
    refunded_paise: int
    in_progress_paise: int
    fees_kept_paise: int

    @property
    def payments(self) -> list[tuple[Payment, int]]:
        """Each with what was refunded of it outside Nimbus."""
        return [(payment, self.balance.elsewhere[payment.pk]) for payment in self.balance.payments]

    @property
    def deductions(self) -> list[tuple[str, int]]:
        each = [
            ("Refunded", self.refunded_paise),
            ("In an open refund", self.in_progress_paise),
            ("Refunded elsewhere", sum(self.balance.elsewhere.values())),
            ("Lost to chargebacks", self.balance.chargebacks.lost.total()),
        ]
        return [(name, paise) for name, paise in each if paise]


def find(number: str) -> Order | None:
    """With or without its `#`. No number holds a NUL, and PostgreSQL refuses even to look for one."""
    written = () if "\x00" in number else spellings(number)
    found = {order.number: order for order in Order.objects.filter(number__in=written).select_related("customer")}
    return next((found[spelling] for spelling in written if spelling in found), None)


def of(order: Order) -> Records:
    holding = list(order.refunds.filter(status__in=HOLDING_MONEY, is_rehearsal=False))
    paid = [refund for refund in holding if refund.status in ACCEPTED]
    unpaid = [refund for refund in holding if refund.status not in ACCEPTED]
    refunded, in_progress = _units(paid), _units(unpaid)
    items, shipments, names = goods.items_of(order), goods.shipments_of(order), goods.names_of(order)
    parcels = [ParcelRow(each, [names.get(key, key) for key in each.item_ids]) for each in shipments or ()]
    return Records(
        items=[(item, Units(refunded[Part.ITEM, item.id], in_progress[Part.ITEM, item.id])) for item in items],
        shipping=Units(refunded[Part.SHIPPING, ""], in_progress[Part.SHIPPING, ""]),
        parcels=None if shipments is None else parcels,
        undispatched=[item for item in items if shipments and not goods.latest_shipment(shipments, item.id)],
        promised_on=order.promised_by or _promised_by_policy(order),
        balance=balances.of(order),
        refunded_paise=sum(refund.amount_paise for refund in paid),
        in_progress_paise=sum(refund.amount_paise for refund in unpaid),
        fees_kept_paise=sum(refund.fee_paise for refund in holding),
    )


def chats_about(order: Order) -> QuerySet[Session]:
    """The customer's latest chats that led to a refund or a case on the order, or that name it."""
    said = Message.objects.filter(session=OuterRef("pk"))
    names_it = rf"(^|[^0-9a-z]){re.escape(order.number.removeprefix('#') or order.number)}([^0-9a-z]|$)"
    cases = WorkItem.objects.filter(kind=WorkItem.Kind.HANDOFF, subject_id=OuterRef("pk"))
    is_about_it = (
        Q(Exists(RefundOrigin.objects.filter(session=OuterRef("pk"), refund__order=order)))
        | Q(Exists(cases.filter(order_number=order.number)))
        | Q(Exists(said.filter(text__iregex=names_it)))
    )
    chats = Session.objects.filter(is_about_it, customer=order.customer).annotate(
        opening=Subquery(said.filter(role=Message.Role.CUSTOMER).order_by("pk").values("text")[:1]),
        case_id=Subquery(cases.order_by("-opened_at").values("pk")[:1]),
    )
    return chats.order_by("-created_at")[:MOST_CHATS]


def _units(refunds: list[Refund]) -> Counter[tuple[Part, str]]:
    units: Counter[tuple[Part, str]] = Counter()
    for refund in refunds:
        for line in lines_of(refund):
            units[line.part, line.id] += line.quantity
    return units


def _promised_by_policy(order: Order) -> date | None:
    try:
        policy = policy_versions.for_customer(order.customer)
    except Refused:  # none covers this customer
        return None
    if policy.promised_within_days is None:
        return None
    return assessments.judge_request(order, policy, claim=Claim.meant_by(Reason.DELAY)).facts.promised_under(policy)
