"""The cases that a history is multiplied from: the demo's month, as the real code writes it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.management import call_command

from agent.models import Session
from agent.turn import turns
from nimbus.demo import history, install, past
from refunds.models import Customer, Refund, Status
from tenants.models import Tenant
from tenants.scope import tenant_scope

QUESTION = "What is your refund policy?"
SECOND_VISIT = "Do you gift wrap parcels?"  # which comes to nothing
COMES_BACK_ONE_IN = 5


@dataclass(frozen=True)
class Story:
    """One customer, with their order, their chat and all that came of it."""

    customer: Customer
    order_number: str
    began: datetime
    refunds: int
    is_reviewed: bool
    is_waiting: bool


def tenant() -> Tenant:
    return Tenant.objects.get(slug=history.SLUG)


def write() -> None:
    call_command("migrate", verbosity=0)
    install.load(with_history=True)
    with tenant_scope(tenant()):
        for session in Session.objects.all():
            with past.starting_at(session.created_at + timedelta(minutes=1)):
                turns.receive(session, QUESTION)
        paid_at_once = Session.objects.filter(origins__refund__status=Status.PROCESSED, origins__refund__packet=None)
        for session in list(paid_at_once.order_by("created_at"))[:-1:COMES_BACK_ONE_IN]:  # the last is too recent
            with past.starting_at(session.created_at + timedelta(hours=1)):
                turns.receive(session, SECOND_VISIT)


def stories() -> list[Story]:
    return [_story(session) for session in Session.objects.select_related("customer").order_by("created_at")]


def _story(session: Session) -> Story:
    refunds = Refund.objects.filter(customer=session.customer)
    return Story(
        customer=session.customer,
        order_number=session.customer.orders.get().number,
        began=session.created_at,
        refunds=refunds.count(),
        is_reviewed=refunds.filter(packet__isnull=False).exists(),
        is_waiting=refunds.filter(status="awaiting_approval").exists(),
    )
