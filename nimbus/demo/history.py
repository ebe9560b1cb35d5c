"""A month in the life of a third merchant, made up from a fixed seed and written through the real code."""

import heapq
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from time_machine import Traveller

from agent.chat import ratings
from agent.dialogue import transcripts
from agent.models import Session
from agent.turn import cards, turns
from approvals import decisions, escalation
from approvals.models import ApprovalPacket
from nimbus.console.refunds import by_hand
from nimbus.demo import cast, past
from refunds import orders
from refunds.claims.kinds import Claim
from refunds.models import Dispute, Order, Reason, Region, Status
from refunds.orders import CustomerDetails, DisputeDetails, OrderDetails, PaymentDetails
from tenants import audit, cases
from tenants.access import tenant_settings
from tenants.access.staff import Staff
from tenants.models import Role, Tenant, User, WorkItem
from tenants.rupees import display
from tenants.scope import tenant_scope

SLUG = "initech"
DAYS = 30

FIRST_NAMES = "Aarav Ananya Divya Farhan Gurpreet Ishaan Kavya Lakshmi Manoj Nandini Rohan Sneha Tenzin Vikram Zoya"
LAST_NAMES = "Banerjee Fernandes Iyer Joshi Khan Menon Nair Patel Rao Reddy Shah Singh"
ASKS = {
    Reason.DELAY: [
        "Order {order} arrived a week late. I'd like a refund.",
        "My order {order} was delayed and I no longer need it. Please refund it.",
        "Order {order} bahut late aaya, refund chahiye.",
    ],
    Reason.DUPLICATE: ["I was charged twice for order {order}. Please refund {amount}."],
    Reason.COURTESY: ["The box of order {order} was damaged. Can I have a refund of {amount}?"],
}
LATE_IN_OTHER_SCRIPTS = [
    "ऑर्डर {order} बहुत देर से आया, मुझे रिफंड चाहिए।",
    "{order} ஆர்டர் தாமதமாக வந்தது, பணத்தைத் திருப்பித் தாருங்கள்",
]
QUESTIONS = [
    "How many days do I have to ask for a refund?",
    "रिफंड माँगने के लिए कितने दिन मिलते हैं?",
    "Where is my order {order}?",
]

# A story yields how many minutes pass before its next step, so that stories overlap as real ones do.
Story = Iterator[float]


def write(*, hire: Callable[[Tenant], dict[Role, User]]) -> None:
    end = timezone.now()
    with past.starting_at(end - timedelta(days=DAYS + 1)) as clock:
        with transaction.atomic():
            tenant = cast.open_tenant(SLUG, "Initech", Tenant.Plan.SMALL_BUSINESS, budget_paise=25_000_00)
            with tenant_scope(tenant):
                team = _set_up(tenant, hire(tenant))
        with tenant_scope(tenant):
            _play(_Month(team, random.Random(7)).stories(end), clock, end)


def _set_up(tenant: Tenant, users: dict[Role, User]) -> dict[Role, Staff]:
    terms = cast.publish_document("refund-terms", "2026", Region.ANY, "initech-2026.md")
    cast.publish_figures(terms, 30, clauses=("1.1", "1.2", "1.3", "1.4"))
    team = {role: Staff(user, tenant, frozenset({role})) for role, user in users.items()}
    tenant_settings.change(
        team[Role.OWNER], finance_oncall_limit_paise=1_00_000_00, two_approvers_above_paise=2_00_000_00
    )
    tenant.refresh_from_db()
    return team


def _play(stories: list[tuple[datetime, Story]], clock: Traveller, end: datetime) -> None:
    due = sorted((start, place, story) for place, (start, story) in enumerate(stories))
    while due and due[0][0] < end:
        moment, place, story = heapq.heappop(due)
        clock.move_to(max(moment, timezone.now()).timestamp())
        minutes = next(story, None)
        if minutes is not None:
            heapq.heappush(due, (timezone.now() + timedelta(minutes=minutes), place, story))


