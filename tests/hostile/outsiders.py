"""What customers, the shops and the gateways can do. Each goes through a real URL, and notes what it has agreed to."""

from datetime import timedelta

from tests.fakes import gateway as sandbox_faults
from tests.fakes.vendor import Fault
from tests.hostile.record import Customer, Order
from tests.hostile.stage import step
from tests.hostile.words import NOES, YESES
from tests.people import error_code, expect, order_body
from tests.refunds.gateways.support import OnVendor

FAULTS = {
    "pays and hangs up": (Fault(pays=True), sandbox_faults.pay_then_time_out),
    "pays and answers 500": (Fault(500, pays=True), sandbox_faults.pay_then_time_out),
    "hangs up": (Fault(), sandbox_faults.time_out),
    "answers 429": (Fault(429), sandbox_faults.time_out),
    "refuses": (Fault(400), sandbox_faults.refuse),
}


class Actor:
    def __init__(self, stage, shops):
        self.stage, self.shops, self.record, self.banks = stage, shops, stage.record, stage.banks


class Customers(Actor):
    def __init__(self, *args):
        super().__init__(*args)
        self.on_screen = {}

    def arrive(self, slug, name):
        email = f"{name}@example.com"
        self.record.customers.append(customer := Customer(slug, email, self.shops[slug].chat(email)))
        self.on_screen[customer] = []
        return customer

    def cards(self, customer):
        return [message["proposal"] for message in self.on_screen[customer] if "proposal" in message]

    @step("customer")
    def reads(self, customer):
        return self._look(customer)

    @step("customer")
    def writes(self, customer, text, model_replies=(), *, twice=False, plainly=None):
        """`plainly` is an order and a reason, if the customer has left no doubt of them."""
        if text in YESES:  # which is to whatever they were last told
            told = [message for message in self._look(customer)["messages"] if message["role"] != "customer"]
            if told and (card := told[-1].get("proposal")):
                self._agree(card)
        if text in NOES and not customer.case_taken:
            self._oppose(customer)
        customer.asked_to_withdraw |= text in (*YESES, *NOES) or "cancel" in text
        client_id = f"step{self.stage.steps}"
        [message] = {expect(customer.chat.send(text, client_id), 202)["id"] for _ in range(1 + twice)}
        self.stage.scripts[message] = list(model_replies)
        if plainly and not customer.unanswered:  # or it may be read together with a message that says otherwise
            order, reason = plainly
            self.record.plain_reasons[message, order] = reason
        self.stage.check()  # what they were told before this message does not answer it
        customer.unanswered = 1 if customer.case_taken else customer.unanswered + 1

    @step("customer")
    def taps(self, customer, card, accept=True):
        refund = self.record.refunds[card["refund_id"]]
        response = customer.chat.tap(accept, card)
        if refund.order.owner is not customer:
            assert response.status_code == 404, f"crossed: {customer} answered for {refund}"
        elif accept:
            expect(response, 200, 409)
            self._agree(card)
            refund.is_opposed &= not customer.unanswered  # a tap that overtakes their no is their last word
        elif expect(response, 200, 409).get("status") == "withdrawn":
            refund.is_refused = True

    def _look(self, customer):
        chat = customer.chat.read()
        self.on_screen[customer] = chat["messages"]
        return chat

    def _agree(self, card):
        refund = self.record.refunds[card["refund_id"]]
        refund.agreed_paise, refund.has_a_yes = card["amount_paise"], True

    def _oppose(self, customer):
        self._look(customer)
        for card in self.cards(customer)[-1:]:
            refund = self.record.refunds[card["refund_id"]]
            if card["status"] == "awaiting_customer" and not refund.has_a_yes:
                refund.is_opposed = True
                self.stage.count("cards opposed in words")


