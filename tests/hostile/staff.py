"""What the shops' staff can do, through the console and the API, and on pages that may be long out of date."""

import csv
from dataclasses import asdict, replace
from functools import cache
from tempfile import NamedTemporaryFile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tenants.models import Tenant
from tenants.scope import tenant_scope
from tests.hostile.banks import Transfer
from tests.hostile.outsiders import Actor
from tests.hostile.record import Controls, rows
from tests.hostile.stage import step
from tests.nimbus.console.pages import proposal_seen_by, shown
from tests.nimbus.policy_editor.conftest import Editor
from tests.people import error_code, expect
from tests.refunds.gateways.support import command, shown_paise
from tests.refunds.imports import files

DONE = 302


class Staff(Actor):
    def __init__(self, *args):
        super().__init__(*args)
        self.member = cache(lambda role, slug="nimbuspay": self.shops[slug].staff(role))
        self.packets_seen, self.uploads, self.draft = [], [], None
        self.exports = []  # each a layout, its orders, and the file as it was then
        self.settlements = {}  # by id: the refund, what was recorded, by whom, and the amount on their page

    @step("reviewer")
    def opens_the_queue(self):
        self.packets_seen = self.member("finance_lead").approvals()
        return self.packets_seen

    @step("reviewer")
    def decides(self, role, packet, decision, amount_paise=None):
        reviewer, refund = self.member(role), self.record.refunds[packet["refund_id"]]
        body = {"edit": {"amount_paise": amount_paise}, "reject": {"customer_reason": "No."}}.get(decision, {})
        response = reviewer.decide(decision, packet, **body)
        answer = expect(response, 200, 400, 403, 409)
        if response.status_code != 200:
            if (code := error_code(response, response.status_code)) in ("over_limit", "already_approved"):
                self.stage.count(f"gate: approvals refused as {code}")
            return
        self.stage.count("decisions taken")
        paise = body.get("amount_paise", packet["amount_paise"])
        self.stage.promises.reviews.note_decision(refund, role, decision, paise, self.stage.now)
        refund.was_called_approved = answer["status"] == "approved"
        if decision == "edit":
            refund.order.owner.own_figures_paise.add(amount_paise)

    @step("staff")
    def sets_the_controls(self, two_approvers_above_paise=None, **limits_paise):
        """The owner's page saves every control at once, so one that is left out is turned off."""
        figures = {f"{role}_limit_paise": paise for role, paise in limits_paise.items()}
        figures["two_approvers_above_paise"] = two_approvers_above_paise
        form = {name: f"{paise / 100:.2f}" for name, paise in figures.items() if paise}
        assert self._post("owner", "console:change_controls", form=form | {"is_whole": True}).status_code == DONE
        if proposal := proposal_seen_by(self.member("finance_director")):
            form = {"proposal": proposal, "action": "approve"}
            assert self._post("owner", "console:decide_controls", form=form).status_code == 403, "one pair of eyes"
            assert self._post("finance_director", "console:decide_controls", form=form).status_code == DONE
        self.record.controls["nimbuspay"] = Controls(two_approvers_above_paise, limits_paise)

    @step("staff")
    def raises_a_refund(self, role, order, reason, amount_paise, *, is_exception=False, twice=False):
        form = {"order": order.number, "reason": reason, "amount": f"{amount_paise / 100:.2f}", "why": "They rang."}
        form |= {"request_id": f"step{self.stage.steps}", "is_exception": is_exception}
        preview = self.member(role).http.get(reverse("console:preview_refund", args=["nimbuspay"]), form)
        form["foretold"] = shown(preview)
        pages = {self._post(role, "console:raise", form=form).get("Location") for _ in range(1 + twice)}
        assert len(pages) == 1, f"raised twice: {order}"
        if page := pages.pop():
            self.record.notice_refunds(self.stage.now)
            refund = self.record.refunds[page.split("/")[-2]]
            refund.agreed_paise, refund.raised_by, refund.is_exception = amount_paise, role, is_exception
            order.owner.own_figures_paise.add(amount_paise)
            self.stage.count("refunds raised by hand")

    @step("finance")
    def settles(self, role, refund, action):
        form = {"action": action, "bank_reference": f"UTR{self.stage.steps:06}", "note": "Not owed."}
        with tenant_scope(Tenant.objects.get(slug=refund.order.slug)):
            form["shown_paise"] = shown_paise(refund.id, action)
        if self._post(role, "refunds:settle", refund.id, form=form, slug=refund.order.slug).status_code != DONE:
            return
        self.stage.count(f"settlements: {action.replace('_', ' ')}")
        refund.order.has_recorded_transfer |= action == "transfer"
        for pk, paise in rows("SELECT id, amount_paise FROM refunds_settlement WHERE refund_id = %s", refund.id):
            self.settlements.setdefault(pk, (refund, action, role, paise))

    @step("finance")
    def will_pay_cash_by_hand(self, wait_id, slug):
        self._post("finance_lead", "approvals:end_wait", wait_id, form={"action": "stop"}, slug=slug)

    @step("finance")
    def countersigns(self, role, settlement, action="approve"):
        refund, kind, recorded_by, paise = self.settlements[settlement]
        form = {"action": action, "settlement": settlement}
        response = self._post(role, "refunds:settle", refund.id, form=form, slug=refund.order.slug)
        if response.status_code == DONE and action == "approve":
            assert role != recorded_by, f"one pair of eyes: {refund}"
            self.stage.count("settlements: approved")
            if kind == "transfer":
                refund.order.has_transfer = True
                self.stage.promises.judge_payout(refund, Transfer(paise))
            else:
                refund.closed_unpaid = True

    @step("finance")
    def reconciles(self):
        assert self._post("finance_lead", "refunds:reconcile").status_code == DONE
        by_upi = any(order.refunded_by_shop for order in self.record.orders.values() if order.slug == "nimbuspay")
        self.record.totals["outside refunds: reconciliations after one"] += by_upi and not self.banks.vendor.is_down

    @step("staff")
    def uploads_a_file(self, layout, orders):
        self._upload(self._export(layout, orders), orders)

    @step("staff")
    def uploads_an_old_file(self, position=0):
        layout, orders, text = self.exports[position]
        self._upload(text, orders)
        self.record.totals["out of order: files that were out of date"] += text != self._file(layout, orders)

    @step("staff")
    def imports_by_command(self, layout, order):
        """No worker is involved, so the test knows from which moment Nimbus has been told."""
        with NamedTemporaryFile("w", suffix=".csv", encoding="utf-8") as file:
            file.write(self._export(layout, [order]))
            file.flush()
            command("import_orders", "--tenant", "nimbuspay", file.name)
        order.is_capture_reported |= layout == "razorpay"

    @step("staff")
    def starts_an_import(self):
        upload, orders = self.uploads.pop(0)
        if self._post("owner", "imports:start", upload, form={"revision": 1}).status_code == DONE:
            self.stage.count("files imported")
            for order in orders:
                order.is_known |= not order.is_stated_foreign
                self.record.totals["other currencies: orders in imported files"] += order.is_stated_foreign
        else:
            self._post("owner", "imports:discard", upload)

    @step("staff")
    def drafts_a_policy(self, **changes):
        editor, policy = Editor(self.member("owner")), replace(self.record.policies["nimbuspay"], **changes)
        figures = {name: f"{v / 100:.2f}" if name.endswith("paise") else v for name, v in asdict(policy).items()}
        url = editor.draft(**figures)
        editor.press("propose", url)
        self.draft = (url, policy)

    @step("staff")
    def publishes_the_draft(self, role):
        (url, new), old = self.draft, self.record.policies["nimbuspay"]
        if Editor(self.member(role)).press("publish", url).status_code == DONE:
            limits = ("window_days", "review_above_paise", "courtesy_cap_paise", "daily_automatic_cap_paise")
            checks = ("needs_confirmation", "review_after_rejection", "review_marked_customers")
            is_looser = any(getattr(new, name) > getattr(old, name) for name in limits)
            is_looser |= any(getattr(old, name) and not getattr(new, name) for name in checks)
            assert not (is_looser and role == "owner"), f"one pair of eyes: {new}"
            self.record.policies["nimbuspay"], self.draft = new, None
            self.stage.count("policies published")

    @step("staff")
    def handles_a_case(self, role, customer, case, action):
        form = {"text": "I am looking into it.", "client_id": f"staff{self.stage.steps}"}
        if self._post(role, f"agent:{action}", case, form=form, slug=customer.slug).status_code != DONE:
            return
        if action != "close_case":
            self.record.totals["chats taken over"] += not customer.case_taken
            customer.case_taken, customer.unanswered = case, min(customer.unanswered, 1)
        elif customer.case_taken == case:
            customer.case_taken = None

    @step("staff")
    def erases(self, customer):
        [(pk,)] = rows("SELECT customer_id FROM agent_session WHERE id = %s", customer.chat.id)
        if self._post("owner", "privacy:erase", pk, form={"confirmation": customer.email}).status_code == DONE:
            customer.is_erased, customer.case_taken = True, None
            customer.mails_before_erasure = len(self.stage.mailbox)
            self.stage.count("customers erased")
            self.stage.promises.check_erasures()

    def _post(self, role, page, *args, form=None, slug="nimbuspay"):
        response = self.member(role, slug).http.post(reverse(page, args=[slug, *args]), form or {})
        assert response.status_code in (DONE, 400, 403, 409), response.text
        return response

    def _upload(self, text, orders):
        form = {"file": SimpleUploadedFile("orders.csv", text.encode())}
        self.uploads.append((self._post("owner", "imports:upload", form=form).url.split("/")[-2], orders))

    def _export(self, layout, orders):
        self.exports.append((layout, orders, text := self._file(layout, orders)))
        return text

    def _file(self, layout, orders):
        made = [(order, row) for order in orders for row in self._rows(layout, order)]
        lines = csv.reader(getattr(files, layout)(*(row for _, row in made)).splitlines())
        currencies = [order.currency if layout == "razorpay" else order.stated_currency for order, _ in made]
        return files.as_csv([*line, cell] for line, cell in zip(lines, ["currency", *currencies], strict=True))

    def _rows(self, layout, order):
        """The same order, as a shop's own file, Shopify and Razorpay would each put it."""
        who, total = {"email": order.owner.email}, f"{order.total_paise / 100:.2f}"
        refunded = {payment: self.banks.refunded_paise(payment) for payment in order.payments}
        if layout != "razorpay":
            refunded[[*order.payments][-1]] += order.refunded_by_shop
        if layout == "shopify":
            figures = {"total": total, "refunded_amount": f"{min(sum(refunded.values()), order.total_paise) / 100:.2f}"}
            order.aliases.add(f"#{order.number}")
            yield who | figures | {"name": f"#{order.number}", "created_at": f"{order.placed_at:%F %T %z}"}
            return
        for payment, paise in order.payments.items():
            amount, back = f"{paise / 100:.2f}", f"{refunded[payment] / 100:.2f}"
            if layout == "plain":
                amount = f"{(paise + order.offer_paise) / 100:.2f}"
                ids = {"order_id": order.number, "payment_id": payment}
                yield who | ids | {"placed_at": f"{order.placed_at:%F %T}", "amount": amount, "refunded": back}
            elif not payment.startswith("cash"):
                order.aliases.add(payment)  # this layout seldom has an order id
                when = {"created_at": f"{order.placed_at:%F %T}"}
                # After an offer the amounts differ, so only the id can join the row to the shop's order.
                notes = {"notes": f'{{"order_id": "{order.number}"}}'} if order.offer_paise else {}
                yield who | when | notes | {"id": payment, "amount": amount, "amount_refunded": back}
