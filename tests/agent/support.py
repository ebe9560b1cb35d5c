from tests.helpers import change_policy
from tests.refunds.claims.support import RULES, TOTAL_PAISE, goods, shipment


def set_rules(**changes):
    return change_policy(rules=RULES | changes, courtesy_cap_paise=None)


def clothing_order(shop, *shipments, **more):
    """Meera's kurta and three vests. Unless other shipments are given, they came two days late."""
    facts = goods(*shipments or [shipment("delivered", delivered=2)], **more)
    return shop.post_order("1001", TOTAL_PAISE, days_ago=9, **facts)
