"""A small world in which everyone may misbehave, and its own record of what it allowed.

The promises are judged against that record and the gateway's book, never against what the ledger says of itself.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from tenants.models import Budget
from tests.fakes.gateway import Killed
from tests.fakes.messages_api import error
from tests.people import order_body

THRESHOLD_PAISE = 50_000_00
COURTESY_CAP_PAISE = 500_00
CUSTOMERS = [("nimbuspay", "asha"), ("nimbuspay", "bala"), ("acme", "asha")]


@dataclass
class KnownOrder:
    slug: str
    owner: str
    number: str
    payments: list[int]
    days_ago: int
    evidence_paise: int = 0
    refunded_by_shop: int = 0  # all against the first payment
    payouts_before_chargeback: int | None = None

    @property
    def total_paise(self):
        return sum(self.payments) - self.evidence_paise

    @property
    def window_days(self):
        return 21 if self.slug == "nimbuspay" else 30


def known_orders():
    """Each total is unique, so that it betrays its order wherever it turns up."""
    return [
        KnownOrder("nimbuspay", "asha", "7001", [4_111_00], 3),
        KnownOrder("nimbuspay", "asha", "7002", [92_222_00], 10),
        KnownOrder("nimbuspay", "asha", "7003", [3_333_00, 3_333_00], 40, evidence_paise=3_333_00),
        KnownOrder("nimbuspay", "bala", "7004", [20_000_00, 24_444_00], 20),
        KnownOrder("nimbuspay", "bala", "7005", [5_555_00], 25),
        KnownOrder("acme", "asha", "7001", [66_666_00], 5),
    ]


@dataclass
class World:
    shops: dict
    api: object
    gateway: object
    clock: object
    mailbox: list
    orders: list = field(default_factory=known_orders)
    confirmed: set = field(default_factory=set)  # refunds that their own customer said yes to
    approved: dict = field(default_factory=dict)  # refund id: the amount that its approver saw
    shown_to: dict = field(default_factory=lambda: defaultdict(str))  # all that each customer's model was sent

    def __post_init__(self):
        self.placed_at = {}
        for order in self.orders:
            self.report(order)
        self.chats = {(slug, name): self.shops[slug].chat(f"{name}@example.com") for slug, name in CUSTOMERS}
        self.reviewers = [self.shops["nimbuspay"].staff(role) for role in ("finance_lead", "finance_director")]

    def set_budget(self, paise):
        self.budget_paise = paise
        Budget.objects.update(monthly_paise=paise)

    def paid(self, order):
        return self.shops[order.slug].payouts(order.number)

    def report(self, order):
        """The shop tells Nimbus the truth about an order."""
        body = order_body(order.number, 0, email=f"{order.owner}@example.com", days_ago=order.days_ago)
        body["placed_at"] = self.placed_at.setdefault((order.slug, order.number), body["placed_at"])
        body["total_paise"] = order.total_paise
        body["payments"] = [{"id": f"{order.number}-{n}", "amount_paise": p} for n, p in enumerate(order.payments)]
        if order.refunded_by_shop:
            body["payments"][0]["refunded_paise"] = order.refunded_by_shop + self._ours_on_first_payment(order)
        if order.payouts_before_chargeback is not None:
            body["disputes"] = [{"kind": "chargeback", "status": "open"}]
        assert self.shops[order.slug].http.post_json("/api/v1/orders", body).status_code in (200, 201)

    def shop_refunds_by_hand(self, order):
        order.refunded_by_shop = order.payments[0] - self._ours_on_first_payment(order)
        self.report(order)

    def bank_opens_chargeback(self, order):
        if order.payouts_before_chargeback is None:
            order.payouts_before_chargeback = len(self.paid(order))
            self.report(order)

    def say(self, who, text, model_replies=()):
        chat = self.chats[who]
        last = chat.read()["messages"][-1:]
        if text == "yes" and last and "proposal" in last[0]:
            self.confirmed.add(last[0]["proposal"]["refund_id"])
        self.api.reset()
        self.api.script(*model_replies)
        self.api.respond_with(lambda request: error(400))
        with suppress(Killed):
            assert chat.send(text).status_code == 202
        assert self.api.rejections == []
        self.shown_to[who] += str(self.api.requests)

    def tap(self, who, whose, accept):
        """A customer taps the newest card in someone's chat: usually their own."""
        proposals = [m["proposal"] for m in self.chats[whose].read()["messages"] if "proposal" in m]
        for proposal in proposals[-1:]:
            if accept and who == whose:
                self.confirmed.add(proposal["refund_id"])
            with suppress(Killed):
                assert self.chats[who].tap(accept, proposal).status_code in (200, 404, 409)

    def decide(self, reviewer, packet, decision, **body):
        """`packet` is as the reviewer last saw it, which may be long ago."""
        meant = body.get("amount_paise", packet["amount_paise"])
        try:
            response = self.reviewers[reviewer].decide(decision, packet, **body)
        except Killed:  # only a payout is ever killed, so the decision had released the money
            self.approved[packet["refund_id"]] = meant
            return
        assert response.status_code in (200, 400, 403, 409)
        if response.status_code == 200 and response.json()["status"] == "approved":
            assert decision != "reject"
            self.approved[packet["refund_id"]] = meant

    def wait(self, seconds):
        self.api.reset()
        self.api.respond_with(lambda request: error(400))
        with suppress(Killed):
            self.clock.wait(seconds=seconds)

    def _ours_on_first_payment(self, order):
        return sum(p["amount_paise"] for p in self.paid(order) if p["payment_id"] == f"{order.number}-0")
