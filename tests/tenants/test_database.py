import pytest

from refunds.models import Order
from tenants import database


@pytest.mark.parametrize("ordering", [["pk"], ["-pk"], ["-total_paise", "pk"], ["status", "total_paise", "-number"]])
@pytest.mark.parametrize("batch_size", [1, 2, 3, 100])
def test_batches_give_every_row_once_and_in_order_through_ties(shop, monkeypatch, ordering, batch_size):
    for number in range(6):
        shop.post_order(f"T{number}", 100_00 * (1 + number % 2))
    monkeypatch.setattr(database, "BATCH_SIZE", batch_size)

    assert list(database.in_batches(Order.objects.all(), *ordering)) == list(Order.objects.order_by(*ordering))
