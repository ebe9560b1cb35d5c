"""The rows that a batch of orders may touch: read in a few queries, changed in memory, written in a few more."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from operator import attrgetter
from typing import Any

from django.db.models import F, Manager, Q, QuerySet

from refunds.ledger import balances
from refunds.models import Customer, Order, Payment
from refunds.models.orders import Source
from refunds.orders.details import OrderDetails
from tenants.models import TenantModel
from tenants.scope import current_tenant

LOOK_ALIKE_WINDOW = timedelta(days=1)

# What an order's details may change: the columns that are unique in the tenant, and the rest.
_KEYS: dict[type[TenantModel], tuple[str, ...]] = {
    Customer: ("email",),
    Order: ("number", "store_id"),
    Payment: ("reference", "alias"),
}
_FIELDS: dict[type[TenantModel], tuple[str, ...]] = {
    Customer: ("name", "region", "tier", "since", "always_review"),
    Order: (
        *("placed_at", "status", "total_paise", "reported_refunded_paise", "source", "as_of"),
        *("shop_id", "shop_payment_id", "invoice_number", "shipping_paise", "promised_by", "items", "shipments"),
        "units_refunded_elsewhere",
    ),
    Payment: (
        "reference_is_ours",
        "method",
        "captured_paise",
        "gateway_captured_paise",
        "captured_at",
        "source",
        "as_of",
    ),
}
_VALUES = {model: attrgetter(*_KEYS[model], *names) for model, names in _FIELDS.items()}

# Unscoped, and only for look-ups by ids that a scoped query gave: told the tenant too, SQLite scans all of its rows.
_ORDERS: Manager[Order] = Order._base_manager
_PAYMENTS: Manager[Payment] = Payment._base_manager


@dataclass(eq=False)
class Entry:
    order: Order
    email: str
    payments: list[Payment] = field(default_factory=list)
    refunded_paise: dict[str, int] = field(default_factory=dict)  # running totals to take in, by payment
    is_spoken_for: bool = False  # the batch names this order, so nothing else in the batch can be it

    @property
    def aliases(self) -> list[str]:
        return [alias for alias in (self.order.shop_id, self.order.shop_payment_id) if alias]


def spellings(number: str) -> tuple[str, str]:
    """Shopify writes `#1001` where everyone else writes `1001`."""
    return number, number[1:] if number.startswith("#") else f"#{number}"


class StoredOrders:
    def __init__(self, batch: Sequence[OrderDetails], *, lock: bool) -> None:
        # Whoever changes an order or its payments first locks its customer (see `refunds.ledger.locks`), so these
        # locks cover them. Two batches can't deadlock, since both lock in the order of the addresses.
        customers = Customer.objects.filter(email__in={details.email for details in batch}).order_by("email")
        self.customers = {c.email: c for c in (customers.select_for_update(no_key=True) if lock else customers)}
        self.tenant_id = current_tenant().pk
        self.by_number: dict[str, Entry] = {}
        self.by_alias: dict[str, Entry] = {}
        self.by_payment: dict[str, Entry] = {}
        self.by_customer_and_total: dict[tuple[str, int], list[Entry]] = defaultdict(list)
        self._load(batch)
        entries = self.by_number.values()
        rows = [*self.customers.values(), *(e.order for e in entries), *(p for e in entries for p in e.payments)]
        self._as_loaded = {id(row): _VALUES[type(row)](row) for row in rows}

    def file(self, entry: Entry) -> None:
        """Have the entry found under its present number, aliases and payments."""
        self.by_number[entry.order.number] = entry
        for alias in entry.aliases:
            self.by_alias[alias] = entry
        self.by_payment.update((reference, entry) for payment in entry.payments for reference in payment.references)

    def save(self) -> None:
        self._write(Customer, self.customers.values())
        self._write(Order, [entry.order for entry in self.by_number.values()])
        payments = []
        new: list[tuple[Payment, int]] = []  # each with its reported refunds
        known: list[tuple[Payment, int]] = []
        for entry in self.by_number.values():
            for payment in entry.payments:
                payment.order_id = entry.order.pk
                payments.append(payment)
                if paise := entry.refunded_paise.get(payment.reference):
                    (known if payment.pk else new).append((payment, paise))
        for payment, paise in new:  # before the insert, which spares each its own queries
            balances.record_reported_refunds(payment, paise)
        self._write(Payment, payments)
        for payment, paise in known:
            balances.record_reported_refunds(payment, paise)

    def changed_orders(self) -> list[Order]:
        """Those that were stored before, and now differ."""
        orders = [entry.order for entry in self.by_number.values() if id(entry.order) in self._as_loaded]
        return [order for order in orders if _VALUES[Order](order) != self._as_loaded[id(order)]]

    def _load(self, batch: Sequence[OrderDetails]) -> None:
        numbers = {number for details in batch for number in spellings(details.order_id)}
        self._enter(Order.objects.filter(number__in=numbers), is_spoken_for=True)
        references = {p.id for details in batch for p in details.payments if p.id} - self.by_payment.keys()
        owners = Payment.going_by(references).order_by().values_list("order_id", flat=True)
        self._enter(_ORDERS.filter(pk__in=list(owners)), is_spoken_for=True)
        if unknown := [details for details in batch if details.order_id not in self.by_number]:
            self._enter(self._under_aliases(unknown), is_spoken_for=True)
            self._enter(self._look_alikes(unknown), is_spoken_for=False)

    def _enter(self, orders: QuerySet[Order], *, is_spoken_for: bool) -> None:
        entries = {
            order.pk: Entry(order, order.email, is_spoken_for=is_spoken_for)
            for order in orders.annotate(email=F("customer__email"))
            if order.number not in self.by_number
        }
        for payment in _PAYMENTS.filter(order__in=list(entries)):
            entries[payment.order_id].payments.append(payment)
        for entry in entries.values():
            self.file(entry)
            self.by_customer_and_total[entry.email, entry.order.total_paise].append(entry)

    def _under_aliases(self, batch: Sequence[OrderDetails]) -> QuerySet[Order]:
        aliases = {alias for details in batch for alias in details.aliases}
        names = aliases | {details.order_id for details in batch}
        # A union, because with OR neither database is sure to use the three indexes.
        first, *others = (
            Order.objects.filter(named).values("pk")
            for named in (Q(shop_id__in=names), Q(shop_payment_id__in=names), Q(number__in=aliases))
        )
        return _ORDERS.filter(pk__in=first.union(*others))

    def _look_alikes(self, batch: Sequence[OrderDetails]) -> QuerySet[Order]:
        """Orders that the other side, shop or gateway, may have given under another number."""
        moments = [details.placed_at for details in batch]
        orders = _ORDERS.filter(
            customer__in={self.customers[details.email].pk for details in batch if details.email in self.customers},
            placed_at__range=(min(moments) - LOOK_ALIKE_WINDOW, max(moments) + LOOK_ALIKE_WINDOW),
            total_paise__in={details.paid_paise for details in batch},
        )
        from_gateway = Q(source=Source.GATEWAY_FILE)
        return orders.filter(~from_gateway if batch[0].source == Source.GATEWAY_FILE else from_gateway)

    def _write(self, model: type[TenantModel], rows: Iterable[TenantModel]) -> None:
        keys, fields, values = _KEYS[model], _FIELDS[model], _VALUES[model]
        new, changed = [], []
        for row in rows:
            if (loaded := self._as_loaded.get(id(row))) is None:
                new.append(row)
            elif (now := values(row))[: len(keys)] != loaded[: len(keys)]:
                row.save(update_fields=[*keys, *fields])
            elif now != loaded:
                changed.append(row)
        manager: Manager[Any] = model.objects
        # An upsert, because `bulk_update` builds a CASE for every value and takes several times as long. It leaves
        # out the unique columns, or PostgreSQL would take a stronger lock than `locks` allows, and could deadlock.
        manager.bulk_create(changed, update_conflicts=True, unique_fields=["pk"], update_fields=fields)
        # Sorted, so that two transactions that insert the same keys wait for each other and never deadlock.
        manager.bulk_create(sorted(new, key=attrgetter(keys[0])))