@dataclass
class _Month:
    team: dict[Role, Staff]
    dice: random.Random
    orders_placed: int = 0

    def stories(self, end: datetime) -> list[tuple[datetime, Story]]:
        # Each costs about a fifth of a second, which a newcomer spends waiting for the demo to start.
        finished = {
            self.late: 12,
            self.charged_twice: 2,
            self.damaged: 2,
            self.too_late: 1,
            self.wants_a_person: 3,
            self.approved: 2,
            self.approved_by_two: 1,
            self.cut_to_just_under: 1,
            self.paid_past_the_evidence: 1,
            self.rejected: 1,
            self.appealed: 1,
            self.gives_up: 2,
        }
        told = [story() for story, times in finished.items() for _ in range(times)]
        told += [self.late_in(text) for text in LATE_IN_OTHER_SCRIPTS]
        told += [self.asks(text) for text in QUESTIONS]
        midnight = timezone.localtime(end).replace(hour=0, minute=0)
        stories = [
            (midnight - timedelta(days=self.dice.randint(1, DAYS - 1), hours=-self.dice.uniform(9, 17)), story)
            for story in told
        ]
        unfinished = {
            95: self.waiting(Reason.DELAY, 1_38_500),
            12: self.half_approved(),
            8: self.waiting(Reason.DUPLICATE, 72_900, charged_twice=4_500),
            5: self.waiting(Reason.COURTESY, 1_800),
            40: self.late(),
        }
        return [*stories, *((end - timedelta(minutes=ago), story) for ago, story in unfinished.items())]

    def late(self) -> Story:
        session = self._ask(self._order(self.dice.randrange(600, 24_000, 50)), Reason.DELAY)
        if self.orders_placed % 2:
            _rate(session, Session.Rating.GOOD)
        yield 0

    def late_in(self, text: str) -> Story:
        order = self._order(2_150)
        _rate(self._confirm(order, self._say(order, text)), Session.Rating.GOOD)
        yield 0

    def asks(self, text: str) -> Story:
        self._say(self._order(1_900), text)
        yield 0

    def gives_up(self) -> Story:
        self._say(self._order(2_700), "I want a refund")
        yield 0

    def charged_twice(self) -> Story:
        rupees = self.dice.randrange(900, 15_000, 100)
        self._ask(self._order(rupees, charged_twice=rupees), Reason.DUPLICATE)
        yield 0

    def damaged(self) -> Story:
        self._ask(self._order(3_200), Reason.COURTESY, rupees=self.dice.randrange(150, 500, 50))
        yield 0

    def too_late(self) -> Story:
        order = self._order(self.dice.randrange(900, 9_000, 50), days_ago=self.dice.randint(32, 50))
        _rate(self._ask(order, Reason.DELAY), Session.Rating.BAD)
        yield 0

    def wants_a_person(self) -> Story:
        session = self._say(self._order(5_400), "I want to talk to a person, please.")
        yield self.dice.uniform(5, 60)
        for case in WorkItem.objects.filter(subject_id=session.pk):
            cases.close_case(case, actor=self.team[Role.SUPPORT].email)

    def waiting(self, reason: Reason, rupees: int, *, charged_twice: int = 0) -> Story:
        order = self._order(rupees, charged_twice=charged_twice)
        self._ask(order, reason)
        yield from self._wait(order, minutes=16)

    def approved(self) -> Story:
        order = self._order(self.dice.randrange(51_000, 1_60_000, 500))
        self._ask(order, Reason.DELAY)
        yield from self._wait(order, minutes=self.dice.choice([3, 35, 80]))
        self._approve(order, Role.FINANCE_DIRECTOR if _packet(order).escalated_at else Role.FINANCE_LEAD)

    def half_approved(self) -> Story:
        order = self._order(3_15_000)
        self._ask(order, Reason.DELAY)
        yield 4
        self._approve(order, Role.FINANCE_LEAD, "The courier confirms that it was lost in transit.")

    def approved_by_two(self) -> Story:
        order = self._order(2_64_000)
        self._ask(order, Reason.DELAY)
        yield 6
        self._edit(order, 2_40_000, "Less the installation fee, which was used.", Role.FINANCE_ONCALL)
        yield 3
        self._approve(order, Role.FINANCE_LEAD)
        yield 4
        self._approve(order, Role.FINANCE_DIRECTOR)

    def cut_to_just_under(self) -> Story:
        order = self._order(56_000)
        self._ask(order, Reason.DELAY)
        yield 7
        self._edit(order, 49_900, "Agreed with the customer by phone.", Role.FINANCE_LEAD)

    def paid_past_the_evidence(self) -> Story:
        order = self._order(64_000, charged_twice=8_000)
        self._ask(order, Reason.DUPLICATE)
        yield 11
        self._approve(order, Role.FINANCE_LEAD, "Their bank statement shows the whole amount taken twice.")

    def rejected(self) -> Story:
        order = self._order(self.dice.randrange(8_000, 40_000, 500))
        self._ask(order, Reason.DUPLICATE)
        yield self.dice.uniform(3, 14)
        why = "Our records and the bank's show one charge only."
        decisions.reject(_packet(order), reviewer=self.team[Role.FINANCE_LEAD], revision=1, customer_reason=why)

    def appealed(self) -> Story:
        order = self._order(7_800, days_ago=33)
        self._ask(order, Reason.DELAY)
        yield 25
        by_hand.raise_refund(
            order,
            staff=self.team[Role.SUPPORT],
            claim=Claim.meant_by(Reason.DELAY),
            amount_paise=order.total_paise,
            why="It was delivered only after the window had closed.",
            is_exception=True,
            request_id=order.number,
        )
        yield 8
        self._approve(order, Role.FINANCE_LEAD)

    def _order(self, rupees: int, *, days_ago: int = 0, charged_twice: int = 0) -> Order:
        self.orders_placed += 1
        firsts, lasts = FIRST_NAMES.split(), LAST_NAMES.split()
        first, last = firsts[self.orders_placed % len(firsts)], lasts[self.orders_placed * 7 // 5 % len(lasts)]
        number = str(700_000 + self.orders_placed * 137)
        since = timezone.localdate() - timedelta(days=self.dice.randint(60, 1500))
        twice = DisputeDetails(Dispute.Kind.DOUBLE_CHARGE, Dispute.Status.CONFIRMED, amount_paise=charged_twice * 100)
        details = OrderDetails(
            order_id=number,
            placed_at=timezone.now() - timedelta(days=days_ago or self.dice.randint(4, 24)),
            status="delivered",
            customer=CustomerDetails(f"{first}.{last}{self.orders_placed}@example.com", f"{first} {last}", since=since),
            payments=[PaymentDetails(f"pay_{number}", rupees * 100)],
            disputes=[twice] if charged_twice else [],
        )
        return orders.record(details, actor=audit.SYSTEM)[0]

    def _say(self, order: Order, text: str) -> Session:
        session = Session.objects.create(customer=order.customer)
        turns.receive(session, text.format(order=order.number))
        return session

    def _ask(self, order: Order, reason: Reason, *, rupees: int = 0) -> Session:
        amount = display(rupees * 100 or order.total_paise)
        text = self.dice.choice(ASKS[reason]).format(order=order.number, amount=amount)
        return self._confirm(order, self._say(order, text))

    def _confirm(self, order: Order, session: Session) -> Session:
        for proposal in order.refunds.filter(status=Status.AWAITING_CUSTOMER):
            cards.answer_proposal(session, proposal.pk, accept=True)
        transcripts.messages(session)
        return session

    def _wait(self, order: Order, *, minutes: float) -> Story:
        to_deadline = min(minutes, _packet(order).seconds_left / 60 + 0.1)
        yield to_deadline
        escalation.escalate_if_overdue(_packet(order).pk)
        yield minutes - to_deadline

    def _approve(self, order: Order, role: Role, note: str = "") -> None:
        packet = _packet(order)
        decisions.approve(packet, reviewer=self.team[role], revision=packet.revision, note=note)

    def _edit(self, order: Order, rupees: int, note: str, role: Role) -> None:
        decisions.edit(_packet(order), reviewer=self.team[role], revision=1, amount_paise=rupees * 100, note=note)


def _rate(session: Session, rating: Session.Rating) -> None:
    if ratings.is_finished(session):
        ratings.rate(session, rating)


def _packet(order: Order) -> ApprovalPacket:
    return ApprovalPacket.objects.get(refund__order=order)