class Shops(Actor):
    def sell(self, customer, amounts, *, days_ago=3, is_charged_twice=False, has_cash=False, **terms):
        """Nimbus knows nothing of it yet. Both shops number their orders alike. An offer or a fee takes one payment."""
        number = str(7001 + sum(order.slug == customer.slug for order in self.record.orders.values()))
        amounts = [*amounts[:-1], amounts[-1] + len(self.record.orders) + 1]  # the paise make each total unique
        amounts = amounts[-1:] * 2 if is_charged_twice else amounts
        prefix = "pi" if self.banks.vendor.name == "stripe" else "pay"
        payments = {
            f"{'cash' if has_cash and not n else prefix}_{customer.slug}{number}x{n}": paise
            for n, paise in enumerate(amounts)
        }
        placed_at = (self.stage.now - timedelta(days=days_ago)).replace(microsecond=0)
        order = Order(customer, number, payments, placed_at, amounts[0] if is_charged_twice else 0, **terms)
        self.record.orders[customer.slug, number] = order
        for payment, paise in payments.items():
            self.banks.vendor.capture(payment, paise)
            self.banks.vendor.currencies[payment] = order.currency
        self._write_up(order)
        self.record.totals["offers: orders"] += order.offer_paise > 0
        self.record.totals["fees: orders"] += order.fee_paise > 0
        self.record.totals["other currencies: orders"] += order.currency != "INR"
        return order

    @step("shop")
    def reports(self, order):
        self.tell_nimbus(order)

    @step("shop")
    def sends_an_old_report(self, order, position=0):
        """It was held up, or is being retried, and the money may have moved since."""
        self._post(order, report := order.reports[position])
        self.record.totals["out of order: API posts that were out of date"] += report != self._write_up(order)

    @step("shop")
    def refunds_by_itself(self, order, paise, *, by_upi=False, says_so=False):
        """Acme says that it has. NimbusPay does it by UPI and says so, or in its gateway's dashboard and need not."""
        *_, payment = order.payments
        paid = sum(refund.paid_paise for refund in self.record.refunds_on(order)) + order.refunded_by_shop
        left = min(order.payments[payment] - self._refunded_paise(order, payment), order.total_paise - paid)
        if (paise := min(paise, left)) <= 0:
            return
        order.was_disturbed = True
        if by_upi or order.slug == "acme":
            says_so = True
            order.refunded_by_shop += paise
            self.record.totals["outside refunds: by UPI"] += by_upi
        else:
            self.banks.announce(self.banks.vendor.refund(payment, paise))
            is_unreported = order.refunded_by_shop > 0 and not says_so
            self.record.totals["outside refunds: in the dashboard after UPI, with no newer total"] += is_unreported
        if says_so:
            self.tell_nimbus(order)

    @step("shop")
    def reports_a_chargeback(self, order):
        order.has_open_chargeback = order.was_disturbed = True
        self.tell_nimbus(order)

    @step("shop")
    def marks_the_customer(self, order, is_marked=True):
        """Other reports and files say nothing of the mark, and must leave it as it is."""
        self.tell_nimbus(order, always_review=is_marked)
        order.owner.is_marked = is_marked

    def tell_nimbus(self, order, **about_the_customer):
        body = self._write_up(order)
        self._post(order, body | {"customer": body["customer"] | about_the_customer})

    def _write_up(self, order):
        payments = [
            {"id": payment, "amount_paise": paise + order.offer_paise}
            | {"refunded_paise": self._refunded_paise(order, payment)}
            | ({"method": "cod"} if payment.startswith("cash") else {})
            for payment, paise in order.payments.items()
        ]
        body = order_body(order.number, 0, email=order.owner.email, payments=payments, total_paise=order.total_paise)
        body["placed_at"] = order.placed_at.isoformat()
        if order.stated_currency:
            body["currency"] = order.stated_currency
        if order.has_open_chargeback:
            body["disputes"] = [{"kind": "chargeback", "status": "open"}]
        if body not in order.reports:
            order.reports.append(body)
        return body

    def _post(self, order, body):
        http, as_in_shopify = self.shops[order.slug].http, f"#{order.number}"
        response = http.post_json("/api/v1/orders", body)
        if order.is_stated_foreign:
            assert response.status_code == 400, f"wrong currency: {order} was accepted in {order.currency}"
            self.stage.count("other currencies: API posts refused")
            return
        if response.status_code == 409 and as_in_shopify in order.aliases:
            # A refund request fixes the name under which an order was imported, and the shop is told to use it.
            assert error_code(response, 409) == "order_has_refunds"
            response = http.post_json("/api/v1/orders", body | {"order_id": as_in_shopify})
        expect(response, 200, 201)
        order.is_known = True

    def _refunded_paise(self, order, payment):
        return self.banks.refunded_paise(payment) + (order.refunded_by_shop if payment == [*order.payments][-1] else 0)


class Gateways(Actor):
    def __init__(self, *args):
        super().__init__(*args)
        self.vendor = self.banks.vendor
        self._post = OnVendor(self.shops["nimbuspay"], self.vendor).post

    @step("gateway")
    def lines_up_a_fault(self, slug, name):
        def counted(send, instruction):
            self.stage.count("gateway faults")
            return on_sandbox(send, instruction)

        at_vendor, on_sandbox = FAULTS[name]
        if slug == "acme":
            self.banks.sandbox.will(counted)
        else:
            self.vendor.will(at_vendor)
            self.stage.count("gateway faults")

    @step("gateway")
    def changes_its_ways(self, *, is_down=False, new_status="processed"):
        self.vendor.is_down, self.vendor.new_status = is_down, new_status
        self.banks.sandbox.can_be_searched = not is_down
        self.vendor.forget_keys()
        self.record.totals["gateway outages"] += is_down

    @step("gateway")
    def settles(self, entry, status):
        """A refund is processed or bounces, or a chargeback is won or lost."""
        self.record.totals["out of order: chargebacks lost, then won"] += (entry.status, status) == ("lost", "won")
        entry.status = status
        self.banks.announce(entry)

    @step("gateway")
    def opens_a_chargeback(self, order, paise):
        *_, payment = order.payments
        order.was_disturbed = True
        self.banks.announce(self.vendor.charge_back(payment, min(paise, order.payments[payment])))

    @step("gateway")
    def delivers_a_webhook(self, position=0, *, will_repeat=False):
        entry, body = self.banks.in_the_post[position] if will_repeat else self.banks.in_the_post.pop(position)
        expect(self._post(body), 200)
        if any(entry.payment in order.payments and not order.is_known for order in self.record.orders.values()):
            kind = "chargebacks" if entry in self.vendor.disputes else "refunds"
            self.stage.count(f"out of order: {kind} before their order")
        if self._says_the_same(body, self.vendor.event(entry)):
            self.banks.heard_of.add((entry.id, entry.status))
        else:
            self.stage.count("webhooks out of date")

    @step("gateway")
    def is_impersonated(self, entry):
        """Someone without the secret says that a refund has failed, so that it may be paid again."""
        status, entry.status = entry.status, "failed"
        body, entry.status = self.vendor.event(entry), status
        response = self._post(body, self.vendor.sign(body, "a guess"))
        assert response.status_code == 400, f"believed a forgery: {entry}"

    def _says_the_same(self, *bodies):
        return len({body.partition(b'"status": ')[2].split(b'"')[1] for body in bodies}) == 1
