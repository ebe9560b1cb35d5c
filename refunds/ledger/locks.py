"""The one order in which locks are taken: daily total, customer, order, refund, and last the audit head.

Whoever needs a conversation and its turn, an upload or the tenant's own row takes that before any of these.

`no_key` lets other transactions go on inserting rows that point at a locked one, which would otherwise
deadlock with the audit head. SQLite ignores all of this, and lets in one writer at a time instead.
"""

from django.utils import timezone

from refunds.models import Customer, DailyTotal, Order, Refund
from tenants.errors import NotFound
from tenants.scope import current_tenant


def daily_total() -> DailyTotal:
    today = current_tenant().local_date(timezone.now())
    return DailyTotal.objects.select_for_update(no_key=True).get_or_create(day=today)[0]


def customer(customer_id: str) -> Customer:
    return Customer.objects.select_for_update(no_key=True).get(pk=customer_id)


def order(order_pk: int, customer_id: str) -> Order:
    owner = customer(customer_id)
    locked = Order.objects.select_for_update(no_key=True).get(pk=order_pk)
    locked.customer = owner
    return locked


def refund(refund_id: str) -> Refund:
    owners = Refund.objects.filter(pk=refund_id).values_list("order_id", "customer_id").first()
    if owners is None:
        raise NotFound("not_found", "There is no such refund.")
    return _refund(refund_id, *owners)


def refund_again(stale: Refund) -> Refund:
    return _refund(stale.pk, stale.order_id, stale.customer_id)


def _refund(refund_id: str, order_pk: int, customer_id: str) -> Refund:
    its_order = order(order_pk, customer_id)
    refunds = Refund.objects.select_related("policy", "gateway_account")
    locked = refunds.select_for_update(no_key=True, of=("self",)).get(pk=refund_id)
    locked.order, locked.customer = its_order, its_order.customer
    return locked
