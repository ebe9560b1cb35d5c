"""What the test itself knows to be true: what was sold, what each person agreed to, and what the gateways paid."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime

from django.db import connection

REVIEWERS = ["finance_oncall", "finance_lead", "finance_director"]


def rows(sql, *values):
    """Plain SQL sees every tenant, and is quick enough to run after every step."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall()


@dataclass(frozen=True)
class Policy:
    window_days: int = 21
    review_above_paise: int | None = 50_000_00
    courtesy_cap_paise: int | None = 500_00
    needs_confirmation: bool = True
    review_duplicates_without_evidence: bool = True
    daily_automatic_cap_paise: int | None = 10_00_000_00
    review_after_rejection: bool = True
    review_marked_customers: bool = True


ACMES_POLICY = Policy(
    window_days=30,
    review_above_paise=None,
    courtesy_cap_paise=None,
    review_duplicates_without_evidence=False,
    daily_automatic_cap_paise=None,
    review_after_rejection=False,
    review_marked_customers=False,
)


@dataclass(frozen=True)
class Controls:
    two_approvers_above_paise: int | None = None
    limits_paise: dict[str, int] = field(default_factory=dict)  # by role


@dataclass(eq=False)
class Customer:
    slug: str
    email: str
    chat: object
    is_erased: bool = False
    mails_before_erasure: int = 0
    case_taken: str | None = None  # while a person has the conversation
    unanswered: int = 0
    asked_to_withdraw: bool = False
    cleared_words: str | None = None  # the model's, if the last second check for this customer answered no
    is_marked: bool = False  # "always review"
    own_figures_paise: set[int] = field(default_factory=set)  # amounts that staff typed for them, and their balances

    def __repr__(self):
        return f"{self.email} at {self.slug}"


@dataclass(eq=False)
class Order:
    owner: Customer
    number: str
    payments: dict[str, int]  # what was really captured
    placed_at: datetime
    evidence_paise: int = 0
    offer_paise: int = 0  # taken off by the gateway, unknown to the shop
    fee_paise: int = 0  # added by the gateway to the shop's total
    currency: str = "INR"
    stated_currency: str = ""  # by the shop, which may not say
    is_capture_reported: bool = False  # a gateway's report of it has been imported
    is_known: bool = False  # the shop has told Nimbus of it
    has_open_chargeback: bool = False
    was_disturbed: bool = False  # by a chargeback, or by a refund that Nimbus did not make
    has_transfer: bool = False
    has_recorded_transfer: bool = False  # whether or not it was then approved
    refunded_by_shop: int = 0  # where no gateway sees it, as by UPI
    reports: list[dict] = field(default_factory=list)  # each different account that the shop has written, oldest first
    aliases: set[str] = field(default_factory=set)  # what uploaded files have called it

    @property
    def slug(self):
        return self.owner.slug

    @property
    def total_paise(self):
        return sum(self.payments.values()) - self.evidence_paise + self.offer_paise - self.fee_paise

    @property
    def is_stated_foreign(self):
        return self.stated_currency not in ("", "INR")

    def __repr__(self):
        return f"order {self.number} of {self.owner}"


@dataclass(eq=False)
class Refund:
    """The ledger says only that it exists, what it is for, and when it was confirmed. The rest is as people did it."""

    id: str
    order: Order
    reason: str
    asked_on: date
    policy: Policy
    proposed_paise: int
    agreed_paise: int | None = None  # by its customer, or by the member of staff who raised it
    plain_reason: str | None = None  # of the claim that its customer plainly made, whatever the model called it
    has_a_yes: bool = False  # tapped or typed, whether or not Nimbus has yet acted on it
    is_opposed: bool = False  # in words, while its card was open
    raised_by: str | None = None
    is_exception: bool = False
    confirmed_at: datetime | None = None
    triggers: list[str] | None = None  # why it needed review, when it was confirmed or last edited
    decisions: int = 0
    reviewed_paise: int | None = None  # what a reviewer last approved, or edited it to
    editor: str | None = None
    approvers: set[str] = field(default_factory=set)  # since the last edit
    controls: Controls = field(default_factory=Controls)  # at the last decision
    was_called_approved: bool = False  # to a reviewer, which binds Nimbus to pay but never excuses a payout
    is_rejected: bool = False
    is_refused: bool = False  # turned down by its customer, or rejected by a reviewer
    closed_unpaid: bool = False  # by finance, in whole or in part
    payouts: list = field(default_factory=list)

    @property
    def owed_paise(self):
        return self.reviewed_paise or self.agreed_paise

    @property
    def gated_paise(self):
        return self.reviewed_paise or self.proposed_paise

    @property
    def is_cut(self):
        return self.gated_paise < self.proposed_paise

    @property
    def approvers_needed(self):
        above_paise = self.controls.two_approvers_above_paise
        return 2 if above_paise is not None and self.gated_paise > above_paise else 1

    @property
    def paid_paise(self):
        return sum(payout.amount for payout in self.payouts if payout.status != "failed")

    @property
    def age_days(self):
        return (self.asked_on - self.order.placed_at.date()).days

    def __repr__(self):
        return f"the {self.reason} refund on {self.order}"


@dataclass
class Record:
    customers: list = field(default_factory=list)
    orders: dict = field(default_factory=dict)  # by tenant and number
    refunds: dict = field(default_factory=dict)
    policies: dict = field(default_factory=lambda: {"nimbuspay": Policy(), "acme": ACMES_POLICY})
    controls: dict = field(default_factory=lambda: {"nimbuspay": Controls(), "acme": Controls()})
    shows_own_words: dict = field(default_factory=lambda: {"nimbuspay": True, "acme": True})
    plain_reasons: dict = field(default_factory=dict)  # by the id of a message and the order that it is about
    budget_paise: int = 0
    totals: Counter = field(default_factory=Counter)

    def notice_refunds(self, now):
        """Each new one comes under the policy and the date of this moment."""
        for pk, slug, number, reason, proposed_paise, is_confirmed, is_from_chat in rows(
            "SELECT r.id, t.slug, o.number, r.reason, r.proposed_paise, r.confirmed_at IS NOT NULL,"
            " r.raised_by NOT LIKE '%%@%%' FROM refunds_refund r"
            " JOIN refunds_order o ON o.id = r.order_id JOIN tenants_tenant t ON t.id = r.tenant_id"
            " ORDER BY r.created_at"
        ):
            if pk not in self.refunds:
                order = self.order_called(slug, number)
                self.refunds[pk] = Refund(pk, order, reason, now.date(), self.policies[slug], proposed_paise)
                for (message,) in rows(_MESSAGE_BEHIND, pk):
                    self.refunds[pk].plain_reason = self.plain_reasons.get((message, order))
                if is_from_chat and not self.policies[slug].needs_confirmation:
                    self.refunds[pk].agreed_paise = proposed_paise
            if is_confirmed and not self.refunds[pk].confirmed_at:
                self.refunds[pk].confirmed_at = now

    def order_called(self, slug, name):
        """Nimbus may keep the name that reached it first, which need not be the shop's own number."""
        named = [o for o in self.orders.values() if o.slug == slug and (name == o.number or name in o.aliases)]
        assert named, f"invented an order: {name}"
        return named[0]

    def refunds_on(self, order):
        return [refund for refund in self.refunds.values() if refund.order is order]


_MESSAGE_BEHIND = "SELECT message_id FROM agent_refundorigin JOIN agent_turn t ON t.id = turn_id WHERE refund_id = %s"
