"""The rows that a batch of orders may touch: read in a few queries, changed in memory, written in a few more."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from operator import attrgetter
from typing import Any

from django.db.models import F, QuerySet

from refunds import balances
from refunds.models import Customer, Order, Payment
from refunds.models.orders import Source
from refunds.orders.details import OrderDetails
from tenants.models import TenantModel

LOOK_ALIKE_WINDOW = timedelta(days=1)

# What an order's details may change. The first of each is unique in the tenant.
_FIELDS: dict[type[TenantModel], tuple[str, ...]] = {
    Customer: ("email", "name", "region", "tier", "since", "always_review"),
    Order: ("number", "placed_at", "status", "total_paise", "reported_refunded_paise", "source", "as_of"),
    Payment: ("reference", "reference_is_ours", "method", "captured_paise", "captured_at", "source", "as_of"),
}
_VALUES = {model: attrgetter(*names) for model, names in _FIELDS.items()}


@dataclass(eq=False)
class Entry:
    order: Order
    email: str
    payments: list[Payment] = field(default_factory=list)
    refunded_paise: dict[str, int] = field(default_factory=dict)  # running totals to take in, by payment
    is_spoken_for: bool = False  # the batch names this order, so nothing else in the batch can be it


def spellings(number: str) -> tuple[str, str]:
    """Shopify writes `#1001` where everyone else writes `1001`."""
    return number, number[1:] if number.startswith("#") else f"#{number}"


class Book:
    def __init__(self, batch: Sequence[OrderDetails], *, lock: bool) -> None:
        # Whoever changes an order or its payments first locks its customer (see `refunds.locks`), so these
        # locks cover them. Two batches can't deadlock, since both lock in the order of the addresses.
        customers = Customer.objects.filter(email__in={details.email for details in batch}).order_by("email")
        self.customers = {c.email: c for c in (customers.select_for_update(no_key=True) if lock else customers)}
        self.by_number: dict[str, Entry] = {}
        self.by_payment: dict[str, Entry] = {}
        self.by_customer_and_total: dict[tuple[str, int], list[Entry]] = defaultdict(list)
        self._load(batch)
        self._as_loaded = {id(row): _VALUES[type(row)](row) for rows in self._rows().values() for row in rows}

    def file(self, entry: Entry) -> None:
        """Have the entry found under its present number and payments."""
        self.by_number[entry.order.number] = entry
        self.by_payment.update((payment.reference, entry) for payment in entry.payments)

    def save(self) -> None:
        for model, rows in self._rows().items():
            self._write(model, rows)
        for entry in self.by_number.values():
            for payment in entry.payments:
                if paise := entry.refunded_paise.get(payment.reference):
                    balances.note_reported_refunds(payment, paise)

    def _load(self, batch: Sequence[OrderDetails]) -> None:
        numbers = {number for details in batch for number in spellings(details.order_id)}
        references = {payment.id for details in batch for payment in details.payments if payment.id}
        named = {
            *Order.objects.filter(number__in=numbers).values_list("pk", flat=True),
            *Payment.objects.filter(reference__in=references).order_by().values_list("order_id", flat=True),
        }
        # By id alone, since the ids are this tenant's: given the tenant too, SQLite would scan all of its rows.
        orders = Order._base_manager.filter(pk__in={*named, *self._look_alikes(batch)})
        entries = {
            order.pk: Entry(order, order.email, is_spoken_for=order.pk in named)
            for order in orders.annotate(email=F("customer__email")).order_by("pk")
        }
        for payment in Payment._base_manager.filter(order__in=list(entries)):
            payment.order = entries[payment.order_id].order
            entries[payment.order_id].payments.append(payment)
        for entry in entries.values():
            self.file(entry)
            self.by_customer_and_total[entry.email, entry.order.total_paise].append(entry)

    def _look_alikes(self, batch: Sequence[OrderDetails]) -> QuerySet[Order, int]:
        """Orders that the other side, shop or gateway, may have given under another number."""
        moments = [details.placed_at for details in batch]
        orders = Order._base_manager.filter(
            customer__in=[customer.pk for customer in self.customers.values()],
            placed_at__range=(min(moments) - LOOK_ALIKE_WINDOW, max(moments) + LOOK_ALIKE_WINDOW),
            total_paise__in={details.paid_paise for details in batch},
        )
        other_side = orders.exclude if batch[0].source == Source.GATEWAY_FILE else orders.filter
        return other_side(source=Source.GATEWAY_FILE).values_list("pk", flat=True)

    def _rows(self) -> dict[type[TenantModel], Iterable[TenantModel]]:
        entries = self.by_number.values()
        return {
            Customer: self.customers.values(),
            Order: [entry.order for entry in entries],
            Payment: [payment for entry in entries for payment in entry.payments],
        }

    def _write(self, model: Any, rows: Iterable[TenantModel]) -> None:
        fields, values = _FIELDS[model], _VALUES[model]
        new, changed = [], []
        for row in rows:
            if id(row) not in self._as_loaded:
                new.append(row)
            elif values(row) != self._as_loaded[id(row)]:
                changed.append(row)
        # An upsert by id does the work of `bulk_update` many times faster.
        model.objects.bulk_create(changed, update_conflicts=True, unique_fields=["id"], update_fields=fields)
        # Sorted, so that two batches that insert the same keys wait for each other and never deadlock.
        model.objects.bulk_create(sorted(new, key=attrgetter(fields[0])))
