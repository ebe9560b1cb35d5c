"""A shop on one gateway, with that gateway's own book behind it."""

import io
import json
import sys
from unittest.mock import patch

from django.core.management import call_command
from django.urls import reverse

from approvals import gate
from refunds.finance import manual_settlement, needs_attention
from refunds.gateways import OutcomeUnknown, Report
from refunds.gateways.sandbox import Sandbox
from refunds.ledger import balances
from refunds.models import Leg, Order, Reason, Refund, SandboxPayout
from tenants.models import Email, WorkItem
from tests import people
from tests.fakes.shopify.orders import Line, Parcel, Sale
from tests.helpers import leave_cash_to_finance, take_report

THE_GATEWAY = people.Browser(enforce_csrf_checks=True)  # one for all, since each new one loads the middleware


def command(*args, stdin=""):
    out, err = io.StringIO(), io.StringIO()
    with patch.object(sys, "stdin", io.StringIO(stdin)):
        call_command(*args, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def set_gateway(name, keys=None):
    return command("set_gateway", "--tenant", "nimbuspay", name, stdin=json.dumps(keys))


def reconcile(*args):
    [run] = json.loads(command("reconcile", "--tenant", "nimbuspay", "--json", *args)[0])["runs"]
    return run


def propose(order_id, amount_paise=None, reason=Reason.DELAY):
    return gate.request(Order.objects.get(number=order_id), reason=reason, amount_paise=amount_paise, actor="agent")


def refund(order_id="1001", amount_paise=None, reason=Reason.DELAY):
    """Propose and confirm, and give the refund as it then stands."""
    proposal = propose(order_id, amount_paise, reason)
    gate.confirm(proposal.pk, actor=proposal.customer_id)
    leave_cash_to_finance()
    return Refund.objects.get(pk=proposal.pk)


def balance(order_id="1001"):
    return balances.of(Order.objects.get(number=order_id)).paise


def open_cases():
    return sorted(WorkItem.objects.filter(closed_at=None).values_list("kind", flat=True))


def emails(order_id="1001"):
    to_the_customer = Email.objects.filter(order_number=order_id).exclude(customer_id="")
    return list(to_the_customer.order_by("created_at").values_list("body", flat=True))


def page(staff, name, *args, **query):
    response = staff.http.get(reverse(f"refunds:{name}", args=["nimbuspay", *args]), query)
    assert response.status_code == 200
    return response.getvalue().decode()


def shown_paise(refund_id, action):
    """What a freshly loaded page would put in the form."""
    current = needs_attention.with_details().get(pk=refund_id)
    return (needs_attention.resendable_paise if action == "send_again" else needs_attention.unpaid_paise)(current)


def act(staff, refund, action, **form):
    """Press a button on a refund's exception page. Gives the refusal's code, or None."""
    if action in ("approve", "discard"):
        form.setdefault("settlement", refund.settlements.last().pk)
    if action == "send_again":
        form.setdefault("shown_doubt", manual_settlement.doubts(Refund.objects.get(pk=refund.pk)))
    url = reverse("refunds:settle", args=["nimbuspay", refund.pk])
    response = staff.http.post(url, {"action": action, "shown_paise": shown_paise(refund.pk, action), **form})
    refund.refresh_from_db()
    return None if response.status_code == 302 else response.context["refusal"].code


class OnVendor:
    def __init__(self, shop, fake):
        self.shop, self.fake = shop, fake

    def __getattr__(self, name):
        return getattr(self.fake, name)

    def sell(self, order_id="1001", *amounts, **more):
        """An order with a payment of each amount, the first of them `pay_1001`."""
        amounts = amounts or [6_400_00]
        payments = [{"id": f"pay_{order_id}{'_b' * n}", "amount_paise": paise} for n, paise in enumerate(amounts)]
        for payment in payments:
            self.capture(payment["id"], payment["amount_paise"])
        self.shop.post_order(order_id, 0, payments=payments, **more)

    def shop_reports(self, refunded_paise, order_id="1001"):
        payment = {"id": f"pay_{order_id}", "amount_paise": 6_400_00, "refunded_paise": refunded_paise}
        self.shop.post_order(order_id, 0, payments=[payment])

    def post(self, body, headers=None):
        headers = self.fake.sign(body) if headers is None else headers
        url = f"/webhooks/{self.fake.name}/nimbuspay"
        return THE_GATEWAY.post(url, body, "application/json", headers=headers)

    def deliver(self, *events):
        assert [self.post(event).status_code for event in events] == [200] * len(events)

    def announce(self, entry):
        self.deliver(self.fake.event(entry))

    def turn(self, status):
        """The latest refund moves on, and nobody is told. Gives the webhook that would tell."""
        self.fake.refunds[-1].status = status
        return self.fake.event(self.fake.refunds[-1])

    def accept_as_pending(self):
        self.fake.new_status = "pending"

    def reuse_key_for_another_amount(self):
        for key, (first, answer) in self.fake.replays.items():
            self.fake.replays[key] = (("changed", first), answer)

    def hide_the_book(self):
        """As when a gateway's list lags behind its writes."""
        self.fake.read, read = (lambda request: self._without_refunds(read, request)), self.fake.read

    def show_the_book(self):
        vars(self.fake).pop("read", None)

    def _without_refunds(self, read, request):
        with patch.object(self.fake, "refunds", []):
            return read(request)


class OnShopify(OnVendor):
    """A connected store. Its owner, like any, does everything in the console."""

    PAGE = "/console/nimbuspay/settings/shopify/"

    def __init__(self, shop, fake):
        super().__init__(shop, fake)
        self.owner = shop.staff("owner").http

    def connect(self, **changes):
        return self.owner.post(self.PAGE, self.fake.keys | changes)

    def press(self, action):
        return self.owner.post(f"{self.PAGE}act/", {"action": action})

    def go_live(self):
        assert (self.connect().status_code, self.press("go_live").status_code) == (302, 302)
        return self

    def sell(self, order_id="1001", *amounts, lines=None, **more):
        lines = lines or [Line("Kettle", sum(amounts) or 6_400_00)]
        more.setdefault("parcels", [Parcel(lines)])
        if amounts:
            more["sales"] = [Sale(f"pay_{order_id}{'_b' * n}", paise) for n, paise in enumerate(amounts)]
        return self.tell_of(self.fake.sell(order_id, lines, **more))

    def tell_of(self, order):
        order.touch()
        self.deliver(json.dumps({"id": int(order.id)}).encode())
        return order

    def hide_the_book(self):
        self.fake.hides_refunds = True

    def show_the_book(self):
        self.fake.hides_refunds = False


class OnSandbox(OnVendor):
    """The real sandbox, with the same faults put in front of it."""

    excess = ()

    def __init__(self, shop):
        self.shop, self.faults, self.is_hidden, self.new_status = shop, [], False, Leg.Status.PROCESSED

    def __getattr__(self, name):
        raise AttributeError(name)

    def connect(self, account):
        self._sandbox = Sandbox(account)
        return self

    def send(self, instruction):
        fault = self.faults.pop(0) if self.faults else None
        if fault is None or fault.pays:
            report = self._sandbox.send(instruction)
            SandboxPayout.objects.filter(pk=report.gateway_refund_id).update(status=self.new_status)
        if fault is None:
            return self._sandbox.find(instruction)
        if fault.status in (400, 401):
            return Report(Leg.Status.FAILED, failure="The balance is too low.")
        raise OutcomeUnknown("No answer.")

    def find(self, instruction):
        return None if self.is_hidden else self._sandbox.find(instruction)

    def refunds_between(self, start, end):
        return self._sandbox.refunds_between(start, end)

    def capture(self, payment, amount):
        """The sandbox takes any payment."""

    def will(self, *faults):
        self.faults += faults

    def paid(self, payment=None):
        standing = SandboxPayout.objects.exclude(status=Leg.Status.FAILED).order_by("created_at")
        return [payout.amount_paise for payout in standing if payment in (None, payout.payment_reference)]

    def forget_keys(self):
        for payout in SandboxPayout.objects.all():
            SandboxPayout.objects.filter(pk=payout.pk).update(key=payout.pk)

    def deliver(self, *events):
        for leg, report in events:
            take_report(leg, report)

    def turn(self, status):
        payout = SandboxPayout.objects.latest("created_at")
        SandboxPayout.objects.filter(pk=payout.pk).update(status=status)
        return Leg.objects.get(pk=payout.reference), Report(Leg.Status(status), payout.pk)

    def accept_as_pending(self):
        self.new_status = Leg.Status.PENDING

    def reuse_key_for_another_amount(self):
        SandboxPayout.objects.update(order_number="another")

    def hide_the_book(self):
        self.is_hidden = True

    def show_the_book(self):
        self.is_hidden = False
