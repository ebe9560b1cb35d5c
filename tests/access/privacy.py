from refunds.models import Customer
from tests.access.table import OWNER, Page


def karthik(world):
    return {"customer_id": Customer.objects.get(email="karthik@example.com").pk}


RULES = [
    Page("privacy:index", OWNER),
    Page("privacy:find", OWNER, "post"),
    Page("privacy:retention", OWNER, "post"),
    Page("privacy:customer", OWNER, args=karthik),
    Page("privacy:export", OWNER, "post", karthik),
    Page("privacy:erase", OWNER, "post", karthik),
]
