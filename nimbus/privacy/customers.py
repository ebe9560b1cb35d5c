"""Finds, exports and erases one customer, across every package."""

from django.db import transaction
from django.utils import timezone

from agent import privacy as chats
from approvals import privacy as reviews
from refunds import privacy as records
from refunds.models import Customer
from tenants import audit, cases
from tenants import privacy as mail_and_cases
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict
from tenants.models import Email
from tenants.privacy import SIGN_IN_MAIL, Export


def find(address: str) -> Customer | None:
    """A guest who asked for a code and never used it is known only to the outbox, so is given a record here."""
    address = address.lower()
    if Email.objects.filter(SIGN_IN_MAIL, to=address).exists():
        return Customer.objects.get_or_create(email=address)[0]
    return Customer.objects.filter(email=address).first()


def export(customer: Customer, *, owner: Staff) -> Export:
    owner.require(Permission.MANAGE)
    held = {
        "shop": owner.tenant.name,
        "exported_at": timezone.now(),
        **records.export(customer),
        **reviews.export(customer),
        **chats.export(customer),
        **mail_and_cases.export(customer.pk, customer.email),
    }
    audit.record("customer.exported", actor=owner.email, customer_id=customer.pk)
    return held


@transaction.atomic
def erase(customer: Customer, *, owner: Staff) -> None:
    """All of it or none. A second erasure removes whatever staff have written since the first."""
    owner.require(Permission.MANAGE)
    chats.cancel_work(customer)  # a worker locks its conversation and its turn before the customer
    customer = records.lock(customer.pk)
    if obstacles := list(records.obstacles(customer)):
        raise Conflict("not_erasable_yet", f"Nothing was erased. {' '.join(obstacles)}")

    address = customer.email
    records.erase(customer)
    reviews.erase(customer)
    chats.erase(customer, address)
    open_cases = mail_and_cases.erase(customer.pk, address, customer.orders.values_list("number", flat=True))

    # What is audited comes last, as the audit head does in the order of locks.
    records.withdraw_proposals(customer, actor=owner.email)
    for case in open_cases:
        cases.close_case(case, actor=owner.email)
    audit.record("customer.erased", actor=owner.email, customer_id=customer.pk)
