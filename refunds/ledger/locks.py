"""The one order in which locks are taken: daily total, customer, order, refund, and last the audit head.

Whoever needs a conversation and its turn, an upload or the tenant's own row takes that before any of these.

`no_key` lets other transactions go on inserting rows that point at a locked one, which would otherwise
deadlock with the audit head. SQLite ignores all of this, and lets in one writer at a time instead.
"""

from django.utils import timezone

from refunds.models import Customer, DailyTotal, Order, Refund
from tenants import changes
from tenants.errors import NotFound
from tenants.scope import current_tenant


def daily_total() -> DailyTotal:
    today = current_tenant().local_date(timezone.now())
    return DailyTotal.objects.select_for_update(no_key=True).get_or_create(day=today)[0]


def customer(customer_id: str) -> Customer:
    """Nothing that a customer's chat shows of the ledger changes without this lock, so taking it tells the chat."""
    changes.announce(customer_id)
    return Customer.objects.select_for_update(no_key=True).get(pk=customer_id)


def order(order_pk: int, customer_id: str) -> Order:
    owner = customer(customer_id)
    locked = Order.objects.select_for_update(no_key=True).get(pk=order_pk, customer=owner)
    locked.customer = owner
    return locked


def refund(refund_id: str, customer_id: str | None = None) -> Refund:
    """A caller that knows whose it is saves a query."""
    customer_id = customer_id or Refund.objects.filter(pk=refund_id).values_list("customer_id", flat=True).first()
    if customer_id is None:
        raise NotFound("not_found", "There is no such refund.")
    owner = customer(customer_id)
    # Whoever locks an order or a refund holds its customer, so the two can be taken in one statement.
    refunds = Refund.objects.select_related("order", "policy", "gateway_account")
    locked = refunds.select_for_update(no_key=True, of=("order", "self")).get(pk=refund_id, customer=owner)
    locked.customer = locked.order.customer = owner
    return locked
