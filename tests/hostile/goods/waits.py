"""The moves that begin and end waits: in whole, in part, twice, or not at all. It also plays the shop's bank."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace

from refunds.ledger import proposals
from refunds.models import Wait
from tenants.errors import Conflict
from tenants.models import Tenant
from tests.hostile.goods import oracle
from tests.people import expect
from tests.waits.support import Finance, attach, end_wait, give, picture, receive

WAIT_DAYS = 3  # so that reminders and deadlines fall within a run


class Waits:
    def __init__(self, run):
        self.run, self.random, self.shop = run, run.random, run.shop
        self.support, self.finance = (
            self.shop.staff("support"),
            Finance(run.reviewer, self.shop.staff("finance_director")),
        )
        self.bank = defaultdict(list)  # what it has paid, by order
        Tenant.objects.filter(slug=self.shop.slug).update(wait_days=WAIT_DAYS)

    def asks_the_customer(self):
        for packet in self.random.sample(packets := self.run.reviewer.approvals(), min(len(packets), 1)):
            [order] = [order for order in self.run.open if order.number == packet["order_id"]]
            expect(self.run.reviewer.decide("ask", packet, question="What happened?"), 200)
            self.run.follow(order, self.run.open[order])
            return order
        return None

    def ends_a_wait(self):
        if not (orders := [order for order, request in self.run.open.items() if request.waiting_for]):
            return None
        request = self.run.open[order := self.random.choice(orders)]
        ways = [getattr(self, f"_gives_{request.waiting_for}")] * 8 + [self._stops_waiting, self._withdraws]
        self.random.choice(ways)(order, request)
        if order in self.run.open:
            self.run.follow(order, request)
        return order

    def pays_a_batch(self):
        """Someone may change their details between the page and the button, and the bank refuses some."""
        shown, queued = self.finance.offered(), {o.number: o for o, r in self.run.open.items() if r.status == "queued"}
        if not shown:
            return None
        if self.random.random() < 0.3:
            self._gives_payout_details(order := self.random.choice(list(queued.values())), self.run.open[order])
        batch, _ = self.finance.make(shown), self.finance.make(shown)
        result = ["Reference,Status,UTR"]
        for row in self.finance.download(batch) if batch else []:
            request = self.run.open[order := queued[row["Order"]]]
            assert row["UPI id"] == request.upi_id, f"paid to the wrong account: {row}\n{request}"
            if is_paid := self.random.random() < 0.8:
                self.bank[order.number].append(round(float(row["Amount (INR)"]) * 100))
                self.run.note_paid(order, request.ruling)
            result.append(f"{row['Reference']},{'Paid' if is_paid else 'Failed'},UTR{row['Reference'][3:]}")
        if batch:
            self.finance.upload(batch, "\n".join(result))
            assert [self.finance.approve(batch).status_code for _ in range(2)] == [302, 409]
        for order in queued.values():
            self.run.follow(order, self.run.open[order])
        return order

    def _gives_photo(self, order, request):
        request.given.add("photo")
        colour = tuple(self.random.randrange(256) for _ in range(3))
        sent = picture(colour, (self.random.randrange(20, 200), self.random.randrange(20, 200)))
        for _ in range(self.random.choice([1, 2])):
            expect(attach(self.run.chat(order), sent), 201)
        request.ruling.finding = self.run.judge_again(order, request).finding or request.ruling.finding

    def _gives_customer(self, order, request):
        chat = self.run.chat(order)
        chat.http.post_json("/api/v1/conversations", {"resume": True})  # as the email's link does
        chat.say("It happened just as I wrote")

    def _gives_return(self, order, request):
        ruling = request.ruling
        awaited = ruling.units or Counter({id: min(n, order.left[id]) or n for id, n in ruling.asked.items()})
        came = +Counter({id: self.random.choice([units] * 3 + [units - 1]) for id, units in awaited.items()})
        for _ in range(self.random.choice([1, 2])):
            refund = expect(receive(self.shop, {"id": request.id}, **came), 200)
        if came == awaited:
            request.given.add("return")
        elif came and refund["status"] == "awaiting_approval":
            self._cuts_to(came, order, request, refund["amount_paise"])

    def _cuts_to(self, came, order, request, paise):
        ruling = request.ruling
        due = oracle.judge(order, request.policy, ruling.claim, came, on=request.asked_on, again=True)
        if due.route != "none":
            most_paise = min(due.paise, ruling.paise)
            assert abs(paise - most_paise) <= 3 * bool(order.offer_paise), f"wrong amount: {paise} for {came}\n{due}"
            request.ruling = (
                replace(due, paise=paise) if due.paise <= ruling.paise else oracle.at_another_sum(due, paise)
            )
            self.run.totals["goods: cut to what came back"] += 1

    def _gives_cancellation(self, order, request):
        if self.random.random() < 0.5:
            order.is_cancelled = True
            self.run.report(order)
        else:
            request.given.add("cancellation")
            end_wait(self.support, "stopped", Wait.objects.get(refund=request.id, ending=""))

    def _gives_payout_details(self, order, request):
        request.given.add("payout_details")
        request.upi_id = f"buyer{self.random.randrange(10**6)}@bank"
        expect(give(self.run.chat(order), {"id": request.id}, upi_id=request.upi_id), 200)

    def _stops_waiting(self, order, request):
        if request.waiting_for == "payout_details":  # which leaves it to finance, and to no reviewer
            request.given_up_on.add("payout_details")
        end_wait(self.support, "stop", Wait.objects.get(refund=request.id, ending=""))

    def _withdraws(self, order, request):
        with suppress(Conflict):
            proposals.withdraw(request.id, actor="customer")
