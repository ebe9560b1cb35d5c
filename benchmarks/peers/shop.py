"""A shop on Nimbus, with a real Celery worker on Redis inside the process that is measured.

The web's share (storing the message, the tap, the approval) is counted too, though not its HTTP. The gateway is the
sandbox, and mail goes to a list in memory.
"""

import threading
import time
from datetime import timedelta

from celery import signals
from django.conf import settings
from django.core import mail
from django.core.management import call_command
from django.utils import timezone

from agent.dialogue import transcripts
from agent.models import Message, Session
from agent.turn import cards, traces, turns
from approvals import decisions
from approvals.models import ApprovalPacket
from benchmarks.peers.contenders import Case
from nimbus import celery
from nimbus.demo import install
from refunds import orders
from refunds.models import Customer, SandboxPayout
from refunds.policy import versions as policy_versions
from tenants import audit
from tenants.access import staff
from tenants.jobs import nudges
from tenants.models import Email, RateWindow, Role, User
from tenants.scope import tenant_scope
from tenants.spend import prices

SLUG = "nimbuspay"


class Worker:
    """Knows when every task that was sent has run, without polling."""

    def __init__(self) -> None:
        self._changed, self._unfinished = threading.Condition(), 0
        signals.before_task_publish.connect(lambda **_: self._count(+1), weak=False)
        signals.task_postrun.connect(lambda **_: self._count(-1), weak=False)
        quiet = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
        worker = celery.app.WorkController(pool_cls="threads", concurrency=4, **quiet)
        threading.Thread(target=worker.start, daemon=True).start()

    def wait(self) -> None:
        with self._changed:
            assert self._changed.wait_for(lambda: not self._unfinished, timeout=60), "A task never finished."

    def _count(self, change: int) -> None:
        with self._changed:
            self._unfinished += change
            self._changed.notify()


class Shop:
    def __init__(self) -> None:
        settings.NIMBUS_SENDS_MAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.locmem.EmailBackend"
        mail.outbox = []
        call_command("migrate", verbosity=0)
        install.load()
        self._reviewer = staff.find(User.objects.get(email=install.login_email(SLUG, Role.FINANCE_LEAD)), SLUG)
        self._tenant, self._worker = self._reviewer.tenant, Worker()
        self._customers: dict[str, Customer] = {}
        self._chats: dict[str, Session] = {}
        with tenant_scope(self._tenant):  # a day's worth of refunds is about to be paid in a minute
            policy_versions.publish(region="IN", actor=audit.SYSTEM, daily_automatic_cap_paise=None)

    def prepare(self, cases: list[Case]) -> None:
        with tenant_scope(self._tenant):
            for case in cases:
                details = orders.OrderDetails(
                    order_id=case.order,
                    placed_at=timezone.now() - timedelta(days=3),
                    status="delivered",
                    customer=orders.CustomerDetails(case.email),
                    payments=[orders.PaymentDetails(f"pay_{case.order}", case.rupees * 100)],
                )
                self._customers[case.chat] = orders.record(details, actor=audit.SYSTEM)[0].customer

    def refund(self, case: Case) -> None:
        with tenant_scope(self._tenant):
            chat = self._say(case.chat, case.text).session
            proposal = transcripts.messages(chat).last()
            refund = cards.answer_proposal(chat, proposal.proposal_id, accept=True)
            if case.needs_approval:
                self._worker.wait()
                decisions.approve(ApprovalPacket.objects.get(refund=refund), reviewer=self._reviewer, revision=1)
            self._worker.wait()
        deadline = time.monotonic() + 60
        while not _has_emailed(case):  # which a worker does on a thread of its own
            assert time.monotonic() < deadline, "The email never went."
            time.sleep(0.005)

    def check(self, case: Case) -> None:
        with tenant_scope(self._tenant):
            assert "We have refunded" in transcripts.messages(self._chats[case.chat]).last().text
            paid = SandboxPayout.objects.filter(order_number=case.order).values_list("amount_paise", flat=True)
            assert list(paid) == [case.rupees * 100]
            assert sum(sent.to == [case.email] and "We have refunded" in sent.body for sent in mail.outbox) == 1
            mail.outbox.clear()
            RateWindow.objects.all().delete()  # no customer may ask as fast as this

    def price(self, chat: str, text: str) -> dict[str, object]:
        """What a turn cost as it was billed, and what it would have with nothing read from the prompt cache."""
        with tenant_scope(self._tenant):
            turn = self._say(chat, text).turn
            turn.refresh_from_db()
            steps = [traces.Step.model_validate(row.data) for row in turn.steps.all()]
        uncached_micros = sum(
            prices.tariff(step.model).micros(prices.Usage(step.input_tokens, step.output_tokens))
            for step in steps
            if step.model
        )
        return {
            "class": turn.traffic_class,
            "planner": turn.planner,
            "model_calls": turn.model_calls,
            "rupees": turn.cost_micros / 1e6,
            "uncached_rupees": uncached_micros / 1e6,
        }

    def _say(self, chat: str, text: str) -> Message:
        if chat not in self._chats:
            self._chats[chat] = Session.objects.create(customer=self._customers[chat])
        message = turns.receive(self._chats[chat], text)
        self._worker.wait()
        return message


def _has_emailed(case: Case) -> bool:
    """And has recorded it. This makes no query, since they are being counted."""
    theirs = [sent for sent in mail.outbox if sent.to == [case.email]]
    ids = [sent.extra_headers["Message-ID"][1:].partition("@")[0] for sent in theirs]
    return any("We have refunded" in sent.body for sent in theirs) and not nudges.on_their_way(Email.task, ids)
