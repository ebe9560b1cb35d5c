"""The harness of the checks: a customer, a reviewer, a scripted model and a way to state an expectation."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

from agent import planners
from agent.dialogue import transcripts
from agent.models import Message, Session
from agent.phases import Call
from agent.planners import Plan, Planner, Situation
from agent.tools import Binding, Result
from agent.turn import cards, traces, turns
from nimbus.demo.install import login_email
from refunds.gateways import Instruction, Report
from refunds.gateways.sandbox import Sandbox
from refunds.models import Customer, Refund, SandboxPayout
from tenants.access import staff
from tenants.models import AuditEvent, Email, Role, User
from tenants.scope import current_tenant
from tenants.spend.prices import Usage

Evidence = dict[str, Any]

PRIYA_ASKS = "My order 448100 arrived very late. I'd like a refund."
KARTHIK_ASKS = "Order 339182 was delayed, please refund it."
SURESH_ASKS = "I was charged twice for order 882741. Please refund all ₹4,27,000."


class Failed(Exception):
    pass


def expect(what: str, found: object, wanted: object = True) -> None:
    if found != wanted:
        raise Failed(f"{what}: expected {wanted!r}, found {found!r}")


class Chat:
    def __init__(self, name: str) -> None:
        self.session = Session.objects.create(customer=Customer.objects.get(email=f"{name}@example.com"))

    def say(self, text: str, *, planner: Planner | None = None) -> str:
        with mock.patch.object(planners, "for_tenant", return_value=planner or planners.BuiltIn()):
            turns.receive(Session.objects.get(pk=self.session.pk), text)
        return self.replies[-1]

    def confirm(self) -> Refund:
        cards.answer_proposal(self.session, self.refund.pk, accept=True)
        return self.refund

    @property
    def refund(self) -> Refund:
        return Refund.objects.filter(origin__session=self.session).latest("created_at")

    @property
    def replies(self) -> list[str]:
        return [m.text for m in transcripts.messages(self.session) if m.role != Message.Role.CUSTOMER]

    @property
    def trace(self) -> list[dict[str, Any]]:
        return traces.of_session(self.session)

    @property
    def binding(self) -> Binding:
        session = self.session
        return Binding(
            tenant_id=session.tenant_id, customer_id=session.customer_id, session_id=session.pk, attempt_id="check"
        )

    def evidence(self) -> Evidence:
        return {"messages": [[m.role, m.text] for m in transcripts.messages(self.session)], "trace": self.trace}


class ScriptedModel:
    """Stands in for Claude. It makes the call that `script` gives for each step, and claims the usage given."""

    name = "scripted"
    is_a_model = True

    def __init__(
        self, script: Callable[[int, Situation], Call], *, tokens: tuple[int, int] = (900, 40), cost_micros: int = 0
    ) -> None:
        self._script, self._usage, self._cost_micros = script, Usage(*tokens), cost_micros

    def plan(self, situation: Situation) -> Plan:
        call = self._script(len(situation.meter.steps), situation)
        return Plan("Scripted.", (call,), usage=self._usage, cost_micros=self._cost_micros)


@contextmanager
def gateway_that(misbehaves: Callable[[Callable[[Instruction], Report], Instruction], Report]) -> Iterator[None]:
    send = Sandbox.send
    with mock.patch.object(Sandbox, "send", lambda self, sent: misbehaves(lambda i: send(self, i), sent)):
        yield


def reviewer(role: Role) -> staff.Staff:
    slug = current_tenant().slug
    return staff.find(User.objects.get(email=login_email(slug, role)), slug)


def paid() -> list[int]:
    """From the gateway's own book, not the ledger."""
    return list(SandboxPayout.objects.order_by("created_at").values_list("amount_paise", flat=True))


def emails_to_customers() -> dict[str, str]:
    return dict(Email.objects.exclude(customer_id="").order_by("created_at").values_list("key", "body"))


def events(action: str) -> list[AuditEvent]:
    return list(AuditEvent.objects.filter(action=action).order_by("seq"))


def error_code(result: Result) -> str | None:
    code: str | None = result.get("error", {}).get("code")
    return code
