import pytest


@pytest.fixture
def meera(shop):
    """A customer with three orders, newest first."""
    for order_id, amount_paise, days_ago in [("A-17", 1_200_00, 2), ("B-22", 900_00, 5), ("C-31", 300_00, 8)]:
        shop.post_order(order_id, amount_paise, days_ago=days_ago)
    return shop.chat("meera@example.com")
