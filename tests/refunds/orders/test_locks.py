from contextlib import closing

import pytest
from django.db import connection, transaction

from refunds import orders
from refunds.models import Order
from tests.conftest import WEDNESDAY_MORNING


@pytest.mark.postgres_only
def test_while_an_order_is_being_changed_others_can_still_insert_rows_that_point_at_it(tenant):
    """A foreign key takes this lock as it commits, perhaps while holding the audit head that the change waits for."""
    customer = orders.CustomerDetails("priya@example.com", name="Priya R")
    details = orders.OrderDetails(
        "448100", WEDNESDAY_MORNING, "returned", customer, [orders.PaymentDetails("pay_448100", 6_500_00)]
    )

    with closing(connection.copy()) as other, transaction.atomic():
        orders.record(details, actor="system")
        for table in ("refunds_customer", "refunds_order", "refunds_payment"):
            assert other.cursor().execute(f"SELECT 1 FROM {table} FOR KEY SHARE NOWAIT").fetchall()

    assert Order.objects.filter(number="448100", status="returned", customer__name="Priya R").exists()
